import * as means from './meaning';
import { announces, FAILS, MAY_DIFFER, NO_ERROR, NO_WARNING, PASSES, SILENT, SUCCEEDS, TESTS_PASS } from './meaning';
import { textOf, textsOf, type Meaning } from './meaning';
import type { Token } from './tokens';
import type { SLOTS } from './vocabulary';

type NumberSlot = 'count' | 'before' | 'added' | 'removed' | 'duration';

export type Slots = { [Name in keyof typeof SLOTS]: Name extends NumberSlot ? number : Token };

/** One wording of a clause. No clause matches two rules, so their order does not matter. */
export interface Rule {
  pattern: string;
  meaning(slots: Slots): Meaning | Meaning[];
  example: string;
}

const rule = (pattern: string, meaning: Rule['meaning'], example: string): Rule => ({ pattern, meaning, example });

// prettier-ignore
export const RULES: Record<string, Rule[]> = {
  'Commands': [
    rule('[{run} [:]|first] {command} [again]', ({ command }) => ({ kind: 'run', commands: command.items! }), 'Run `make gate`'),
    rule('(stage|commit) with {command}', ({ command }) => ({ kind: 'run', commands: command.items! }), 'Stage with `git add src`'),
    rule('[{run}] the command (of|from) step {count} [again]', ({ count }) => ({ kind: 'repeat', of: count }), 'the command of step 2'),
    rule('{run} (it|them|the {tests}|the same command) again', () => ({ kind: 'repeat', of: 'latest' }), 'run it again'),
    rule('the gate', () => ({ kind: 'repeat', of: 'gate' }), 'the gate'),
    rule('copy {names} (into|to) {text}', ({ names, text }) => ({ kind: 'copy', from: textsOf(names), to: textOf(text) }), 'Copy `given/a.py` into `tests/`'),
    rule('the [working] tree {must} {is} clean', () => ({ kind: 'tree-is-clean' }), 'the tree is clean'),
    rule('[with a] timeout [of] {duration}', ({ duration }) => ({ kind: 'timeout', milliseconds: duration }), 'timeout 30 s'),
  ],
  'Edits and the commit': [
    rule('(make|apply) [edit|edits] {edits} [in that order]', ({ edits }) => ({ kind: 'edits', edits: edits.items! }), 'Make L1 then L2'),
    rule('(make|apply) (the|all [the]|both) (edit|edits) [above]', () => ({ kind: 'other-edits' }), 'Make the edits'),
    rule('(file|files) : {names}', () => ({ kind: 'target-file' }), 'File: `src/a.js`'),
    rule('commit [the (change|changes)] [as {name} says]', () => ({ kind: 'commit' }), 'commit as `AGENTS.md` says'),
    rule('add the log row [to {name}]', () => ({ kind: 'log-row' }), 'Add the log row'),
    rule('[with] [the] task cell [is] {text}', () => ({ kind: 'log-row' }), 'Task cell `M1/03-tax`'),
  ],
  'Words that lead to a command or a result': [
    rule('{run} [[all] [the] [{which}] ({tests}|{suite}|{tool}|checks|following)]', () => announces('command'), 'Run the full test suite'),
    rule('from the (repository|repo|project) root|before you (begin|start)', () => announces('command'), 'From the repository root'),
    rule('[to] (verify|check|confirm|ensure|make sure) [that|with]|check it', () => announces('either'), 'Verify that'),
    rule('expected [output|result]|expect', () => announces('result'), 'Expected'),
    rule('(otherwise|if not|if it does not) [,] stop [and report]', () => ({ kind: 'otherwise-stop' }), 'otherwise stop'),
  ],
  'Success': [
    rule('{it} {pass}|(all [checks]|everything) {must} {pass}', () => PASSES, 'PASS'),
    rule('{it} (succeeds|succeed)|success', () => SUCCEEDS, 'it succeeds'),
    rule('({it}|everything) (compiles|compile|builds) [successfully]', () => SUCCEEDS, 'it compiles'),
    rule('[the] {tool} {must} (succeeds|succeed|passes|pass|ok)', () => SUCCEEDS, 'the build succeeds'),
    rule('{it} (exits|exit) [with] [code|status] {count}', ({ count }) => means.exits(count), 'exits 2'),
    rule('clean build|[the] {tool} [is] clean|{it} (compiles|builds) (clean|cleanly)', () => [NO_ERROR, NO_WARNING], 'clean build'),
    rule('{it} [{is}] clean|[{prints}|{reports}|with] no (issues|problems|findings)', () => means.NOTHING_TO_REPORT, 'no issues'),
    rule('([{prints}|{reports}|with] no|without) [type|lint|compile|syntax] (error|errors)', () => NO_ERROR, 'prints no error'),
    rule('([{prints}|{reports}|with] no|without) (warning|warnings)', () => NO_WARNING, 'no warnings'),
    rule('([{prints}|{reports}|with] no|without) errors or warnings', () => [NO_ERROR, NO_WARNING], 'no errors or warnings'),
    rule('[with] no new warnings', () => [NO_WARNING, MAY_DIFFER], 'no new warnings'),
  ],
  'Tests that pass': [
    rule('[all [the]|every|the] [{which}] ({tests}|{suite}) {must} {pass}', () => TESTS_PASS, 'every test passes'),
    rule('[all [the]|the] {topic} {tests} {must} {pass}', ({ topic }) => means.topicPasses(topic), 'all login tests pass'),
    rule('(all|every) {tests} {pass} , (including|among them) {names}', ({ names }) => [TESTS_PASS, ...means.named(names, 'passes')], 'all tests pass, including `adds`'),
    rule('(none|no {tests}) {fail}|[with] no failures', () => TESTS_PASS, 'none fails'),
    rule('[with] no (new failures|regressions)', () => [PASSES, MAY_DIFFER], 'no regressions'),
    rule('{names} {must} [all|both] {pass}', ({ names }) => means.named(names, 'passes'), '`adds` passes'),
    rule('all {count} [{tests}] {must} {pass}', ({ count }) => means.every('passed', count), 'all 7 tests pass'),
    rule('both {tests} {must} {pass}', () => means.every('passed', 2), 'both tests pass'),
    rule('{count} [{tests}] {must} {pass}', ({ count }) => means.testCount('passed', count), '7 passed'),
    rule('all {count} [{tests}]', ({ count }) => means.every('all', count), 'all 7 tests'),
    rule('[with] {count} {tests}|test count [is] {count}', ({ count }) => means.testCount('all', count), 'with 7 tests'),
    rule("test count [is] {count} '(' {before} before , plus {added}", ({ count, before, added }) => means.countSum(count, before, added), 'Test count 12 (9 before, plus 3)'),
    rule("test count [is] {count} '(' {before} before , minus {removed}", ({ count, before, removed }) => means.countSum(count, before, -removed), 'Test count 8 (9 before, minus 1)'),
    rule('{count} [{tests}] in {name}', ({ count, name }) => means.countIn('all', count, name), '3 tests in `parser`'),
    rule('{count} [{tests}] {pass} in {name}', ({ count, name }) => means.countIn('passed', count, name), '3 pass in `parser`'),
    rule('[all] {count} packages {pass}|{pass} in all {count} packages', ({ count }) => means.packagesPass(count), 'all 9 packages pass'),
    rule('{count} [{tests}] {skipped}', ({ count }) => means.testCount('skipped', count), '1 is skipped'),
    rule('[with] ((none|no {tests}) {skipped}|no skips)', () => means.testCount('skipped', 0), 'none skipped'),
  ],
  'Failure': [
    rule('({it}|[the] {tests} {must}) {fail}|failure|{it} (exits|exit) non-zero', () => FAILS, 'FAIL'),
    rule('(all [the] [{tests}]|every {tests}) {must} {fail}', () => [FAILS, ...means.testCount('passed', 0)], 'all tests fail'),
    rule('all {count} [{tests}] {must} {fail}', ({ count }) => means.every('failed', count), 'all 4 fail'),
    rule('both {tests} {must} {fail}', () => means.every('failed', 2), 'both tests fail'),
    rule('{count} [{tests}] {must} {fail}|[with] {count} (failure|failures)', ({ count }) => means.testCount('failed', count), '2 tests fail'),
    rule('{count} [{tests}] {fail} in {name}', ({ count, name }) => means.countIn('failed', count, name), '2 fail in `parser`'),
    rule('{names} {must} [all|both] {fail}', ({ names }) => means.named(names, 'fails'), '`parser` fails'),
    rule('nothing in {names} fails', ({ names }) => means.named(names, 'has no failure'), 'Nothing in `lexer` fails'),
    rule('the (others|rest|other {tests}) {must} {pass}', () => means.OTHERS_PASS, 'the others pass'),
    rule('the other {count} [{tests}] {must} {pass}', ({ count }) => [means.OTHERS_PASS, ...means.testCount('passed', count)], 'the other 4 pass'),
    rule('{names} ({not}|(fails|fail) to) (compile|build)', ({ names }) => means.named(names, 'does not compile'), '`parser` does not compile'),
    rule('{it} ((does|do) not|(fails|fail) to) (compile|build)', () => [FAILS, means.failsBy('does-not-compile')], 'it does not compile'),
    rule('[with] [a] (compile|compilation|build) (error|errors|failure|fails)', () => [FAILS, means.failsBy('does-not-compile')], 'compile error'),
    rule('[with] {count} (error|errors)', ({ count }) => means.errorCount(count), 'with 3 errors'),
  ],
  'Why it fails': [
    rule('with [a|an] {texts}', ({ texts }) => means.reasons(texts), 'with `E0599`'),
    rule('(each|all|both) with [a|an] {text}', ({ text }) => means.reasons(text, true), 'each with `TypeError`'),
    rule('each {value}', ({ value }) => [...means.reasons(value), means.ONLY_ERROR], 'each `E0599`'),
    rule('no other error [appears]', () => means.ONLY_ERROR, 'No other error appears'),
    rule('[each|all|both] on (an|its|their) (assertion|assertions)', () => means.failsBy('assertion'), 'each on an assertion'),
    rule('[with|because] ({names} {missing}|undefined [:] {names})', ({ names }) => means.notDefined(names), 'because `total` is not defined'),
    rule('no (name|variant|field|method|attribute|function) [named] {name}', ({ name }) => means.notDefined(name), 'no name `band`'),
    rule('[with|because] [the] (function|method|class|type|types) {missing}', () => means.failsBy('not-defined'), 'function not defined'),
    rule('[with|because] [the] (module|package) (not found|does not exist [yet])', () => means.failsBy('module-not-found'), 'module not found'),
  ],
  'Output': [
    rule("(:|—|→|'(') {value}", ({ value }) => means.bareText(value), ': `ok`'),
    rule('({it} {prints} [the line]|[the] output {must} {is}) {texts}', ({ texts }) => means.prints(texts, 'line'), 'prints `yes`'),
    rule('{it} {reports} {texts}', ({ texts }) => means.prints(texts, 'anywhere'), 'reports `3 rows`'),
    rule('{it} {prints} {lines}', ({ lines }) => means.lines(lines, 'allowed'), 'prints `a`, then `b`'),
    rule('{it} {prints} (exactly|only) {lines}', ({ lines }) => means.lines(lines, 'forbidden'), 'prints exactly `a`, then `b`'),
    rule('{it} {prints} (exactly|only) {text}', ({ text }) => means.lines(text, 'forbidden'), 'prints only `a`'),
    rule('{it} ({prints} [exactly]|is exactly) [:] {block}', ({ block }) => means.lines(block, 'forbidden'), 'prints:'),
    rule('{it} {reports} [:] {block}', ({ block }) => means.lines(block, 'allowed'), 'the output includes:'),
    rule('expected [output|result] [:] {block}', ({ block }) => means.lines(block, 'unclear'), 'Expected output:'),
    rule('nothing else', () => ({ kind: 'nothing-else' }), 'nothing else'),
    rule('{it} ({prints}|finds|returns|return) nothing|{it} [{is}] (empty|silent)|empty output', () => SILENT, 'prints nothing'),
    rule('[{it} ({prints}|finds)|with] no (output|match|matches|hits|results|diff)', () => SILENT, 'no matches'),
    rule('[{it} ({prints}|finds)] [exactly] {count} (line|lines|match|matches|hit|hits)', ({ count }) => means.lineCount(count), 'prints 3 lines'),
    rule('[it|[the] output] {not} (print|{reports}) {texts}', ({ texts }) => means.omits(texts), 'does not print `TODO`'),
    rule('no line (starts|begins) with {text}', ({ text }) => means.omits(text, true), 'no line starts with `SKIP`'),
    rule('[the|its] first line {must} [{is}|:] {text}', ({ text }) => means.edgeLine('first', text), 'the first line is `a`'),
    rule('[the|its] last line {must} [{is}|:] {text}', ({ text }) => means.edgeLine('last', text), 'Last line `gate: ok`'),
    rule('{it} (ends|end) with {text}', ({ text }) => means.edgeLine('last', text, true), 'ends with `OK`'),
  ],
  'Lists of files': [
    rule('{it} (lists|list|names) {texts}', ({ texts }) => means.lists(texts), 'lists `a.js`'),
    rule('{it} (lists|list|names) {texts} [,] and the log', ({ texts }) => means.lists(texts, { withLog: true }), 'lists `a.js` and the log'),
    rule('{it} (lists|list|names) only {texts}', ({ texts }) => means.lists(texts, { only: true }), 'lists only `a.js`'),
    rule('{it} (lists|list|names) only {texts} [,] and the log', ({ texts }) => means.lists(texts, { only: true, withLog: true }), 'lists only `a.js` and the log'),
    rule('[it] {not} (list|name) {texts}', ({ texts }) => means.listsNot(texts), 'does not list `b.js`'),
    rule('{name} has {added} added (,|and) {removed} removed', ({ name, added, removed }) => means.lineChanges(name, added, removed), '`a.js` has 3 added, 1 removed'),
  ],
};

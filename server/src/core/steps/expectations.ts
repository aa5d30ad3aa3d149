import { fileListQuery } from '../shell/git-command';
import { ABSENCE_RULES } from './absence-rules';
import { kindOf, listsFiles, printsCount } from './command-kind';
import type { FoundCommand } from './command-spans';
import { markShares, strikeBreakdowns, sumOf } from './count-sum';
import { strikeFileListing } from './file-listing';
import { judgeLeftovers } from './leftovers';
import { strikeLineChanges } from './line-changes';
import { EXIT_RULES, FAILURE_RULES, FILE_COUNT_RULES, OUTPUT_RULES } from './output-rules';
import { isSetUp } from './programs';
import type { Expectation } from './reading';
import { namesError } from './reasons';
import { applyRules, FAILS, isFailure, type Rule, type Stated } from './rule';
import type { Sentence } from './sentence';
import type { StepBuilder } from './step-builder';
import { mayNameTargets, TARGET_RULES } from './target-rules';
import { BARE_COUNT_RULES, COUNT_RULES, SUCCESS_RULES, TOTAL_RULES } from './test-rules';
import { HAS_NUMBER, matchesIn, WORK_ORDER, wording } from './vocabulary';

export interface Position {
  expected: boolean;
  /** What the fence straight after this sentence holds. */
  leadsTo?: 'command' | 'output';
  /** The commands that "run it again" and the like stand for. */
  implied?: string[];
  /** The step says that it commits. */
  commits: boolean;
  /** Its title says that it must fail. */
  redTitle: boolean;
  /** Its title says that it makes edits. */
  editTitle: boolean;
}

const SHOWS_FAILURE = /^(?:Result: |test result: )?FAIL|\b[1-9]\d* (?:failed|failing)\b|^[#ℹ] fail [1-9]/;
const WORKS =
  /¤[ ·,]*(?:still )?(?:succeeds|passes|builds|compiles|links|is (?:green|clean|silent))(?![^.]*\b(?:fail|but|not|error|then))/;
const INEXACT_COUNT = wording(
  String.raw`\b(?:at (?:least|most)|(?:more|fewer|less) than|about|around|roughly) {N}|{N}(?:\+| or (?:more|fewer|so))`,
  'gi',
);

/** What a sentence says must come of its commands. What it says beyond that is noted as a claim or an aside. */
export function readExpectations(
  sentence: Sentence,
  step: StepBuilder,
  commands: FoundCommand[],
  position: Position,
  ordersEdits: boolean,
): Stated[] {
  const { reading } = step;
  const spokenOf =
    commands.length > 0 ? commands.map(({ text }) => text) : (step.current?.commands.map(({ text }) => text) ?? []);
  const isListed = step.current?.expectations.some(({ kind }) => kind === 'lists');
  const regions = commands.length > 1 ? commands : spokenOf.slice(-1).map((text) => ({ index: -1, text }));
  const rows = spokenOf.at(-1)?.includes('--numstat') ? strikeLineChanges(sentence) : [];
  const stated = regions.flatMap(({ index, text }, at) =>
    fileListQuery(text) &&
    position.leadsTo === undefined &&
    (commands.length > 0 ||
      !isListed ||
      rows.length > 0 ||
      /\b(?:not|lists?|too|also|unchanged|untouched)\b/.test(sentence.text))
      ? strikeFileListing(sentence, index + 1, regions[at + 1]?.index ?? sentence.text.length, text.includes('status'))
      : [],
  );
  stated.push(...rows);
  // A count that is only a bound is not one that the rules could check.
  for (const { 0: words, index } of HAS_NUMBER.test(sentence.text) ? matchesIn(sentence.text, INEXACT_COUNT) : []) {
    reading.claims.push(sentence.quote());
    sentence.strike(index, index + words.length);
  }
  const breakdowns = strikeBreakdowns(sentence);
  const isSameCommand = commands.every((command) => command.repeats) && position.leadsTo !== 'command';
  // A red step may first build something that has to succeed.
  const isSaidToWork = commands.length > 0 && /^[^¤]*¤[^¤]*$/.test(sentence.text) && WORKS.test(sentence.text);
  const wasRed = (isSameCommand && step.red) || (position.redTitle && !spokenOf.every(isSetUp) && !isSaidToWork);
  const earlier = isSameCommand ? (step.current?.expectations ?? []) : [];
  const rules = rulesFor(spokenOf, !wasRed && earlier.some(isSuccess), mayNameTargets(sentence.text, wasRed));
  if (!WORK_ORDER.test(sentence.text) || commands.length > 0) stated.push(...applyRules(rules, sentence, wasRed));
  if (kindOf(spokenOf.at(-1)) === 'tests' || /\b(?:tests?|gate|suite)\b/i.test(sentence.original))
    stated.push(...applyRules(BARE_COUNT_RULES, sentence, wasRed));
  stated.push(...impliedFailure(stated, spokenOf));

  const total = [...(step.current?.expectations ?? []), ...stated.map(({ check }) => check)].findLast(
    (check) => check.kind === 'count' && !check.target && check.count > 0,
  );
  if (total?.kind === 'count')
    reading.sum ??= breakdowns.map((breakdown) => sumOf(breakdown, total.count)).find(Boolean);

  const leftovers = judgeLeftovers(sentence, {
    red: wasRed || stated.some(({ check }) => isFailure(check)),
    checks: [...earlier, ...stated.map(({ check }) => check)],
    understood: stated.length > 0 || ordersEdits || position.leadsTo === 'output',
    expected: position.expected,
    leadsTo: position.leadsTo,
    commands: spokenOf,
  });
  const checksSomething =
    stated.length + leftovers.stated.length + (step.current?.expectations.length ?? 0) > 0 ||
    position.leadsTo === 'output';
  for (const breakdown of breakdowns)
    (checksSomething || /\b(?:was|were|before)\b/.test(breakdown.words) ? reading.asides : reading.claims).push(
      breakdown,
    );
  if (leftovers.claims) reading.claims.push(sentence.quote());
  else if (leftovers.remarks && stated.length + leftovers.stated.length === 0) reading.asides.push(sentence.quote());
  const all = [...stated, ...leftovers.stated, ...impliedFailure(leftovers.stated, spokenOf)];
  // Under a red title, a command that is to report an error is to fail.
  const error = wasRed ? all.find(({ check }) => namesError(check)) : undefined;
  if (error) all.push({ ...error, check: FAILS });
  if (listsFiles(spokenOf[0]) && spokenOf.length === 1) all.push(...statedOnly(all, sentence));
  if (!wasRed && commands.length <= 1) all.push(...statedOrder(all, sentence));
  return printsCount(spokenOf.at(-1)) ? all.map((one) => asPrintedCount(one, sentence)) : markShares(all, sentence);
}

/** "`a`, `b`, in that order" says more than that each is printed. */
function statedOrder(stated: Stated[], { original }: Sentence): Stated[] {
  const printed = stated.filter(({ check }) => check.kind === 'prints').sort((a, b) => a.from - b.from);
  const lines = printed.flatMap(({ check }) => ('text' in check ? check.text : []));
  if (lines.length < 2 || !/\bin (?:(?:that|this) )?order\b/.test(original)) return [];
  return [{ from: printed[0]!.from, to: printed.at(-1)!.to, check: { kind: 'prints-lines', lines, exactly: false } }];
}

/** "Names `a` and `b` only", of a command that lists files. */
function statedOnly(stated: Stated[], { original }: Sentence): Stated[] {
  const printed = stated.filter(({ check }) => check.kind === 'prints');
  const isOnly = /\b(?:only|alone|just|exactly)\b/.test(original) && printed.length === stated.length;
  return isOnly && printed[0] ? [{ ...printed[0], check: { kind: 'line-count', count: printed.length } }] : [];
}

const isSuccess = (check: Expectation): boolean =>
  ['tests-pass', 'silent', 'clean', 'edge-line'].includes(check.kind) ||
  (check.kind === 'exit' && check.code === 0) ||
  (check.kind === 'count' && check.of === 'passed' && /passes|^all/i.test(check.words));

/**
 * In the order in which they are tried: the more specific a wording, the earlier. A search runs no tests, and once a
 * run is said to go well, a later "fails" is about something else.
 */
function rulesFor(commands: string[], goesWell: boolean, namesTargets: boolean): Rule[] {
  const runsTests = commands.length === 0 || commands.some((text) => !/search|git/.test(kindOf(text)));
  return (namesTargets ? TARGET_RULES : []).concat(
    ABSENCE_RULES,
    EXIT_RULES,
    OUTPUT_RULES,
    runsTests ? COUNT_RULES : [],
    runsTests ? TOTAL_RULES : [],
    goesWell ? [] : FAILURE_RULES,
    SUCCESS_RULES,
    listsFiles(commands.at(-1)) ? FILE_COUNT_RULES : [],
  );
}

export const RULES = rulesFor([], false, true);

/** "`grep -c` counts two lines" is the number that it prints. */
function asPrintedCount(stated: Stated, { original }: Sentence): Stated {
  const { check } = stated;
  if (check.kind !== 'line-count' || /^(?:print|show|giv)/i.test(original.slice(stated.from))) return stated;
  return { ...stated, check: { kind: 'figure', value: check.count, each: /\b(?:each|both|apiece)\b/.test(original) } };
}

/** A test run that is to print `2 failed` is to fail, whether or not the step says so. */
function impliedFailure(stated: Stated[], commands: string[]): Stated[] {
  const quoted = stated.find(
    ({ check }) => 'text' in check && check.kind !== 'omits' && SHOWS_FAILURE.test(check.text),
  );
  const runsTests = commands.some((text) => /test|prove|gate/.test(text) && !/\||grep/.test(text));
  return quoted && runsTests ? [{ ...quoted, check: { kind: 'fails' } }] : [];
}

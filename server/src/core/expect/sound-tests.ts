import type { TestRun } from '../runners/test-run';
import { commandsOf } from '../shell/parse';
import { roleOf, unwrapped } from '../shell/role';
import { baseName } from '../text/paths';
import { listed } from '../text/words';
import type { Outcome } from './kind';
import type { Observation } from './observer';
import { ownLines } from './output';
import { outcomesOf, summarise, tallyIn } from './tallies';
import { differs, quoted, unknown, type Ruling } from './verdict';

const FOUND_NO_TESTS =
  /^\W*No tests? (?:files? |suites? )?(?:found|were found|to run|ran|executed|matched)\b|\bno tests to run\b|\bno tests? (?:ran|specified|configured|yet)\b|^Ran 0 tests\b|^\s*0 passing\b|^[#ℹ] tests 0$/i;
const WHOLLY_SKIPPED = /^\W*(?:Tests:?\s+)?[1-9]\d* skipped(?: \(\d+\)|, \d+ total| in [\d.]+s\b.*)?\W*$/;
const TEST_FILE = /[\w.-]+[._](?:test|spec)\.\w+|\btest_\w+\.py\b/g;
/** Lines that repeat the command's arguments, and so do not show that anything ran. */
const ECHO = /^\s*(?:[>$+] |filter:|Ran all test suites|Pattern:)|\b(?:pytest|vitest|jest|go test|cargo test) \S/;
const NAME_FILTER = /^(?:-run|-k|-t|-g|--grep|--filter|--testNamePattern|--test-name-pattern)$/;
const TAKES_VALUE =
  /^(?:-[cprmC]|--(?:config|project|workspace|ignore|exclude|deselect|require|import|cov|dir|root)\S*)$/;

/** What the test commands of a script ask for by name. */
interface Selection {
  /** Files, packages, targets and the ids of single tests. */
  targets: string[];
  /** Parts of the names of tests. */
  filters: string[];
  commands: number;
}

/** A word that picks tests by name: `cargo test parse`, `npm test -- login`, `vitest run login`. */
function isBareFilter(program: string, args: string[], at: number): boolean {
  const [previous = '', arg = ''] = [args[at - 1], args[at]];
  const takesFilter = /^(?:cargo|vitest|jest)$/.test(program) || args.slice(0, at).includes('--');
  return takesFilter && /^[a-z][\w-]*$/i.test(arg) && !/^(?:test|run|nextest)$/.test(arg) && !/^--?\w/.test(previous);
}

function selectionOf(script: string): Selection {
  const commands = commandsOf(script).filter(({ words }) => roleOf(words) === 'test');
  const selection: Selection = { targets: [], filters: [], commands: commands.length };
  for (const { words } of commands) {
    const [program = '', ...rest] = unwrapped(words);
    // A script that runs the tests is not one of them.
    if (/sh$/.test(program)) continue;
    const args = rest.flatMap((arg) => (/^-[\w-]+=/.test(arg) ? arg.split(/=(.*)/s, 2) : arg));
    args.forEach((arg, at) => {
      const flag = args[at - 1] ?? '';
      if (NAME_FILTER.test(flag) && !/^(?:pnpm|turbo)$/.test(program)) selection.filters.push(...arg.split(/\|| or /));
      else if (program === 'cargo' && flag === '--test') selection.targets.push(arg);
      else if (!TAKES_VALUE.test(flag) && /^[\w.][\w./:[\]-]*$/.test(arg) && /\w[./]\w|^\.\/\w|::/.test(arg))
        selection.targets.push(arg);
      else if (isBareFilter(program, args, at)) selection.filters.push(arg);
    });
  }
  return { ...selection, targets: selection.targets.filter((target) => !target.endsWith('...')) };
}

/** A file, package or test that the command names, and that the output shows not to have run. */
function namedButNotRun({ targets, filters }: Selection, seen: Observation, tests: TestRun): string | undefined {
  const lines = ownLines(seen).filter((line) => !ECHO.test(line));
  const linesOn = (target: string): string[] => {
    const name = baseName(target.replace(/::.*|\/$/, ''));
    return lines.filter((line) => line.includes(name));
  };
  const namesFiles = lines.some((line) => line.search(TEST_FILE) >= 0);
  const idleTarget = targets.find((target) => {
    const own = linesOn(target);
    if (own.length === 0)
      return target.search(TEST_FILE) >= 0 ? namesFiles && tests.targets.size + tests.tests.size > 0 : false;
    if (own.every((line) => /\[no test/.test(line))) return true;
    return tests.counted && tallyIn(target, [seen])?.passed === 0 && !outcomesOf(target, [seen]).includes('passed');
  });
  const unseenTarget = targets.some((target) => linesOn(target).length > 0)
    ? targets.find((target) => linesOn(target).length === 0 && !target.endsWith('/'))
    : undefined;
  const passed = [...tests.tests].flatMap(([name, result]) => (result === 'passed' ? name.toLowerCase() : []));
  const namesEveryTest = passed.length > 0 && passed.length >= tests.passed;
  const unmatched = filters
    .map((filter) => filter.replace(/^[(^]+|[)$]+$/g, ''))
    .find((filter) => /^\w+$/.test(filter) && !lines.some((line) => line.toLowerCase().includes(filter.toLowerCase())));
  return idleTarget ?? unseenTarget ?? (namesEveryTest ? unmatched : undefined);
}

/** `login` for `src/login.test.ts` or `test_login.py`. */
const stemOf = (target: string): string => baseName(target).replace(/^test_|(?:[._](?:test|spec))?\.\w+$/g, '');

function doubtAboutSkips(selection: Selection, tests: TestRun, { checks, mentions }: Outcome): string | undefined {
  if (tests.skipped === 0 || checks.some((check) => check.kind === 'test-count' && check.of === 'skipped')) return;
  if (tests.skipped > tests.passed) return 'more were skipped than passed';
  if (selection.targets.length + selection.filters.length > 0) return 'the command names tests that were skipped';
  const skipped = [
    ...[...tests.tests].flatMap(([name, result]) => (result === 'skipped' ? name.split(/::| [>›] /).at(-1)! : [])),
    ...[...tests.targets].flatMap(([name, tally]) => (tally.skipped > 0 ? stemOf(name) : [])),
  ];
  const own = skipped.find((name) => name.length > 2 && mentions?.(name));
  return own && `the task speaks of ${own}, which was skipped in whole or in part`;
}

/** What the output shows to be wrong with a run of tests that ought to pass. Output that shows no tests raises no doubt. */
export function doubtAboutTests(seen: Observation, outcome: Outcome): Ruling | undefined {
  const { tests } = seen;
  const idleLine = ownLines(seen).find((line) => FOUND_NO_TESTS.test(line) || WHOLLY_SKIPPED.test(line));
  if (!tests) return idleLine === undefined ? undefined : differs(quoted(idleLine));
  if (tests.broken.length > 0) return differs(`${listed(tests.broken)} did not load`);
  if (tests.failed > 0) return differs(summarise(tests));
  if (tests.passed === 0) return differs(tests.skipped > 0 ? `no test ran: ${summarise(tests)}` : 'no test ran');

  const selection = selectionOf(seen.command);
  // Of the packages that one command tests, some may have no test that matches.
  if (idleLine !== undefined && selection.commands > 1) return unknown(`one of its commands says ${quoted(idleLine)}`);
  const notRun = namedButNotRun(selection, seen, tests);
  if (notRun !== undefined) return unknown(`the output shows no test of ${notRun} passing`);
  const skips = doubtAboutSkips(selection, tests, outcome);
  return skips ? unknown(`${summarise(tests)}; ${skips}`) : undefined;
}

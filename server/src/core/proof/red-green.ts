// A step that must fail, for a reason that cannot be judged, has passed once the same tests pass unchanged.
import { expectsFailure, expectsTestsToPass, type Run } from '../expect/run';
import type { Plan, Step } from '../plan/plan';
import { commandsOf } from '../shell/parse';
import { purposeOf } from '../shell/purpose';
import { runsIn } from '../steps/reading';
import { baseName, endsWithPath, isWithin, tidyPath } from '../text/paths';
import { taskOf } from './tasks';

export const isRed = (step: Step): boolean => runsIn(step).some(expectsFailure);

const VERBOSITY = /^(?:-v+|-q|-x|--verbose|--quiet|--nocapture|--reporter=.*|--tb=.*|-count=1|--)$/;
const NAME_FILTER = /^(?:-k|-t|-g|-run|--grep|--testNamePattern|--test-name-pattern)(?:=|$)/;

/** A command's words, less those that change only how much it prints. With `whole`, also less those that pick tests by name. */
function testsOf(script: string, whole = false): string {
  const words = commandsOf(script)
    .filter(({ words: [program] }) => !/^(?:head|tail|tee|cat)$/.test(program ?? ''))
    .flatMap((command) => command.words)
    .filter((word) => !VERBOSITY.test(word));
  const picksByName = (at: number): boolean =>
    NAME_FILTER.test(words[at]!) || (NAME_FILTER.test(words[at - 1] ?? '') && !words[at - 1]!.includes('='));
  return (whole ? words.filter((_, at) => !picksByName(at)).map((word) => word.replace(/::.*/, '')) : words).join(' ');
}

function passesTestsOf(red: Run, green: Run): boolean {
  const [failing, passing] = [red.commands.at(-1)!.text, green.commands.at(-1)!.text];
  const mustPass = expectsTestsToPass(green) || (!expectsFailure(green) && purposeOf(passing) === 'checks');
  return mustPass && [testsOf(failing), testsOf(failing, true)].includes(testsOf(passing));
}

/** The later step of its task that expects the tests to pass which this one expects to fail. */
export function greenStepOf(plan: Plan, red: Step): Step | undefined {
  const failing = runsIn(red).filter(expectsFailure);
  if (failing.length === 0) return undefined;
  return taskOf(plan, red).steps.find(
    (step) =>
      step.number > red.number &&
      !step.mark &&
      failing.every((run) => runsIn(step).some((other) => passesTestsOf(run, other))),
  );
}

const TEST_FILE =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|testdata|t)\/|(?:^|[/._-])(?:conf)?(?:test|spec)s?[._-][^/]*$|(?:Test|Spec)s?\.\w+$/;

/** Those of the files that hold a step's failing tests: the ones that its command names, or else any test file. */
export function testFilesAmong(red: Step, paths: string[]): string[] {
  const words = runsIn(red)
    .filter(expectsFailure)
    .flatMap(({ commands }) => commands.flatMap(({ text }) => commandsOf(text)))
    .flatMap((command) => command.words.map((word) => tidyPath(word.replace(/::.*/, ''))))
    .filter((word) => word !== '');
  const isNamed = (path: string): boolean => words.some((word) => endsWithPath(path, word));
  const namesTestFile = words.some((word) => TEST_FILE.test(word) && baseName(word).includes('.'));
  const mayBeUsed = (path: string): boolean =>
    !namesTestFile ||
    !/(?:^|[._-])(?:test|spec)[._-]/.test(baseName(path)) ||
    words.some((word) => isWithin(word, path));
  return paths.filter((path) => isNamed(path) || (TEST_FILE.test(path) && mayBeUsed(path)));
}

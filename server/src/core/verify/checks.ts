import { expectsFailure, expectsTestsToPass, type Command, type Run } from '../expect/run';
import { gateOf } from '../plan/facts';
import { gatePart } from '../plan/gate-part';
import type { Plan, Step } from '../plan/plan';
import { purposeIn } from '../proof/step-commands';
import { plansChanges, taskOf } from '../proof/tasks';
import { onlySetsUp } from '../shell/folders';
import { runsTests } from '../shell/role';
import { runsIn } from '../steps/reading';
import { isTestFile } from '../syntax/languages';
import { isMarkdown } from '../plan/markdown-file';
import { unique } from '../text/words';
import { claimsOf, type Subject } from './subject';
import type { Verification } from './verification';

/** Commands that must hold of the finished tree. */
export interface Check {
  label: string;
  /** None for the gate that a setting gives. */
  step?: Step;
  run: Run;
  /** No later task changes the files. */
  isFinal: boolean;
}

/** A task's new test files, and the checks that run its tests. */
export interface NewTests {
  files: string[];
  checks: Check[];
}

const tasksOf = (plan: Plan): Step[][] => unique(plan.steps.map((step) => taskOf(plan, step).steps));

const changesFiles = (step: Step): boolean => !step.reading.commits && step.actions.length > 0 && plansChanges(step);

/** The runs that only look. A program that planstep does not know is one if the plan says what it prints. */
function runsOf(step: Step): Run[] {
  // Words before a command may be a condition on it.
  if (step.mark !== undefined || step.reading.unread.some(({ kind }) => kind === 'before')) return [];
  const part = gatePart(step);
  const onlyLooks = (run: Run, command: Command): boolean => {
    const purpose = purposeIn(part, run, command);
    // What git lists before a commit is no longer so after it.
    if (purpose === 'reads') return !/\bgit (?:status|diff|log|show|branch)\b/.test(command.text);
    return purpose === 'checks' || (purpose === 'other' && run.expectations.length > 0);
  };
  const isCheck = (run: Run): boolean =>
    run.commands.every((command) => onlyLooks(run, command)) && !run.commands.every(({ text }) => onlySetsUp(text));
  return runsIn(part).filter((run) => !expectsFailure(run) && isCheck(run));
}

/** What a task checks after its last change, in the steps that are claimed. */
function closingChecks(task: Step[], subject: Subject): Check[] {
  const { plan } = subject.judged.task;
  const isClaimed = claimsOf(plan);
  const changesLater = plan.steps.slice(task.at(-1)!.number).some((step) => isClaimed(step) && changesFiles(step));
  const isFinal = subject.later.length === 0 && !changesLater;
  return task
    .slice(Math.max(0, task.findLastIndex(changesFiles)))
    .filter((step) => isClaimed(step))
    .flatMap((step) => runsOf(step).map((run) => ({ label: `Step ${step.number}`, step, run, isFinal })));
}

/** The closing checks of each task and, once the whole plan is claimed, its gate and "Done when". */
export function checksOf(subject: Subject, defaultGate: Run | undefined): Check[] {
  const { plan } = subject.judged.task;
  const closing = tasksOf(plan).flatMap((task) => closingChecks(task, subject));
  if (!claimsOf(plan)()) return closing;
  const isFinal = subject.later.length === 0;
  const checksIn = (label: string, step: Step): Check[] => runsOf(step).map((run) => ({ label, step, run, isFinal }));
  const gate = gateOf(plan);
  const ofSetting = defaultGate ? [{ label: 'Gate', run: defaultGate, isFinal }] : [];
  return [
    ...closing,
    ...(gate ? checksIn('Gate', gate) : ofSetting),
    ...plan.doneWhen.flatMap((item) => checksIn('Done when', item)),
  ];
}

/** The tasks that add tests and code, so that their tests must fail without that code. */
export function newTestsOf(subject: Subject, { edits }: Verification): NewTests[] {
  const { plan } = subject.judged.task;
  return tasksOf(plan).flatMap((task) => {
    const changes = subject.changesFor(task[0]);
    const filesOf = (steps: Step[]): string[] =>
      [
        ...edits.flatMap(({ step, path }) => (step && path && steps.includes(step) ? path : [])),
        ...subject.judged.copies.filter(({ step }) => steps.includes(step)).map(({ to }) => to),
      ].filter((path) => changes.has(path));
    const isCode = (path: string): boolean => !isTestFile(path) && !isMarkdown(path);
    const hasWork = (steps: Step[]): boolean =>
      filesOf(steps).some(isCode) || steps.some(({ reading }) => reading.unread.some(({ kind }) => kind === 'work'));
    if (!filesOf(task).some(isTestFile) || !hasWork(task)) return [];
    // Tests that pin down what the code does today are expected to pass before the work.
    const passesFirst = task.some((step, at) => {
      const soFar = task.slice(0, at + 1);
      return runsIn(step).some(expectsTestsToPass) && filesOf(soFar).some(isTestFile) && !hasWork(soFar);
    });
    // Builds run too, or the tests would meet what the finished code was built into.
    const checks = closingChecks(task, subject).filter(({ step, run }) =>
      run.commands.some((command) => purposeIn(step!, run, command) === 'checks'),
    );
    const hasTests = checks.some(
      ({ run }) => expectsTestsToPass(run) || run.commands.some(({ text }) => runsTests(text)),
    );
    return passesFirst || !hasTests ? [] : [{ files: changes.paths.filter(isTestFile), checks }];
  });
}

import { expectsFailure, expectsTestsToPass } from '../expect/run';
import { gateOf } from '../plan/facts';
import { gatePart } from '../plan/gate-part';
import type { Plan, Step } from '../plan/plan';
import { runsTests } from '../shell/role';
import { runsIn, type Run } from '../steps/reading';
import { languageOfPath } from '../syntax/languages';
import { isMarkdown } from '../plan/markdown-file';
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

/** The steps of each task. A task ends with its commit, or where the heading above its steps does. */
function tasksOf({ steps }: Plan): Step[][] {
  const tasks: Step[][] = [];
  steps.forEach((step, at) => {
    const previous = steps[at - 1];
    if (!previous || previous.reading.commits || previous.groups.join() !== step.groups.join()) tasks.push([]);
    tasks.at(-1)!.push(step);
  });
  return tasks;
}

const changesFiles = ({ actions, reading }: Step): boolean =>
  actions.some(({ kind }) => kind === 'edit') ||
  reading.effects !== undefined ||
  reading.unread.some(({ kind }) => kind === 'work');

/** What git lists before a commit is no longer so after it, and words before a command may be a condition on it. */
function runsOf(step: Step): Run[] {
  if (step.mark !== undefined || step.reading.unread.some(({ kind }) => kind === 'before')) return [];
  const isLasting = (run: Run): boolean =>
    !expectsFailure(run) &&
    run.commands.every((command) => !command.text.startsWith('git ') && !step.reading.effects?.has(command));
  return runsIn(gatePart(step)).filter(isLasting);
}

/** What a task checks after its last change, in the steps that are claimed. */
function closingChecks(task: Step[], subject: Subject): Check[] {
  const { plan } = subject.judged.task;
  const isClaimed = claimsOf(plan);
  const last = task.at(-1)!;
  const isFinal = subject.later.length === 0 && !plan.steps.slice(last.number).some(changesFiles);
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

const isTestFile = (path: string): boolean => languageOfPath(path)?.testFile?.test(path) ?? false;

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
    const checks = closingChecks(task, subject).filter(({ run }) => run.commands.some(({ text }) => runsTests(text)));
    return passesFirst || checks.length === 0 ? [] : [{ files: changes.paths.filter(isTestFile), checks }];
  });
}

import { Failure, type FailureData } from '../../core/failure';
import { unique } from '../../core/text/words';
import { gateOf } from '../../core/plan/facts';
import { gatePart } from '../../core/plan/gate-part';
import { rulesForPerson } from '../../core/plan/stop-rules';
import { isGated, runGate } from '../gate/run-gate';
import { judgeAlone, judgePlans, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import type { RunResult } from '../run/run';
import { caught, newEvidence, plainRun, Session, type Danger, type Watcher } from '../session/session';
import { installHint } from '../verify/run-checks';
import { mutate, type Mutant } from './mutate';
import { onStage, type Stage } from './stage';
import { laterTasks, StandIn } from './stand-in';

export interface RehearsalOptions {
  /** How many more times to run each gate. */
  repeat?: number;
  mutate?: boolean;
  /** A commit that holds the implementer's work. */
  reference?: string;
}

export interface RehearsedTask {
  path: string;
  /** `finished` and `not-run` tasks were not carried out. */
  outcome: RunResult['outcome'] | 'finished' | 'not-run';
  step: number | null;
  error?: FailureData;
  report?: string;
  ran: RunResult['ran'];
  gate?: string;
  gateState?: RunResult['gateState'];
  notChecked: string[];
  /** The steps that did not run. Each `why` is in `notChecked` too. */
  leftOut?: { number: number; title: string; why: string }[];
  repeats?: { passed: number; of: number };
  mutants?: Mutant[];
}

export interface Rehearsal {
  tasks: RehearsedTask[];
  error?: FailureData;
  dangers?: Danger[];
  /** It stopped before a command that runs only with the user's consent. */
  needsConsent?: boolean;
}

const notRun = (path: string, outcome: RehearsedTask['outcome'], why: string): RehearsedTask => ({
  path,
  outcome,
  step: null,
  ran: [],
  notChecked: [why],
});

/** Carries tasks out in a throwaway clone, commits included. The unfinished tasks before them go first. */
export async function rehearse(refs: PlanRef[], options: RehearsalOptions, watcher: Watcher): Promise<Rehearsal> {
  const named = await judgePlans(refs);
  const tasks = [
    ...new Set(
      named.flatMap((judged) =>
        judged.chain
          .slice(0, judged.chain.indexOf(judged) + 1)
          .filter((one) => named.includes(one) || !one.task.finished),
      ),
    ),
  ];
  const open = tasks.filter(({ task }) => !task.finished);
  const results = new Map(
    tasks.map(({ task }) => [
      task.path,
      task.finished
        ? notRun(task.path, 'finished', `It is finished: ${task.finished}.`)
        : notRun(task.path, 'not-run', 'The rehearsal stopped before it.'),
    ]),
  );
  const rehearsal: Rehearsal = { tasks: [] };
  if (open.length > 0) {
    open[0]!.task.project.assertTrusted();
    await onStage(open, options.reference, async (stage) => {
      rehearsal.error = await setUp(stage, watcher);
      for (const judged of rehearsal.error ? [] : open) {
        const { dangers, needsConsent, wentThrough, ...result } = await rehearseTask(stage, judged, options, watcher);
        results.set(result.path, result);
        if (result.outcome === 'stopped' || !rehearsal.error) rehearsal.error = result.error;
        rehearsal.dangers ??= dangers;
        rehearsal.needsConsent ||= needsConsent;
        if (!wentThrough || watcher.signal?.aborted) break;
      }
    });
  }
  rehearsal.tasks = [...results.values()];
  if (watcher.signal?.aborted) rehearsal.error = new Failure('interrupted', 'The rehearsal was cancelled.').data;
  const checkedSomething = rehearsal.tasks.some(({ ran }) => ran.some(({ evidence }) => evidence.state === 'passed'));
  if (!checkedSomething)
    rehearsal.error ??= new Failure(
      'invalid',
      `Nothing was checked: ${tasks.length === 0 ? 'there is no plan here' : 'every task is finished already'}.`,
    ).data;
  return rehearsal;
}

async function setUp({ clone, project }: Stage, watcher: Watcher): Promise<FailureData | undefined> {
  const { setup } = project.settings;
  if (setup === undefined) return undefined;
  watcher.onStep?.('Set-up');
  const failure = await Session.open(project, watcher, (session) => {
    const evidence = newEvidence();
    return caught(evidence, () => session.perform(plainRun(setup), evidence));
  });
  if (!failure) await clone.commitLeftovers('what the set-up command left');
  return failure && new Failure(failure.type, `The set-up command failed. ${failure.message}`).data;
}

async function rehearseTask(
  stage: Stage,
  original: Judged,
  options: RehearsalOptions,
  watcher: Watcher,
): Promise<RehearsedTask & Pick<Rehearsal, 'dangers' | 'needsConsent'> & { wentThrough: boolean }> {
  const { clone, project } = stage;
  const { path, plan } = original.task;
  const ref = { project, path };
  const task: RehearsedTask = { path, outcome: 'done', step: null, ran: [], notChecked: [] };
  const note = (result: Pick<RunResult, 'error' | 'report'>, step: number | null): void => {
    const outranks = task.outcome === 'done' || (task.outcome === 'paused' && result.error?.type !== 'paused');
    if (result.error && outranks)
      Object.assign(task, {
        outcome: result.error.type === 'paused' ? 'paused' : 'stopped',
        step,
        error: result.error,
        report: result.report,
      });
  };
  watcher.onStep?.(path);
  if (plan.steps.length === 0) {
    const error = new Failure('invalid', plan.refusal ?? 'It has no steps, so nothing can be checked.').data;
    return { ...notRun(path, 'stopped', error.message), error, wentThrough: false };
  }
  if (plan.header.branch) await clone.switchTo(plan.header.branch);
  const start = await clone.head();
  const hasGate = isGated(project, plan);

  const weakened = await stage.reference?.changedGivenFiles(judgeAlone(ref), laterTasks(original));
  if (weakened) return { ...notRun(path, 'stopped', weakened.message), error: weakened.data, wentThrough: false };

  const { end: result, passedOver, notes } = await new StandIn(stage, original, watcher).perform();
  if (result.finished && result.ran.length === 0)
    return { ...notRun(path, 'finished', `It is finished on its branch: ${result.finished}.`), wentThrough: true };
  Object.assign(task, { ran: result.ran, gate: result.gate, gateState: result.gateState });
  for (const one of [...passedOver, result]) note(one, one.step);

  if (task.error?.type === 'differs' && project.settings.setup === undefined)
    task.error = { ...task.error, message: task.error.message + installHint(original.task.project, project) };

  const wentThrough = result.outcome === 'done';
  const reached = new Set(task.ran.map(({ number }) => number));
  const pauses = [...passedOver, result].filter(({ outcome, dangers }) => outcome === 'paused' && !dangers);
  task.leftOut = plan.steps
    .filter(({ number }) => !reached.has(number))
    .map(({ number, title, box }) => {
      const why = `Step ${number} (${title}) ${box?.ticked ? 'is ticked in the plan' : 'was not reached'}.`;
      return { number, title, why: pauses.find(({ step }) => step === number)?.message ?? why };
    });
  task.notChecked = unique([...pauses.map(({ message }) => message), ...notes, ...task.leftOut.map(({ why }) => why)]);
  task.notChecked.push(...rulesForPerson(plan).map((rule) => `Only a person can judge the stop rule “${rule}”.`));
  const needsConsent = result.dangers !== undefined || result.turn?.kind === 'before';
  if (!wentThrough) return { ...task, dangers: result.dangers, needsConsent, wentThrough };

  const outputs = task.ran.flatMap(({ evidence }) => evidence.outputs ?? []);
  await clone.commitLeftovers(`what ${path} left uncommitted`, outputs);
  if (options.repeat && !hasGate) task.notChecked.push('It has no gate to repeat.');
  for (let round = 1; hasGate && round <= (options.repeat ?? 0) && !watcher.signal?.aborted; round++) {
    const gate = await runGate(project, path, undefined, watcher);
    if (watcher.signal?.aborted) break;
    const failed = gate.error && gate.error.type !== 'paused';
    task.repeats = { passed: (task.repeats?.passed ?? 0) + (gate.error ? 0 : 1), of: round };
    if (gate.error && !failed) task.notChecked.push(`Repeat ${round} of the gate: ${gate.error.message}`);
    if (failed)
      note(
        {
          ...gate,
          error: {
            ...gate.error!,
            message: `The gate is flaky: it passed, then failed on repeat ${round}. ${gate.error!.message}`,
          },
        },
        plan.steps.find((step) => gatePart(step) === gateOf(plan))?.number ?? null,
      );
  }
  if (options.mutate && task.outcome !== 'stopped') task.mutants = await mutate(stage, original, start, watcher);
  return { ...task, wentThrough: task.outcome !== 'stopped' };
}

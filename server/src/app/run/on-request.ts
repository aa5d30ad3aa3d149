// A command under a condition, or one of a choice, is never run unasked. On request it runs alone, and settles nothing.
import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import type { Evidence } from '../../core/proof/records';
import { runsIn } from '../../core/steps/reading';
import { plural } from '../../core/text/words';
import type { Judged } from '../project/judge';
import { caught, contextOf, newEvidence, type Session } from '../session/session';

/** The step, as if that command were all of it. */
export function requestedStep({ task }: Judged, step: Step, position: number): Step {
  const { onRequest } = step.reading;
  const command = onRequest[position - 1];
  if (command) return { ...step, actions: [{ kind: 'run', commands: [command], expectations: [] }] };
  throw new Failure('not_found', `Step ${step.number} has ${plural(onRequest.length, 'command')} to run on request.`, [
    suggest('status', task.path, '--full'),
  ]);
}

export async function runOnRequest(
  session: Session,
  judged: Judged,
  step: Step,
): Promise<{ evidence: Evidence; failure?: Failure }> {
  const { project, path } = judged.task;
  const evidence = newEvidence();
  const before = await project.checkpoints.take();
  const run = { step: judged.task.keyOf(step), number: step.number, before };
  const { runs } = project.store.read(path);
  project.store.update(path, () => ({ runs: [...runs, run], accepted: undefined }));
  session.watcher.onStep?.(`Step ${step.number}: on request`, step.number);
  const failure = await caught(evidence, () => session.perform(runsIn(step)[0]!, evidence, contextOf(judged, step)));
  const after = await project.checkpoints.take();
  await project.checkpoints.changesOfRun(before, after);
  project.store.update(path, () => ({ runs: [...runs, { ...run, after }] }));
  return { evidence, failure };
}

import type { Run } from '../../core/expect/run';
import type { Failure } from '../../core/failure';
import { logPath } from '../../core/plan/facts';
import { doneWhenQuestions } from '../../core/proof/questions';
import type { Evidence } from '../../core/proof/records';
import { unsafeCommands } from '../../core/proof/step-commands';
import { commandsIn, runsIn } from '../../core/steps/reading';
import { onOneTree } from '../gate/judge-gate';
import type { Judged } from '../project/judge';
import { doneWhenKey } from '../project/step-records';
import { caught, newEvidence, type Session } from '../session/session';

/** Checks the "Done when" items. A command there has the timeout that a step gave it. */
export async function checkDoneWhen(
  session: Session,
  judged: Judged,
): Promise<{ evidence: Evidence; failure?: Failure }> {
  const { project, path, plan } = judged.task;
  const evidence = newEvidence();
  const stepCommands = plan.steps.flatMap(commandsIn);
  const timed = (run: Run): Run => ({
    ...run,
    commands: run.commands.map((command) => ({
      ...command,
      timeoutMs: command.timeoutMs ?? stepCommands.findLast(({ text }) => text === command.text)?.timeoutMs,
    })),
  });
  const context = { planPath: path, logPath: logPath(plan), folder: judged.base.commandsFolder };
  const perform = async (): Promise<void> => {
    evidence.checked = await project.checkpoints.present();
    for (const run of plan.doneWhen.flatMap(runsIn)) await session.perform(timed(run), evidence, context);
  };
  session.watcher.onStep?.('Done when');
  const failure = await caught(evidence, async () => {
    if (plan.doneWhen.every((item) => unsafeCommands(item).length === 0))
      return onOneTree(project, path, evidence, perform);
    await perform();
    evidence.checked = await project.checkpoints.present();
  });
  if (failure?.type === 'interrupted') return { evidence, failure };
  if (!failure && doneWhenQuestions(plan, evidence).length > 0) evidence.state = 'review';
  project.store.update(path, () => ({ doneWhen: { ...evidence, key: doneWhenKey(plan) }, accepted: undefined }));
  session.watcher.onEvidence?.('Done when', evidence);
  return { evidence, failure };
}

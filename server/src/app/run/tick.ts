import type { StepStatus } from '../../core/proof/state';
import { unsafeCommands } from '../../core/proof/step-commands';
import { plansChanges } from '../../core/proof/tasks';
import type { Judged } from '../project/judge';
import { Attempt } from './attempt';
import { openWords } from './pauses';

/** Records that a person has done all of a step. It then stands for as long as what they changed is there. */
export async function tickWhole(judged: Judged, status: StepStatus, note?: string): Promise<void> {
  const { step } = status;
  const { project, records } = judged.task;
  const attempt = await Attempt.begin(judged, status);
  const { commands = [], verdicts = [], output = '', turn } = attempt.earlier ?? {};
  const confirmed = openWords(judged, { ...status, record: attempt.earlier && { ...attempt.earlier, confirmed: [] } });
  Object.assign(attempt.evidence, { state: 'ticked', commands, verdicts, output, confirmed, message: note });
  if (!turn && !step.reading.commits && (plansChanges(step) || unsafeCommands(step).length > 0)) {
    // It was never handed over, so its turn began when anything last ran.
    const [latest] = records.filter((record) => record?.after).sort((a, b) => Date.parse(b!.at) - Date.parse(a!.at));
    const head = await project.history?.head();
    const since = latest && latest.head === head ? latest.after : head;
    if (since) await attempt.claimChangesSince(since);
  }
  await attempt.end({ work: 'vouched' });
}

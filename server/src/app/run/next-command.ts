import { suggest } from '../../core/command-line';
import { type Tickable } from '../../core/failure';
import { gatePart } from '../../core/plan/gate-part';
import type { Step } from '../../core/plan/plan';
import { commandsIn } from '../../core/steps/reading';
import type { Evidence } from '../../host/progress-record';
import { runsOwnGate } from '../commit/commit';
import { gateRecord } from './gate-record';
import type { Judged } from '../project/judge';
import { reasonsForReview } from '../project/step-states';

export interface WayOn {
  advice: string;
  command: string;
  /** Set when the command is a tick. */
  tick?: Tickable;
}

/** What to do about a step that needs a person. A tick would skip any command that has not run, so those come first. */
export function wayOn(judged: Judged, step: Step, evidence?: Evidence): WayOn {
  const { path } = judged.task;
  const { number, reading, actions } = step;
  const ran = evidence?.commands.length ?? 0;
  const stoppedAtGate = reading.commits && runsOwnGate(judged, step) && ran === commandsIn(gatePart(step)).length;
  if (stoppedAtGate && gateRecord(judged.task)?.state === 'review')
    return {
      advice: 'Tick the gate once you have checked that.',
      command: suggest('tick', path, 'gate'),
      tick: 'gate',
    };
  const canCommit =
    actions.some(({ kind }) => kind === 'commit') && (stoppedAtGate || reasonsForReview(judged, step).length === 0);
  if (ran < commandsIn(step).length + Number(canCommit))
    return {
      advice: 'Once that is done, run the step: not all of its commands have run.',
      command: suggest('run', path, '--step', number, ...(reading.commits ? ['--commit'] : [])),
    };
  return { advice: 'Tick it once it is done.', command: suggest('tick', path, number), tick: number };
}

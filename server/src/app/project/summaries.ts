import { isClosed, stateOf } from '../../core/proof/plan-state';
import type { PlanState } from '../../core/proof/state';
import { tallyEdits, type EditTally } from './check';
import { refOf, type Judged } from './judge';
import type { PlanRef } from './select-plans';

/** How a plan stands, in few enough words to be remembered. */
export interface PlanSummary extends Pick<PlanState, 'state' | 'finished' | 'done' | 'total' | 'lastActive'> {
  finishedAs: Judged['task']['finishedAs'];
  isClosed: boolean;
  /** No open task comes before it in its folder. */
  isFirstOpen: boolean;
  /** A step of it is done, or a task of its folder has been run. */
  isBegun: boolean;
  edits: EditTally;
}

/** `judged` is absent where the summary was remembered. */
export type SummarisedPlan = PlanRef & PlanSummary & { judged?: Judged };

export function summarised(judged: Judged): SummarisedPlan {
  return { ...refOf(judged), ...summaryOf(judged), judged };
}

export function summaryOf(judged: Judged): PlanSummary {
  const { state, finished, done, total, lastActive } = stateOf(judged);
  return {
    state,
    finished,
    done,
    total,
    lastActive,
    finishedAs: judged.task.finishedAs,
    isClosed: isClosed(judged),
    isFirstOpen: judged.chain.find((one) => !isClosed(one)) === judged,
    isBegun: done > 0 || judged.chain.some((one) => stateOf(one).lastActive !== undefined),
    edits: tallyEdits(judged.edits),
  };
}

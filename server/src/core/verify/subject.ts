import type { JudgedTask } from '../edits/chain';
import type { Step } from '../plan/plan';
import type { Syntax } from '../syntax/syntax';
import type { Changes } from './changes';

/** A plan to verify, with all that the rules may ask about it. */
export interface Subject {
  judged: JudgedTask;
  /** The numbered tasks that follow it in its folder and have begun, so that they may have changed its work. */
  later: JudgedTask[];
  syntax: Syntax;
  /** The changes in which a step's work is sought. They reach further back for a step that was ticked long ago. */
  changesFor(step: Step | undefined): Changes;
}

/** Whether the plan says that a step is done. Without a step: that all of it is. */
export function claimsOf({ steps }: { steps: Step[] }): (step?: Step) => boolean {
  const required = steps.filter(({ box, mark }) => box && mark !== 'optional');
  const hasTick = steps.some(({ box }) => box?.ticked);
  const claimsAll = !hasTick || required.every(({ box }) => box!.ticked);
  return (step) => (hasTick && step?.box ? step.box.ticked : claimsAll && step?.mark === undefined);
}

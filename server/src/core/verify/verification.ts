import type { Finding } from '../diagnostics/finding';
import type { Landed } from '../landed/landed';
import type { Edit, Step } from '../plan/plan';

export type Work = 'found' | 'partial' | 'absent' | 'unknown';

export interface VerifiedEdit {
  edit: Edit;
  step?: Step;
  /** The file that holds its code, else the file that the plan means. */
  path: string | null;
  landed: Landed;
  /** What a reader should know beside the answer, such as "it stands in b.ts, not a.ts". */
  note?: string;
  /** It is exact, and was so at the base: context, perhaps, and no sign of work. */
  isOld?: boolean;
  /** It is not exact because a later block of the plan changes it. */
  isReplaced?: boolean;
  /** It is absent, but the file has gained its names, in other code. */
  isRewritten?: boolean;
  /** The lines of the file that answer to the block, from line `line`. Never the text of an ignored file. */
  actual?: { line: number; text: string };
}

export interface VerifiedStep {
  step: Step;
  /** Its box is ticked, or the plan has no tick at all. */
  claimed: boolean;
  work: Work;
  /** Why its work is absent or partial. */
  reason?: string;
  edits: VerifiedEdit[];
}

export interface VerifyFinding extends Finding {
  /** What the plan gives beside what the file has, for a diff. `line` is where `actual` starts, if it is anywhere. */
  comparison?: Comparison;
  /** The end of what a failed check printed. */
  output?: string;
}

export interface Comparison {
  path: string;
  planned: string;
  actual: string;
  line?: number;
}

/** What the files say about one plan. */
export interface Verification {
  edits: VerifiedEdit[];
  steps: VerifiedStep[];
  /** In the plan's order. Their spans are the plan's. */
  findings: VerifyFinding[];
}

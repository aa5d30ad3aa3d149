import type { Splice } from '../../text/span';

/**
 * What shows that a change was made: planstep's record of it, the place where it stands, or git's history.
 * A block with no before block shows by its code alone, as `landed`.
 */
export type Evidence = 'record' | 'place' | 'history' | 'landed';

/** A change as it is found in a file. */
export interface Trace {
  evidence: Evidence;
  /** Takes it back, where its place is certain. */
  undo?: Splice;
}

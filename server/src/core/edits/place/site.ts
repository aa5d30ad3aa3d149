import type { Directions } from '../../plan/plan';
import type { Item, Outline } from '../../syntax/outline';
import type { Syntax } from '../../syntax/syntax';
import type { Span, Splice } from '../../text/span';

export interface BlockToPlace {
  code: string;
  directions: Directions;
  path: string;
  syntax: Syntax;
}

/** A block of code and the file that it is for. */
export interface Site {
  block: Outline;
  file: Outline;
  path: string;
  directions: Directions;
  /** The block's comments that stand for code that is left out. */
  gaps: Span[];
}

/** One change that placing a block makes. */
export interface Move extends Splice {
  /** As in "adds `total` to `class Cart`". */
  says: string;
  /** It only adds members to a type, or imports, so the block may leave the others out. */
  onlyAddsMembers?: boolean;
}

/** Thrown by a rule that finds no one place for a block. `reason` completes "it cannot be placed:". */
export class NoPlace extends Error {
  constructor(
    readonly reason: string,
    /** Where in the file a person would best start. */
    readonly offset?: number,
    /**
     * `stale`: the file lacks what the plan says is in it. `there`: it has what the plan calls new. `partial`: the
     * block leaves code out.
     */
    readonly kind?: 'stale' | 'there' | 'partial',
  ) {
    super(reason);
  }
}

export const SKETCH = 'its words offer it as a sketch';
export const LEFT_OUT = 'a comment in it stands for code that is left out';
export const NO_PLACE_GIVEN = 'neither its words nor its syntax give it one place';

export const titleOf = ({ noun, name }: Item): string => (name === undefined ? `the ${noun}` : `\`${noun} ${name}\``);

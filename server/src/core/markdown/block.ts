import { RememberingText } from '../text/memo';
import type { Span } from '../text/span';
import type { Prose } from './prose';

interface Placed extends Span {
  /** Counted from 1. */
  line: number;
  /** How many list items hold the block. */
  depth: number;
}

export interface Paragraph extends Placed {
  kind: 'paragraph';
  /** Starts after the list marker and the box, as `start` does. */
  prose: Prose;
  opensItem: boolean;
  /** `inset` is the distance from the box's middle character to `start`. */
  box?: { ticked: boolean; inset: number };
}

export interface Heading extends Placed {
  kind: 'heading';
  level: number;
  prose: Prose;
}

/** What a fence holds. Equal fences share one, so that facts about it are worked out once. */
export class Listing extends RememberingText {
  readonly language: string;

  constructor(
    readonly info: string,
    /** Without the indentation of the list that holds it, and without a final line end. */
    readonly text: string,
  ) {
    super();
    this.language = /^[\w+#-]*(?![\w+#=-])/.exec(info)?.[0].toLowerCase() ?? '';
  }
}

export interface Fence extends Placed {
  kind: 'fence';
  listing: Listing;
  /** The opening run of backticks or tildes, at `start`; empty for an indented code block. */
  marker: string;
  /** What precedes each of its lines in the plan. */
  prefix: string;
  /** `nested` holds a fence as long as its own, so that markdown closes it early. */
  flaw?: 'unclosed' | 'nested';
}

export interface Rule extends Placed {
  kind: 'rule';
}

export type Block = Paragraph | Heading | Fence | Rule;

export type ProseBlock = Paragraph | Heading;

export const hasProse = (block: Block): block is ProseBlock => block.kind === 'paragraph' || block.kind === 'heading';

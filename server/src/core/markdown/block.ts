import type { Span } from '../text/span';
import type { Prose } from './prose';

interface Placed extends Span {
  /** Counted from 1. */
  line: number;
  /** How many list items hold the block. */
  depth: number;
  /** Whether a blockquote holds it. */
  quoted: boolean;
}

export interface Box {
  ticked: boolean;
  /** The one character between the brackets. */
  mark: string;
  /** Written `[ ]*`. */
  optional: boolean;
  /** The distance from the mark to its paragraph's `start`. */
  inset: number;
}

export interface Paragraph extends Placed {
  kind: 'paragraph';
  /** Starts after the list marker and the box, as `start` does. */
  prose: Prose;
  opensItem: boolean;
  box?: Box;
  /** For a table: the cells of each row, header first, as ranges of `prose.text`. */
  rows?: Span[][];
}

export interface Heading extends Placed {
  kind: 'heading';
  level: number;
  prose: Prose;
}

/** What a fence holds. */
export class Listing {
  readonly language: string;

  constructor(
    readonly info: string,
    /** Without the indentation of the list that holds it, and without a final line end. */
    readonly text: string,
  ) {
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

import { firstWhere } from '../text/bisect';
import type { Span } from '../text/span';
import { oneLine } from '../text/visible';

/** Stands for one code span in `Prose.text`. */
export const CODE = '§';

export interface Code {
  /** Its place in `Prose.text`. */
  index: number;
  text: string;
  /** Where it ends in `Prose.source`. */
  sourceEnd: number;
}

/** Words that are struck out. `index` is where they would stand in `Prose.text`. */
export interface Struck {
  index: number;
  text: string;
}

/**
 * What a reader sees of a paragraph or heading, made easy to match: markup, comments and struck-out words are gone,
 * white space is single, and each code span is one character. Every index maps back to the source.
 */
export class Prose {
  constructor(
    readonly source: string,
    readonly text: string,
    readonly codes: Code[],
    /** The ranges of `text` that are bold. */
    readonly strong: Span[],
    /** The indexes in `text` at which a line of the source ended. */
    readonly breaks: number[],
    readonly struck: Struck[],
    /** Pairs of an index in `text` and its offset in `source`, one wherever the two may fall out of step. */
    private readonly anchors: number[],
  ) {}

  codesIn(from: number, to: number): Code[] {
    const first = firstWhere(this.codes.length, (i) => this.codes[i]!.index >= from);
    return this.codes.slice(
      first,
      firstWhere(this.codes.length, (i) => this.codes[i]!.index >= to),
    );
  }

  /** The source that `text.slice(from, to)` came from. */
  span(from: number, to: number): Span {
    const start = this.offset(from);
    const last = this.offset(Math.max(from, to - 1));
    if (this.text[to - 1] !== CODE) return { start, end: Math.min(last + 1, this.source.length) };
    return { start, end: this.codes[firstWhere(this.codes.length, (i) => this.codes[i]!.index >= to - 1)]!.sourceEnd };
  }

  /** The author's own words for `text.slice(from, to)`, on one line. */
  quote(from = 0, to = this.text.length): string {
    const codes = this.codesIn(from, to);
    let next = 0;
    return oneLine(this.text.slice(from, to).replaceAll(CODE, () => `\`${codes[next++]?.text}\``));
  }

  /** The first index in `text` that comes from this source offset or a later one. */
  indexAt(offset: number): number {
    return firstWhere(this.text.length, (index) => this.offset(index) >= offset);
  }

  private offset(index: number): number {
    const pair = Math.max(0, firstWhere(this.anchors.length / 2, (i) => this.anchors[2 * i]! > index) - 1);
    return (this.anchors[2 * pair + 1] ?? 0) + index - (this.anchors[2 * pair] ?? 0);
  }
}

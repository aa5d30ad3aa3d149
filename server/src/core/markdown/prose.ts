import { firstWhere } from '../text/bisect';
import { letterPattern } from '../text/letters';
import { RememberingText } from '../text/memo';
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

// A line that starts with a label or a table bar is a line of its own; other line breaks are just wrapping.
const OWN_LINE = /[ \t]*(?:\||\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|(?:Run|Expect(?:ed)?(?: \w+)?|Files?|Branch|Note):)/iy;
const SPECIAL = /[`\\*_§¤·\t\n\u00a0\u202f‘’]| {2,}/g;
const WORD = letterPattern(String.raw`[\p{L}\p{N}]`);
const isWord = (character = ''): boolean => WORD(character).test(character);

/**
 * A paragraph or heading made easy to match: emphasis is gone, white space is single, and each code span is one
 * character. Every index maps back to the source.
 */
export class Prose extends RememberingText {
  readonly text: string;
  readonly codes: Code[];
  /** Pairs of an index in `text` and its offset in `source`, one wherever the two fall out of step. */
  private readonly anchors: number[];

  constructor(readonly source: string) {
    super();
    const parts: string[] = [];
    const codes: Code[] = [];
    const anchors: number[] = [];
    let length = 0;
    let afterSpace = true;
    const add = (text: string, offset: number): void => {
      const skipped = afterSpace && text.startsWith(' ') ? 1 : 0;
      if (text.length === skipped) return;
      anchors.push(length, offset + skipped);
      parts.push(skipped ? text.slice(1) : text);
      length += text.length - skipped;
      afterSpace = text.endsWith(' ') || text === '\n';
    };
    const unclosedRuns = new Set<number>();
    let from = 0;
    SPECIAL.lastIndex = 0;
    for (let match; (match = SPECIAL.exec(source));) {
      add(source.slice(from, match.index), from);
      const { text, end, code } = readSpecial(source, match.index, match[0], unclosedRuns);
      if (code !== undefined) codes.push({ index: length, text: code, sourceEnd: end });
      add(text, match.index);
      SPECIAL.lastIndex = from = end;
    }
    add(source.slice(from), from);
    this.text = parts.join('').trimEnd();
    // An array that grew has room to spare, which adds up over the paragraphs of a long plan.
    this.codes = codes.slice();
    this.anchors = anchors.slice();
  }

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

interface Special {
  text: string;
  end: number;
  code?: string;
}

function readSpecial(source: string, at: number, found: string, unclosedRuns: Set<number>): Special {
  const end = at + found.length;
  switch (found) {
    case '`':
      return readCodeSpan(source, at, unclosedRuns);
    case '\\':
      return /[`*_[\]<>|#]/.test(source[end] ?? '') ? { text: source[end]!, end: end + 1 } : { text: found, end };
    case '*':
      return { text: '', end };
    case '_': {
      const runEnd = endOfRun(source, at);
      const insideName = isWord(source[runEnd]) && (isWord(source[at - 1]) || source[at - 1] === '/');
      return {
        text: insideName || source[runEnd] === '.' ? source.slice(at, runEnd) : '',
        end: runEnd,
      };
    }
    case '\n':
      OWN_LINE.lastIndex = end;
      return { text: OWN_LINE.test(source) ? '\n' : ' ', end };
    case '‘':
    case '’':
      return { text: "'", end };
    default:
      return { text: ' ', end };
  }
}

function endOfRun(source: string, at: number): number {
  let end = at;
  while (source[end] === source[at]) end++;
  return end;
}

function readCodeSpan(source: string, at: number, unclosedRuns: Set<number>): Special {
  const open = endOfRun(source, at);
  const length = open - at;
  for (let close = unclosedRuns.has(length) ? -1 : source.indexOf('`', open); close >= 0;) {
    const end = endOfRun(source, close);
    if (end - close === length) {
      const text = source.slice(open, close).replace(/\n[^\S\n]*/g, ' ');
      const padded = text.startsWith(' ') && text.endsWith(' ') && text.trim() !== '';
      return { text: CODE, end, code: (padded ? text.slice(1, -1) : text).replaceAll('\u00a0', ' ') };
    }
    close = source.indexOf('`', end);
  }
  unclosedRuns.add(length);
  return { text: "'", end: open };
}

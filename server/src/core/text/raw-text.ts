import { lineEnd } from './lines';
import { shift, type Span, type Splice } from './span';

const LINE_END = /\r?\n/g;

interface Page {
  raw: string;
  /** With each line end counted as one. */
  length: number;
}

/**
 * A text that still has its own line ends, changed by the offsets of its normalised form. It is kept in pages of whole
 * lines, so that a change reads and copies only those around it.
 */
export class RawText {
  private readonly pageSize: number;
  private readonly pages: Page[];

  constructor(raw: string) {
    this.pageSize = Math.ceil(Math.sqrt(raw.length)) + 1;
    this.pages = this.paged(raw);
  }

  toString(): string {
    return joined(this.pages);
  }

  lineEndsIn(span: Span): string[] {
    const { raw, start, end } = this.around(span);
    return raw.slice(start, end).match(LINE_END) ?? [];
  }

  /** New lines end as those that they replace, or else as their neighbours do. */
  splice(change: Splice): void {
    const { raw, start, end, first, count } = this.around(change);
    const replaced = change.lineEnds ?? raw.slice(start, end).match(LINE_END) ?? [];
    const fallback = replaced.at(-1) ?? nearestLineEnd(raw, start);
    let index = 0;
    const text = change.text.replaceAll('\n', () => replaced[index++] ?? fallback);
    this.pages.splice(first, count, ...this.paged(raw.slice(0, start) + text + raw.slice(end)));
  }

  /** The pages that hold a span, and where it lies in them. The page above is one, for a last line with no end. */
  private around(span: Span): Span & { raw: string; first: number; count: number } {
    const { pages } = this;
    let [first, offset] = [0, 0];
    while (first + 2 < pages.length && offset + pages[first]!.length + pages[first + 1]!.length <= span.start)
      offset += pages[first++]!.length;
    let count = 0;
    for (let reach = offset; reach <= span.end && first + count < pages.length; count++)
      reach += pages[first + count]!.length;
    const raw = joined(pages.slice(first, first + count));
    const { start, end } = shift(span, -offset);
    return { raw, start: rawOffset(raw, start), end: rawOffset(raw, end), first, count };
  }

  private paged(raw: string): Page[] {
    const size = Math.max(this.pageSize, Math.ceil(Math.sqrt(raw.length)));
    const pages: Page[] = [];
    for (let start = 0, end; start < raw.length; start = end) {
      end = raw.length - start < 2 * size ? raw.length : lineEnd(raw, start + size) + 1;
      pages.push(pageOf(raw.slice(start, end)));
    }
    return pages;
  }
}

const joined = (pages: Page[]): string => pages.map(({ raw }) => raw).join('');

function pageOf(raw: string): Page {
  let { length } = raw;
  for (let at = raw.indexOf('\r\n'); at >= 0; at = raw.indexOf('\r\n', at + 2)) length--;
  return { raw, length };
}

function rawOffset(raw: string, offset: number): number {
  let mapped = offset;
  for (let at = raw.indexOf('\r\n'); at >= 0 && at < mapped; at = raw.indexOf('\r\n', at + 2)) mapped++;
  return mapped;
}

function nearestLineEnd(raw: string, offset: number): string {
  const next = raw.indexOf('\n', offset);
  return raw[(next < 0 ? raw.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

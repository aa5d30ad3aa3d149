import { firstWhere } from './bisect';
import { GRAM, GramIndex, MOST_PAGES } from './gram-index';
import { lineEnd } from './lines';
import type { Searchable } from './searchable';
import type { Splice } from './span';

/** The line of a sought text that the fewest pages may hold, and its offset in that text. */
interface Key {
  line: string;
  offset: number;
  pages: number[];
}

/**
 * A text that is searched and changed many times. It is kept in pages of whole lines, so that a change copies only
 * the pages that it touches, and a search reads only those that the index names. Like a string, it never changes.
 */
export class IndexedText implements Searchable {
  private whole?: string;
  /** Counting matches asks for the same text again and again. */
  private sought?: { part: string; key: Key };

  private constructor(
    private readonly pages: string[],
    /** Where each page starts, and last where the text ends. */
    private readonly starts: number[],
    private readonly index: GramIndex,
  ) {}

  static of(text: string): IndexedText {
    const size = Math.floor(text.length / MOST_PAGES) + 1;
    const starts = [0];
    do starts.push(Math.min(lineEnd(text, starts.at(-1)! + size - 1) + 1, text.length));
    while (starts.at(-1)! < text.length);
    const pages = starts.slice(1).map((end, page) => text.slice(starts[page], end));
    const index = new GramIndex();
    pages.forEach((content, page) => index.add(page, content));
    return new IndexedText(pages, starts, index);
  }

  get length(): number {
    return this.starts.at(-1)!;
  }

  charCodeAt(at: number): number {
    const page = this.pageAt(at);
    return this.pages[page]!.charCodeAt(at - this.starts[page]!);
  }

  slice(start = 0, end = this.length): string {
    if (start === 0 && end >= this.length) return (this.whole ??= this.pages.join(''));
    let text = '';
    for (let page = this.pageAt(start); page < this.pages.length && this.starts[page]! < end; page++)
      text += this.pages[page]!.slice(Math.max(0, start - this.starts[page]!), end - this.starts[page]!);
    return text;
  }

  indexOf(part: string, from = 0): number {
    if (part === '') return Math.min(from, this.length);
    if (this.sought?.part !== part) this.sought = { part, key: this.keyOf(part) };
    const { line, offset, pages } = this.sought.key;
    for (const page of pages) {
      if (page >= this.pages.length) break;
      if (this.starts[page + 1]! <= from + offset) continue;
      // A match whose key line is on this page may reach into the pages on either side.
      const start = Math.max(from, this.starts[page]! - offset);
      const found = this.slice(start, this.starts[page + 1]! + part.length - offset - line.length).indexOf(part);
      if (found >= 0) return start + found;
    }
    return -1;
  }

  lastIndexOf(lineEnd: '\n', from: number): number {
    const page = this.pageAt(from);
    const start = this.starts[page]!;
    return start + this.pages[page]!.lastIndexOf(lineEnd, from - start);
  }

  spliced({ start, end, text }: Splice): IndexedText {
    const [first, last] = [this.pageAt(start), this.pageAt(end)];
    const head = this.pages[first]!.slice(0, start - this.starts[first]!);
    const tail = this.pages[last]!.slice(end - this.starts[last]!);
    this.index.add(first, head.slice(-GRAM) + text + (first === last ? tail.slice(0, GRAM) : tail));

    const pages = this.pages.with(first, head + text + tail).fill('', first + 1, last + 1);
    const starts = this.starts.slice();
    for (let page = first; page < pages.length; page++) starts[page + 1] = starts[page]! + pages[page]!.length;
    return new IndexedText(pages, starts, this.index);
  }

  private keyOf(part: string): Key {
    let best: Key | undefined;
    for (let offset = 0; offset < part.length && (!best || best.pages.length > 1);) {
      const line = part.slice(offset, lineEnd(part, offset) + 1);
      const pages = this.index.pagesWith(line);
      if (!best || pages.length < best.pages.length) best = { line, offset, pages };
      offset += line.length;
    }
    return best!;
  }

  /** The page that holds an offset. The end of the text belongs to the last page that is not empty. */
  private pageAt(offset: number): number {
    const at = Math.min(offset, this.length - 1);
    return firstWhere(this.pages.length - 1, (page) => this.starts[page + 1]! > at);
  }
}

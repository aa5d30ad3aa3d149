import type { Searchable } from '../text/searchable';
import type { Span } from '../text/span';
import { walkerIn } from '../text/walker';
import type { Exclusions } from './nearest';

const LONGEST_LINE = 2000;

/** What undoing edits has put back into a file's text. */
export class Restored implements Exclusions {
  private readonly lines = new Set<string>();
  /** The blocks of one file share many words. */
  private readonly absent = new Map<string, boolean>();

  constructor(private readonly file: Searchable) {}

  add(text: Searchable, { start, end }: Span): void {
    const walk = walkerIn(text, end - start + LONGEST_LINE);
    for (const line of text.slice(walk.up(start, 0), walk.down(end, 1)).split('\n')) this.lines.add(line.trim());
  }

  hasEvery(probe: string): boolean {
    if (this.lines.size === 0) return false;
    if (!this.absent.has(probe)) this.absent.set(probe, this.file.indexOf(probe) < 0);
    return this.absent.get(probe)!;
  }

  has(passage: string): boolean {
    return passage.split('\n').every((line) => this.lines.has(line.trim()));
  }
}

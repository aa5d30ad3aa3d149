/** How many characters are hashed together. */
export const GRAM = 4;
export const MOST_PAGES = 512;

const WORDS = MOST_PAGES / 32;
const HASH_BITS = 15;

/**
 * Says which pages of a text may hold a line. For each hash of a gram it keeps one bit a page, set once that page has
 * held such a gram. Bits are never cleared, so one index serves every version of the text.
 */
export class GramIndex {
  private readonly bits = new Int32Array(WORDS << HASH_BITS);

  add(page: number, text: string): void {
    for (let at = 0; at + GRAM <= text.length; at++) this.bits[rowOf(text, at) + (page >> 5)]! |= 1 << (page & 31);
  }

  /** In order. A line that is shorter than a gram may be anywhere. */
  pagesWith(line: string): number[] {
    const rows: number[] = [];
    for (let at = 0; at + GRAM <= line.length; at++) rows.push(rowOf(line, at));
    const pages: number[] = [];
    for (let word = 0; word < WORDS; word++) {
      let shared = -1;
      for (let row = 0; row < rows.length && shared !== 0; row++) shared &= this.bits[rows[row]! + word]!;
      for (let page = word * 32; shared !== 0; page++, shared >>>= 1) if (shared & 1) pages.push(page);
    }
    return pages;
  }
}

function rowOf(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + GRAM; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
  return (hash >>> (32 - HASH_BITS)) * WORDS;
}

/** What searching needs of a text. A string has it all, and so has an `IndexedText`. Offsets are never negative. */
export interface Searchable {
  readonly length: number;
  charCodeAt(at: number): number;
  indexOf(part: string, from?: number): number;
  lastIndexOf(lineEnd: '\n', from: number): number;
  slice(start?: number, end?: number): string;
}

import type { Searchable } from './searchable';

export const lineStart = (text: Searchable, offset: number): number =>
  offset <= 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

export function lineEnd(text: Searchable, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export const countLines = (text: string): number => countLineEnds(text) + (text === '' || text.endsWith('\n') ? 0 : 1);

export const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

/** Turns offsets into lines and columns, both counted from 0, and back. */
export class LineIndex {
  private readonly starts: Uint32Array;

  constructor(private readonly text: string) {
    const starts = (this.starts = new Uint32Array(countLineEnds(text) + 1));
    for (let line = 1; line < starts.length; line++) starts[line] = text.indexOf('\n', starts[line - 1]) + 1;
  }

  position(offset: number): { line: number; character: number } {
    let low = 0;
    for (let high = this.starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: offset - this.starts[low]! };
  }

  offset({ line, character }: { line: number; character: number }): number {
    return Math.min((this.starts[line] ?? this.text.length) + character, this.text.length);
  }

  /** The line number that people see, counted from 1. */
  lineNumber(offset: number): number {
    return this.position(offset).line + 1;
  }
}

const PIECE = 32_768;

export function normalise(raw: string): string {
  const text = raw.startsWith('\uFEFF') ? raw.slice(1) : raw;
  if (!text.includes('\r')) return text;
  // In one go, millions of line ends would take many times the text's own memory.
  const pieces: string[] = [];
  for (let at = 0, end; at < text.length; at = end) {
    end = lineEnd(text, at + PIECE) + 1;
    pieces.push(text.slice(at, end).split('\r\n').join('\n'));
  }
  return pieces.join('');
}

export const mixesLineEnds = (raw: string): boolean => raw.includes('\r\n') && /(?<!\r)\n/.test(raw);

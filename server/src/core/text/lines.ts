import { firstWhere } from './bisect';

export const lineStart = (text: string, offset: number): number =>
  offset <= 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

export function lineEnd(text: string, offset: number): number {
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

/** Turns offsets into lines and columns, both counted from 0, and back. It reads only as far as it is asked about. */
export class LineIndex {
  private starts = new Uint32Array(1024);
  private count = 1;
  private isWhole = false;

  constructor(private readonly text: string) {}

  position(offset: number): { line: number; character: number } {
    this.readPast(offset, 0);
    const line = Math.max(0, firstWhere(this.count, (at) => this.starts[at]! > offset) - 1);
    return { line, character: offset - this.starts[line]! };
  }

  offset({ line, character }: { line: number; character: number }): number {
    this.readPast(0, line);
    return Math.min((line < this.count ? this.starts[line]! : this.text.length) + character, this.text.length);
  }

  /** The line number that people see, counted from 1. */
  lineNumber(offset: number): number {
    return this.position(offset).line + 1;
  }

  private readPast(offset: number, line: number): void {
    for (let start = this.starts[this.count - 1]!; !this.isWhole && (start < offset || this.count <= line);) {
      start = this.text.indexOf('\n', start) + 1;
      if (start === 0) this.isWhole = true;
      else this.add(start);
    }
  }

  private add(start: number): void {
    if (this.count === this.starts.length) {
      const roomier = new Uint32Array(2 * this.count);
      roomier.set(this.starts);
      this.starts = roomier;
    }
    this.starts[this.count++] = start;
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

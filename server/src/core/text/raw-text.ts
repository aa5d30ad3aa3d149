import { splice, type Span, type Splice } from './span';

// A raw text still has its own line ends. These take the offsets of its normalised form.

const LINE_END = /\r?\n/g;

export function lineEndsIn(raw: string, { start, end }: Span): string[] {
  return raw.slice(rawOffset(raw, start), rawOffset(raw, end)).match(LINE_END) ?? [];
}

/** New lines end as those that they replace, or else as their neighbours do. */
export function spliceRaw(raw: string, change: Splice): string {
  const [start, end] = [rawOffset(raw, change.start), rawOffset(raw, change.end)];
  const replaced = change.lineEnds ?? raw.slice(start, end).match(LINE_END) ?? [];
  const fallback = replaced.at(-1) ?? nearestLineEnd(raw, start);
  let index = 0;
  return splice(raw, { start, end, text: change.text.replaceAll('\n', () => replaced[index++] ?? fallback) });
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

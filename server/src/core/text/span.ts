/** Offsets into text that has LF line ends and no byte order mark. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces a span with new text. */
export interface Splice extends Span {
  text: string;
  /** What each line end in `text` is written as. By default, those that it replaces. */
  lineEnds?: string[];
}

export const shift = (span: Span, by: number): Span => ({ start: span.start + by, end: span.end + by });

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const splice = (text: string, change: Splice): string =>
  text.slice(0, change.start) + change.text + text.slice(change.end);

/** Makes changes that do not overlap, all given against the same text, in one pass. Ties keep their order. */
export function spliceAll(text: string, changes: Splice[]): string {
  let result = '';
  let at = 0;
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, change.start) + change.text;
    at = change.end;
  }
  return result + text.slice(at);
}

/** Orders changes to one text so that each leaves the offsets of the next intact. */
export const lastFirst = (changes: Splice[]): Splice[] => changes.toSorted((a, b) => b.start - a.start);

const STRIDE = 1024;

/** The smallest single splice that turns one text into the other. */
export function difference(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);
  // Comparing strings is far quicker than comparing their characters, so long texts go by strides first.
  const isAlike = (start: number, end?: number): boolean => from.slice(start, end) === to.slice(start, end);
  let head = 0;
  while (head + STRIDE <= shorter && isAlike(head, head + STRIDE)) head += STRIDE;
  while (head < shorter && from.charCodeAt(head) === to.charCodeAt(head)) head++;
  let tail = 0;
  while (tail + STRIDE <= shorter - head && isAlike(-tail - STRIDE, -tail || undefined)) tail += STRIDE;
  while (tail < shorter - head && from.charCodeAt(from.length - 1 - tail) === to.charCodeAt(to.length - 1 - tail))
    tail++;
  if (head > 0 && isHighSurrogate(from.charCodeAt(head - 1))) head--;
  if (tail > 0 && isHighSurrogate(from.charCodeAt(from.length - 1 - tail))) tail--;
  return { start: head, end: from.length - tail, text: to.slice(head, to.length - tail) };
}

const isHighSurrogate = (code: number): boolean => code >= 0xd800 && code <= 0xdbff;

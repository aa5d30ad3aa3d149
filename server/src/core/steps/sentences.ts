import { CODE, type Prose } from '../markdown/prose';
import type { Span } from '../text/span';

export const QUOTATION = new RegExp(`["“][^"“”${CODE}]{1,300}["”]`, 'g');

const END = /(?<!\be\.g|\bi\.e|\bvs|\betc|^\d{1,3})[.!?](?=\s|$)|[。！？]/;
const LABEL = / (?=(?:Run|Expected(?: \w+)?|Note|Why):)/;
const BOUNDARY = new RegExp(`[()\\n]|${END.source}|${LABEL.source}`, 'g');

/** The sentences of `prose.text` from `start` on, as ranges without their closing full stop. */
export function sentencesOf(prose: Prose, start = 0): Span[] {
  const text = prose.text.slice(start).replace(QUOTATION, (quotation) => 'x'.repeat(quotation.length));
  const sentences: Span[] = [];
  let from = 0;
  const cut = (to: number, next: number): void => {
    const words = text.slice(from, to);
    const first = words.search(/[^\s.]/);
    if (first >= 0) sentences.push({ start: start + from + first, end: start + from + words.trimEnd().length });
    from = next;
  };
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(BOUNDARY)) {
    if (mark === '\n') depth = 0;
    else if (mark === '(') depth++;
    else if (mark === ')') depth = Math.max(0, depth - 1);
    if (depth > 0) continue;
    if (mark !== ')') cut(index, index + 1);
    else if (text[index - 1] === '.') cut(index + 1, index + 1);
  }
  cut(text.length, text.length);
  return sentences;
}

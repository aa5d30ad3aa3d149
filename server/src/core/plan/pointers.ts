import type { Span } from '../text/span';
import type { Plan } from './plan';

/** A `file.md#anchor` in a plan. */
export interface Pointer {
  file: string;
  anchor: string;
  /** The anchor as a heading's slug would have it. Nothing for one that is a placeholder or is computed. */
  slug?: string;
  span: Span;
}

const POINTER = /^([\w.:/@-]{1,300}\.md)#([^\s`'")\]|,;]*)/;

/** Those to other sites and those in before blocks are left out. */
export function pointersIn({ text, edits }: Plan): Pointer[] {
  return [...text.matchAll(/\.md#/g)].flatMap(({ index }) => {
    const start = index - /[\w.:/@-]*$/.exec(text.slice(Math.max(0, index - 300), index))![0].length;
    const [, file, written] = POINTER.exec(text.slice(start, index + 1000)) ?? [];
    const isOldText = edits.some(({ before, first }) => before !== '' && first.start < index && index < first.end);
    if (file === undefined || file.includes(':') || isOldText) return [];
    const anchor = written!.replace(/[.:!?*]+$/, '');
    const slug = decoded(anchor).toLowerCase();
    const span = { start, end: start + file.length + 1 + anchor.length };
    return { file, anchor, slug: /^$|[<{$%*…]/.test(slug) ? undefined : slug, span };
  });
}

/** An anchor may be percent-encoded. One that does not decode, such as `%s`, is a placeholder and stays as it is. */
function decoded(anchor: string): string {
  try {
    return decodeURIComponent(anchor);
  } catch {
    return anchor;
  }
}

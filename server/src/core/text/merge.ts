import { diffArrays } from 'diff';

/** Lines of the base, from `start` up to `end`, and the text that takes their place. */
interface Hunk {
  start: number;
  end: number;
  text: string;
}

const MOST_EDITS = 20_000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function hunksOf(base: string[], text: string): Hunk[] | undefined {
  const parts = diffArrays(base, linesOf(text), { maxEditLength: MOST_EDITS });
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts ?? []) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    if (hunks.at(-1)?.end !== start) hunks.push({ start, end: start, text: '' });
    const hunk = hunks.at(-1)!;
    hunk.end = at;
    if (added) hunk.text += value.join('');
  }
  return parts && hunks;
}

/** Both sides' changes to a text, line by line. Undefined when they change the same lines, or add at the same place. */
export function mergeLines(base: string, ours: string, theirs: string): string | undefined {
  const lines = linesOf(base);
  const [some, others] = [hunksOf(lines, ours), hunksOf(lines, theirs)];
  if (!some || !others) return undefined;
  let merged = '';
  let last: Hunk | undefined;
  for (const hunk of [...some, ...others].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (last?.start === hunk.start && last.end === hunk.end) {
      if (last.text === hunk.text) continue;
      return undefined;
    }
    if (last && hunk.start < last.end) return undefined;
    merged += lines.slice(last?.end ?? 0, hunk.start).join('');
    // One side has left the last line without its line break, and the other adds to it.
    if (hunk.text !== '' && merged !== '' && !merged.endsWith('\n')) return undefined;
    merged += hunk.text;
    last = hunk;
  }
  return merged + lines.slice(last?.end ?? 0).join('');
}

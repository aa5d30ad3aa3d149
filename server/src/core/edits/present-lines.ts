import { LineIndex } from '../text/lines';
import { lineChanges } from './line-changes';
import { placesOf } from './locate';
import type { JudgedEdit } from './simulate';

export interface PresentLine {
  line: number;
  /** Pending work has yet to write it, so `line` is where it will go. */
  isPending: boolean;
}

/** Gives, for an offset in a text that pending edits have changed, its line in the file as it is now. */
export function presentLines(text: string, presentText = text): (offset: number) => PresentLine {
  const index = new LineIndex(text);
  const changes = text === presentText ? [] : lineChanges(text.split('\n'), presentText.split('\n'));
  return (offset) => {
    const at = index.position(offset).line;
    let line = at + 1;
    for (const { from, to, lines } of changes) {
      if (to <= at) line += lines.length - (to - from);
      else if (from <= at) return { line: line - (at - from), isPending: true };
    }
    return { line, isPending: false };
  };
}

/** Where a repeated block stands, by the file's present lines. A line hint puts the nearest first, and settles nothing. */
export function matchLines({
  edit,
  text = '',
  presentText,
  mention,
}: JudgedEdit): (PresentLine & { offset: number })[] {
  const lineAt = presentLines(text, presentText);
  const matches = placesOf(edit, text).map(({ start }) => ({ offset: start, ...lineAt(start) }));
  const hint = mention?.lineHint;
  return hint === undefined ? matches : matches.sort((a, b) => Math.abs(a.line - hint) - Math.abs(b.line - hint));
}

import { diffArrays } from 'diff';

/** Lines `from` to `to` (exclusive) of the old text become `lines`. */
export interface LineChange {
  from: number;
  to: number;
  lines: string[];
}

// Unlike texts take very long to diff; past this they count as one change.
const MOST_EDITS = 2000;

export function lineChanges(old: string[], next: string[]): LineChange[] {
  const parts = diffArrays(old, next, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ from: 0, to: old.length, lines: next }];
  const changes: LineChange[] = [];
  let at = 0;
  let open: LineChange | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) changes.push((open = { from: at, to: at, lines: [] }));
    if (added) open!.lines = open!.lines.concat(value);
    else at += value.length;
    if (open) open.to = at;
  }
  return changes;
}

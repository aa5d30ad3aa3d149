import { endsWithPath } from '../../text/paths';
import type { Kind } from '../kind';
import { ownLines } from '../output';
import { differs, heldIf, unknown } from '../verdict';

/** A file's row of `git diff --numstat` has these numbers. */
export interface LineChanges {
  kind: 'line-changes';
  path: string;
  added: number;
  removed: number;
}

export const lineChanges: Kind<LineChanges> = {
  describe: ({ path, added, removed }) => `${path} has ${added} added, ${removed} removed`,
  judge({ path, added, removed }, { seen }) {
    if (!seen.some(({ command }) => command.includes('--numstat'))) return unknown('only --numstat gives both numbers');
    const rows = seen.flatMap(ownLines).map((line) => line.split('\t'));
    const [row, other] = rows.filter(([, , file = '']) => endsWithPath(file, path));
    if (!row) return differs('it has no row');
    if (other) return unknown('several rows have that name');
    return heldIf(row[0] === String(added) && row[1] === String(removed), `${row[0]} added, ${row[1]} removed`);
  },
};

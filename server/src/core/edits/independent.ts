import type { Change } from '../plan/plan';
import { blockFinder } from './block-finder';
import { matchesOf, splitsWord } from './locate';

/**
 * The text after replacements that are all ready and have no bearing on each other, found without a search and a
 * copy for each. Anything less plain gives nothing, and is left to be judged one edit at a time.
 */
export function applyIndependent(text: string, changes: Change[]): string | undefined {
  if (changes.some(({ kind, before, after }) => kind !== 'replace' || before === '' || after === '')) return undefined;
  const befores = changes.map(({ before }) => before);
  const find = blockFinder(befores, text);
  const starts = new Map<number, number>();
  const noneRepeats = find(text, (index, start) => !starts.has(index) && starts.set(index, start).size > 0);
  if (!noneRepeats || starts.size < changes.length) return undefined;

  // The text between matches and the matches themselves, in turn.
  const pieces: string[] = [];
  const pieceOf: number[] = [];
  let end = 0;
  for (const [index, start] of [...starts].sort(([, a], [, b]) => a - b)) {
    const gap = text.slice(end, start);
    // Neighbours any closer could change where a word ends.
    if (pieces.length > 0 && gap.length < 2 && gap !== '\n') return undefined;
    end = start + befores[index]!.length;
    if (splitsWord(text, { start, end }) || mayBeMade(changes[index]!, text, start)) return undefined;
    pieceOf[index] = pieces.push(gap, befores[index]!) - 1;
  }
  pieces.push(text.slice(end));

  const reach = befores.reduce((most, before) => Math.max(most, before.length), 0);
  const bringsNoMatch = ({ after }: Change, index: number): boolean => {
    const piece = pieceOf[index]!;
    pieces[piece] = after;
    const [left, right] = surroundings(pieces, piece, reach);
    return find(
      left + after + right,
      (other, start) =>
        other <= index || start >= left.length + after.length || start + befores[other]!.length <= left.length,
    );
  };
  return changes.every(bringsNoMatch) ? pieces.join('') : undefined;
}

const mayBeMade = ({ before, after }: Change, text: string, start: number): boolean =>
  matchesOf(after, before).some((offset) => text.startsWith(after, start - offset));

function surroundings(pieces: string[], piece: number, reach: number): [left: string, right: string] {
  let [left, right] = ['', ''];
  for (let at = piece - 1; at >= 0 && left.length < reach; at--) left = pieces[at]!.slice(left.length - reach) + left;
  for (let at = piece + 1; at < pieces.length && right.length < reach; at++)
    right += pieces[at]!.slice(0, reach - right.length);
  return [left, right];
}

import type { Fence } from '../../markdown/block';
import type { Edit, Plan } from '../../plan/plan';
import { rewriteFence } from '../../plan/writing';
import type { Splice } from '../../text/span';
import { lineChanges } from '../line-changes';
import type { Pair } from '../widen';

const MARKER = /^(?:={5,9}|[<>+-]{5,9} (?:SEARCH|REPLACE))\s*$/m;

/** The changes to a plan that make an edit say a new pair, in the form that it has where that can say it. */
export function rewriteEdit(edit: Edit, pair: Pair, plan: Plan): Splice[] | undefined {
  const { first, second } = edit;
  if (first !== second) return rewriteTwoFences(edit, pair);
  if (first.listing.text === edit.before && pair.after === '') return [rewriteFence(first, pair.before)];

  const lines = first.listing.text.split('\n');
  const at = edit.line - first.line - 1;
  const withLines = (from: number, to: number, next: string[]): Splice[] => [
    rewriteFence(first, lines.toSpliced(from, to - from, ...next).join('\n')),
  ];
  if (edit.afterLine === edit.line) {
    const isHeader = (index: number): boolean =>
      /^(?:@@|diff -)/.test(lines[index]!) ||
      (lines[index]!.startsWith('--- ') && !!lines[index + 1]?.startsWith('+++ '));
    const end = lines.findIndex((_, index) => index >= at && isHeader(index));
    const header = lines[at - 1]?.startsWith('@@') ? [withCounts(lines[at - 1]!, pair)] : [];
    return withLines(at - header.length, end < 0 ? lines.length : end, [...header, ...hunkOf(pair)]);
  }
  if (MARKER.test(`${pair.before}\n${pair.after}`)) return undefined;
  const parts = [pair.before, '=======', ...linesIn(pair.after)];
  if (lines[at]?.includes(' SEARCH')) {
    const end = lines.findIndex((line, index) => index > at && / REPLACE\s*$/.test(line) && MARKER.test(line));
    return withLines(at + 1, end, parts);
  }
  // Whatever else it was, it can be said as a SEARCH/REPLACE block, if it has its fence to itself.
  if (plan.edits.some((other) => other !== edit && other.first === first)) return undefined;
  const named = edit.clues[0]?.paths[0];
  const path = named?.start === first.start ? [named.path] : [];
  return [rewriteFence(withInfo(first, 'text'), [...path, '<<<<<<< SEARCH', ...parts, '>>>>>>> REPLACE'].join('\n'))];
}

const linesIn = (block: string): string[] => (block === '' ? [] : block.split('\n'));

const withInfo = (fence: Fence, info: string): Fence => ({ ...fence, listing: { ...fence.listing, info } });

function rewriteTwoFences({ kind, first, second, side, before }: Edit, pair: Pair): Splice[] {
  if (kind !== 'insert') return [rewriteFence(first, pair.before), rewriteFence(second, pair.after)];
  const [anchor, added] = first.listing.text === before ? [first, second] : [second, first];
  if (side === 'before' ? pair.after.endsWith(`\n${pair.before}`) : pair.after.startsWith(`${pair.before}\n`)) {
    const lines =
      side === 'before' ? pair.after.slice(0, -pair.before.length - 1) : pair.after.slice(pair.before.length + 1);
    return [rewriteFence(anchor, pair.before), rewriteFence(added, lines)];
  }
  const marked = (fence: Fence, role: string): Fence => withInfo(fence, `${fence.listing.info || 'text'} ${role}`);
  return [rewriteFence(marked(first, 'before'), pair.before), rewriteFence(marked(second, 'after'), pair.after)];
}

function hunkOf({ before, after }: Pair): string[] {
  const old = linesIn(before);
  const hunk = old.map((line) => ` ${line}`);
  for (const { from, to, lines } of lineChanges(old, linesIn(after)).reverse())
    hunk.splice(from, to - from, ...old.slice(from, to).map((line) => `-${line}`), ...lines.map((line) => `+${line}`));
  return hunk;
}

const withCounts = (header: string, { before, after }: Pair): string =>
  header.replace(/^@@ (-\d+)(?:,\d+)? (\+\d+)(?:,\d+)?/, `@@ $1,${linesIn(before).length} $2,${linesIn(after).length}`);

import type { Change } from '../plan/plan';
import { indentOf } from '../text/lines';
import { walkerIn } from '../text/walker';
import { matchesOf } from './matches';

const MOST_CANDIDATES = 10_000;
const DEEPEST_INDENT = 500;

/** The same change at the file's indentation, if exactly one place matches but for that. */
export function reindented(change: Change, text: string): Change | undefined {
  if (!['replace', 'delete', 'insert'].includes(change.kind) || change.inlineAnchor) return undefined;
  const lines = change.before.split('\n');
  const bare = lines.map((line) => line.trimStart());
  const probe = bare.reduce((longest, line) => (line.length > longest.length ? line : longest));
  const hits = matchesOf(text, probe, MOST_CANDIDATES);
  const walk = walkerIn(text, change.before.length + lines.length * DEEPEST_INDENT);
  const places = [...new Set(hits.map((hit) => walk.up(hit, bare.indexOf(probe))))]
    .map((start) => text.slice(start, walk.down(start, lines.length)).split('\n'))
    .filter((found) => found.length === bare.length && found.every((line, at) => line.trimStart() === bare[at]));
  const [found] = places;
  if (!found || places.length > 1 || hits.length === MOST_CANDIDATES) return undefined;

  const pairs = lines.flatMap((line, at): [string, string][] =>
    bare[at] === '' ? [] : [[indentOf(line), indentOf(found[at]!)]],
  );
  const shift = [sameShift, sameScale]
    .map((guess) => guess(pairs))
    .find((map) => map && pairs.every(([from, to]) => map(from) === to));
  const after = change.after.split('\n').map((line) => {
    const indent = line.trim() === '' ? indentOf(line) : shift?.(indentOf(line));
    return indent === undefined ? undefined : indent + line.trimStart();
  });
  return shift && !after.includes(undefined)
    ? { ...change, before: found.join('\n'), after: after.join('\n') }
    : undefined;
}

type Shift = (indent: string) => string | undefined;

function sameShift(pairs: [string, string][]): Shift | undefined {
  const [from, to] = pairs.reduce((least, pair) => (pair[0].length < least[0].length ? pair : least));
  const common = to.endsWith(from) ? from.length : from.endsWith(to) ? to.length : 0;
  const [removed, added] = [from.slice(0, from.length - common), to.slice(0, to.length - common)];
  return (indent) => {
    const shifted = indent.startsWith(removed) ? added + indent.slice(removed.length) : undefined;
    // A mix of tabs and spaces that the file does not have would be a guess at its style.
    return shifted && /\t /.test(shifted) && !pairs.some(([, known]) => known === shifted) ? undefined : shifted;
  };
}

/** Four spaces for a tab, or for two. */
function sameScale(pairs: [string, string][]): Shift | undefined {
  const [from, to] = pairs[0]!;
  const other = pairs.find(([indent]) => indent.length !== from.length);
  const character = pairs.find(([, indent]) => indent !== '')?.[1][0];
  if (!other || !character) return undefined;
  const scale = (other[1].length - to.length) / (other[0].length - from.length);
  return (indent) => {
    const length = to.length + (indent.length - from.length) * scale;
    return scale > 0 && Number.isInteger(length) && length >= 0 ? character.repeat(length) : undefined;
  };
}

import type { Change } from '../../plan/plan';
import { indentOf } from '../../text/lines';
import type { Span } from '../../text/span';
import { linesOnlyIn } from '../applied/blocks';
import { holdsWord } from '../applied/record';
import type { IndentPair } from '../indentation';
import { locateAt } from '../locate';
import { matchesOf } from '../matches';
import { lacksOnlyFirstIndent } from '../reindent';
import { uniquePair, type Pair } from '../widen';
import { follow, linesOf, type FileKnowledge, type Followed, type Passage, type Refusal } from './follow';
import { merge, type Neighbours } from './merge';

/** Brings a stale edit up to date, as a pair of whole lines, or says why that would be a guess. */
export function refresh(change: Change, text: string, file: FileKnowledge): Pair | Refusal {
  if (change.endsFile) return { refusal: "it changes the file's final newline; make the diff again" };
  const followed = follow(change, text, file);
  if ('refusal' in followed) return followed;
  const { now, origin } = followed;
  const present = linesOf(now);
  const after = merge(asLines(change, followed), present, text, origin && neighboursOf(origin, now));
  if (typeof after !== 'string') return after;
  const given = change.before.match(/[\w$]+(?= *:?=[^=>])/g) ?? [];
  const added = linesOnlyIn(after, present).join('\n');
  const lost = given.find((name) => holdsWord(added, name) && !holdsWord(present, name));
  if (lost !== undefined)
    return { refusal: `its new lines use \`${lost}\`, which the lines around them no longer have` };
  if (matchesOf(text, present, 2).length === 1) return { before: present, after };
  const replaced = after === '' && now.end < text.length ? { start: now.start, end: now.end + 1 } : now;
  return uniquePair(text, { start: replaced.start, end: replaced.end, text: after }) ?? NOT_UNIQUE;
}

const NOT_UNIQUE = { refusal: 'no wider block is unique' };

/** A repeated block, with enough lines around the place that is meant to make it unique. */
export function widenAt(change: Change, text: string, place: Span): Pair | Refusal {
  const location = locateAt(change, text, place);
  if (location.state === 'ready') return uniquePair(text, location.splice) ?? NOT_UNIQUE;
  if (location.reason) return { refusal: location.reason };
  // The block lacks the indentation of that place.
  const start = text.lastIndexOf('\n', place.start) + 1;
  const now = { text, start, end: place.end };
  const after = merge(asLines(change, { now }), linesOf(now), text);
  return typeof after === 'string' ? (uniquePair(text, { start, end: place.end, text: after }) ?? NOT_UNIQUE) : after;
}

/** The change as whole lines. The version that it fitted has the rest of a line that it quotes in part. */
function asLines(change: Change, { now, origin }: Followed): Pair {
  const { kind, side, before, after } = change;
  const location = origin && locateAt(change, origin.text, origin.place);
  if (origin && location?.state === 'ready' && after !== '') {
    const { start, end, text } = location.splice;
    return {
      before: linesOf(origin),
      after: origin.text.slice(origin.start, start) + text + origin.text.slice(end, origin.end),
    };
  }
  const indent = indentOf(linesOf(now));
  if (lacksOnlyFirstIndent(change, linesOf(now))) return { before: indent + before, after: indent + after };
  if (kind !== 'insert') return { before, after };
  // An anchor in a sentence has no indentation of its own.
  const anchor = change.inlineAnchor ? indentOf(after.replace(/^\n+/, '')) + before : before;
  return { before: anchor, after: side === 'before' ? `${after}\n${anchor}` : `${anchor}\n${after}` };
}

function neighboursOf(then: Passage, now: Passage): Neighbours {
  const pairOf = (lineBeside: (passage: Passage) => string | undefined): IndentPair | undefined => {
    const [old, present] = [lineBeside(then), lineBeside(now)];
    return old === undefined || present === undefined ? undefined : [indentOf(old), indentOf(present)];
  };
  const linesIn = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '');
  return {
    above: pairOf(({ text, start }) => linesIn(text.slice(Math.max(0, start - 5000), start)).at(-1)),
    below: pairOf(({ text, end }) => linesIn(text.slice(end, end + 5000))[0]),
  };
}

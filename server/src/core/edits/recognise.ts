import type { Change } from '../plan/plan';
import { lineEnd, lineStart } from '../text/lines';
import type { Searchable } from '../text/searchable';
import { contains, overlaps, type Span, type Splice } from '../text/span';
import { matchesOf, splitsWord } from './locate';
import { nearMatches, type Exclusions } from './nearest';

/** The change has been made. `undo` takes it back, where its place is certain. */
export interface Made {
  undo?: Splice;
}

const MOST_MATCHES = 1000;
// How alike other text must be before it counts as the before block, drifted.
const DRIFTED = { replace: 0.8, delete: 0.7 };

const spansOf = (text: Searchable, block: string): Span[] =>
  matchesOf(text, block, MOST_MATCHES)
    .map((start) => ({ start, end: start + block.length }))
    .filter((span) => !splitsWord(text, span));

/**
 * Whether a change already stands in the text. `recorded`: planstep remembers making it. `restored`: what is in the
 * text only because later edits were undone, and so is no sign of drift.
 */
export function recognise(
  change: Change,
  text: Searchable,
  recorded: boolean,
  restored?: Exclusions,
): Made | undefined {
  switch (change.kind) {
    case 'create':
      return recorded || text.slice().trimEnd() === change.after.trimEnd() ? {} : undefined;
    case 'append':
      return recogniseAppended(change.after, text, recorded);
    case 'insert':
      return recogniseInserted(change, text, recorded);
    case 'manual':
      return undefined;
    default:
      return recogniseReplaced(change, text, recorded, restored);
  }
}

function recogniseReplaced(
  { before, after }: Change,
  text: Searchable,
  recorded: boolean,
  restored?: Exclusions,
): Made | undefined {
  const befores = spansOf(text, before);
  if (before.trim() === '' || (befores.length > 0 && !after.includes(before))) return undefined;
  const afters = spansOf(text, after);
  if (befores.some((match) => !afters.some((around) => contains(around, match)))) return undefined;
  const undo = afters.length === 1 ? { ...afters[0]!, text: before } : undefined;
  if (afters.length > 0 && (recorded || (undo && befores.length > 0))) return { undo };
  if (!undo && after !== '' && !recorded) return undefined;

  const drifted = nearMatches(before, text, restored).find((near) => !afters.some((match) => overlaps(match, near)));
  if (!drifted) return { undo };
  // A formatter may have rewritten the after block since; or the record may have outlived the change.
  if (recorded && after !== '') return (nearMatches(after, text)[0]?.score ?? 0) > drifted.score ? {} : undefined;
  const threshold = recorded ? 0.99 : after === '' ? DRIFTED.delete : DRIFTED.replace;
  return drifted.score < threshold ? { undo } : undefined;
}

function recogniseAppended(block: string, text: Searchable, recorded: boolean): Made | undefined {
  const whole = spansOf(text, block).filter(
    ({ start, end }) => start === lineStart(text, start) && end === lineEnd(text, end),
  );
  const last = whole.at(-1);
  const isAtEnd = last !== undefined && text.slice(last.end).trim() === '';
  // One short line, such as a closing brace, may stand in the middle of the file by chance.
  if (!last || !(isAtEnd || recorded || block.includes('\n'))) return undefined;
  const span =
    last.end < text.length
      ? { start: last.start, end: last.end + 1 }
      : { start: Math.max(0, last.start - 1), end: last.end };
  return { undo: isAtEnd || whole.length === 1 ? { ...span, text: '' } : undefined };
}

function recogniseInserted({ before, after, side }: Change, text: Searchable, recorded: boolean): Made | undefined {
  const beside = spansOf(text, before).flatMap((anchor): Splice[] => {
    const start = side === 'before' ? lineStart(text, anchor.start) - after.length - 1 : lineEnd(text, anchor.end);
    const end = start + after.length + 1;
    const isWholeLines = side === 'before' ? start === lineStart(text, start) : end === lineEnd(text, end);
    return start >= 0 && isWholeLines && text.slice(start, end) === (side === 'before' ? `${after}\n` : `\n${after}`)
      ? [{ start, end, text: '' }]
      : [];
  });
  if (beside.length > 0) return { undo: beside.length === 1 ? beside[0] : undefined };
  return recorded && text.indexOf(after) >= 0 ? {} : undefined;
}

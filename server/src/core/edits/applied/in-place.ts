import type { Change } from '../../plan/plan';
import { lineEnd, lineStart } from '../../text/lines';
import { contains, overlaps, type Span, type Splice } from '../../text/span';
import type { Content } from '../../workspace';
import { placesOf, withLineEnd } from '../locate';
import { nearMatches } from '../nearest';
import { createdText } from '../perform';
import { countFormatted, essenceOf, hasWords, linesOnlyIn } from './blocks';
import type { Trace } from './trace';

type Found = Omit<Trace, 'evidence'> | undefined;

// How alike other text must be before it counts as the before block, drifted.
const DRIFTED = 0.8;

/** Whether the file itself shows that a change was made: its new text stands with the context that the plan quotes. */
export function traceInPlace(change: Change, content: Content): Trace | undefined {
  const found = content.kind === 'text' ? find(change, content) : undefined;
  return found && { ...found, evidence: 'place' };
}

function find(change: Change, { text, executable }: Extract<Content, { kind: 'text' }>): Found {
  switch (change.kind) {
    case 'create':
      return text.trimEnd() === createdText(change).trimEnd() || holdsLines(text, change.after) ? {} : undefined;
    case 'chmod':
      return executable === change.executable ? {} : undefined;
    case 'append':
      return findAppended(change, text);
    case 'insert':
      return findInserted(change, text);
    case 'replace':
      return quotesContext(change) ? findReplaced(change, text) : undefined;
    default:
      return undefined;
  }
}

/** One line, such as an import, may stand in a file by chance. */
const holdsLines = (text: string, block: string): boolean =>
  block.trim().includes('\n') && countFormatted(text, block) > 0;

function findAppended(change: Change, text: string): Found {
  const places = placesOf({ ...change, wholeLines: true }, text, change.after);
  const last = places.at(-1);
  if (last && text.slice(last.end).trim() === '') return { undo: removalOf(text, last) };
  if (holdsLines(text, change.after)) return { undo: places.length === 1 ? removalOf(text, last!) : undefined };
  const ending = text.trimEnd();
  return countFormatted(ending.slice(lineStart(ending, ending.length)), change.after) > 0 ? {} : undefined;
}

const removalOf = (text: string, lines: Span): Splice => ({ ...withLineEnd(text, lines), text: '' });

function findInserted(change: Change, text: string): Found {
  const { after, side } = change;
  for (const anchor of placesOf(change, text, change.before, 5)) {
    const [start, end] = [lineStart(text, anchor.start), lineEnd(text, anchor.end)];
    const lines = text.slice(start, end);
    const together = side === 'before' ? `${after}\n${lines}` : `${lines}\n${after}`;
    const from = side === 'before' ? end - together.length : start;
    const to = from + together.length;
    if (from >= 0 && text.startsWith(together, from) && from === lineStart(text, from) && to === lineEnd(text, to))
      return { undo: { start: from, end: to, text: lines } };
    if (hasWords(after) && countFormatted(text, together) > 0) return {};
  }
  return undefined;
}

/** New lines need one known line beside them. Lines that were only removed show by the two that now meet. */
function quotesContext({ before, after, endsFile }: Change): boolean {
  if (before.trim() === '' || after.trim() === '') return false;
  if (endsFile || after.includes(before)) return true;
  const [old, next] = [before.trim().split('\n'), after.trim().split('\n')];
  if (!next.some((line) => hasWords(line) && old.includes(line))) return false;
  return linesOnlyIn(after, before).length > 0 || (next.length > 1 && !before.includes(after.trim()));
}

function findReplaced(change: Change, text: string): Found {
  const { before, after } = change;
  const [befores, afters] = [placesOf(change, text), placesOf(change, text, after)];
  if (afters.length === 0) return isThereFormatted(change, text) ? {} : undefined;
  if (afters.length > 1 || !befores.every((place) => contains(afters[0]!, place))) return undefined;
  // A function that looks alike may have the new text already, while the one that is meant has drifted.
  const hasDrifted =
    befores.length === 0 &&
    nearMatches(before, text).some((near) => near.score >= DRIFTED && !overlaps(near, afters[0]!));
  return hasDrifted ? undefined : { undo: { ...afters[0]!, text: before } };
}

function isThereFormatted({ before, after }: Change, text: string): boolean {
  const count = countFormatted(text, after);
  if (count !== 1 || essenceOf(before).includes(essenceOf(after))) return false;
  return countFormatted(text, before) === countFormatted(after, before);
}

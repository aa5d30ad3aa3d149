// Places a block that comes with no before block, by its syntax and the plan's words. No rule here knows a language.
import { LRUCache } from 'lru-cache';
import { withoutPosition } from '../../plan/edits/directions';
import { elisionsIn } from '../../plan/edits/left-out';
import { languageOfPath } from '../../syntax/languages';
import { declarationsOf, itemsNamed } from '../../syntax/names';
import type { Outline } from '../../syntax/outline';
import type { Syntax } from '../../syntax/syntax';
import { countLineEnds } from '../../text/lines';
import { oncePer } from '../../text/memo';
import { endsWithPath } from '../../text/paths';
import { contains, overlaps, type Span, type Splice } from '../../text/span';
import { listed, unique } from '../../text/words';
import { nearMatches } from '../nearest';
import { isAlreadyThere } from './already-there';
import { placeCode } from './declarations';
import { gapsIn } from './gaps';
import { withTrailingComment } from './layout';
import { partsOf, withoutPathComment, type Part } from './parts';
import { scopesNamed } from './scope';
import { placeInSections } from './sections';
import { LEFT_OUT, NO_PLACE_GIVEN, NoPlace, SKETCH, type BlockToPlace, type Move } from './site';
import { placeAsWholeFile } from './whole-file';

export type Placing =
  /** The splices do not overlap, and are all against the file as it is. */
  | { state: 'ready'; splices: Splice[]; where: string }
  | { state: 'applied' }
  /** `line` is the best one for a person to start at. */
  | { state: 'manual' | 'missing'; reason: string; line: number };

const REMEMBERED_CHARACTERS = 2_000_000;

// A keystroke in a plan changes one block, so the others need no placing again.
const placingsOf = oncePer<Syntax, LRUCache<string, { text?: string; placing: Placing }>>(
  () => new LRUCache({ maxSize: REMEMBERED_CHARACTERS }),
);

/**
 * `text` is undefined for a file that the task creates, and that is not there yet. `isTrial` leaves out the checks
 * of the result, for a caller that only asks whether there is a place.
 */
export function placeBlock(request: BlockToPlace, text: string | undefined, isTrial = false): Placing {
  const { code, path, directions, syntax } = request;
  const key = JSON.stringify([path, code, withoutPosition(directions), isTrial, text?.length]);
  const known = placingsOf(syntax).get(key);
  if (known && known.text === text) return known.placing;
  const placing = placeAfresh(request, text, isTrial);
  placingsOf(syntax).set(key, { text, placing }, { size: key.length + (text?.length ?? 0) });
  return placing;
}

function placeAfresh(request: BlockToPlace, text: string | undefined, isTrial: boolean): Placing {
  try {
    const isWholeFile = text === undefined || text.trim() === '' || request.directions.wholeFile;
    const moves = isWholeFile ? placeAsWholeFile(request, text) : placeInFile(request, text, isTrial);
    if (moves.length === 0) return { state: 'applied' };
    const splices = moves.map(({ start, end, text: added }) => ({ start, end, text: added }));
    return { state: 'ready', splices, where: listed(unique(moves.map(({ says }) => says)), 4) };
  } catch (error) {
    if (!(error instanceof NoPlace)) throw error;
    const { kind, reason } = error;
    if (text === undefined) return { state: 'manual', reason, line: 1 };
    if (isAlreadyThere(request, text, error)) return { state: 'applied' };
    const offset = Math.min(error.offset ?? likelyStart(request, text), text.trimEnd().length);
    return { state: kind === 'stale' ? 'missing' : 'manual', reason, line: 1 + countLineEnds(text.slice(0, offset)) };
  }
}

function placeInFile(request: BlockToPlace, text: string, isTrial: boolean): Move[] {
  const { code, path, directions, syntax } = request;
  const file = syntax.ofPath(path, text);
  if (!file) throw new NoPlace(languageOfPath(path) ? 'the file is too long to be parsed' : NO_PLACE_GIVEN);
  if (directions.removes && !directions.adds && !directions.changes)
    throw new NoPlace('it may be what goes, or what is left');
  if (file.holds === 'text') {
    if (directions.isSketch) throw new NoPlace(SKETCH);
    if (elisionsIn(code).length > 0) throw new NoPlace(LEFT_OUT, undefined, 'partial');
    return placeInSections({
      block: syntax.file(file.language, withoutPathComment(code)),
      file,
      path,
      directions,
      gaps: [],
    });
  }

  const parts = partsOf(code, directions).flatMap((part) => importsApart(request, part, file));
  const movesIn = (outline: Outline): Move[] => parts.flatMap((part) => placePart(request, part, outline));
  const moves = movesIn(file);
  const start = moves[0]?.start;
  if (moves.some((move, at) => moves.slice(0, at).some((other) => overlaps(move, other))))
    throw new NoPlace('two of its parts fall on one place', start);
  if (moves.length === 0 || isTrial) return moves;
  const result = syntax.changed(file, moves);
  if (result.errors.length > file.errors.length) throw new NoPlace('the result would have a syntax error', start);
  if (wouldPlaceAgain(() => movesIn(result)))
    throw new NoPlace('it would not read as the same code in its place', start);
  return moves;
}

function wouldPlaceAgain(place: () => Move[]): boolean {
  try {
    return place().length > 0;
  } catch (error) {
    if (error instanceof NoPlace) return false;
    throw error;
  }
}

/** Imports and the members of a type do not parse together. */
function importsApart({ syntax }: BlockToPlace, part: Part, file: Outline): Part[] {
  const block = syntax.block(file.language, part.code);
  const last = block.items[block.items.findIndex(({ role }) => role !== 'import') - 1];
  if (!last || block.errors.length === 0) return [part];
  const end = withTrailingComment(block, last.end);
  return [part.code.slice(0, end), part.code.slice(end).replace(/^\s*\n/, '')].map((code) => ({ ...part, code }));
}

function placePart({ path, syntax }: BlockToPlace, { code, directions, paths }: Part, file: Outline): Move[] {
  if (directions.isSketch) throw new NoPlace(SKETCH);
  if (directions.isVague || paths.some((other) => !endsWithPath(path, other)))
    throw new NoPlace('its words or a comment in it give a place that cannot be found');
  const [scope] = directions.scopes.length > 0 ? scopesNamed(directions.scopes, declarationsOf(file)) : [];
  const block = syntax.block(file.language, code, scope?.body?.holds);
  if (block.items.length === 0) throw new NoPlace(NO_PLACE_GIVEN);
  const gaps = gapsIn(block, file.text);
  const moves = placeCode({ block, file, path, directions, gaps });
  const isAmongMembers = (gap: Span): boolean =>
    block.holds !== 'declarations' || block.items.some((item) => contains(item, gap));
  const mayLeaveOut =
    moves.length === 0
      ? !directions.changes || gaps.every(isAmongMembers)
      : moves.every(({ onlyAddsMembers }) => onlyAddsMembers);
  if (gaps.length > 0 && !mayLeaveOut) throw new NoPlace(LEFT_OUT, moves[0]?.start, 'partial');
  return moves;
}

const LEAST_LIKENESS = 0.6;

/** A line that the block shares with the file alone, one like its first, what its words name, or else the end. */
function likelyStart({ code, path, directions, syntax }: BlockToPlace, text: string): number {
  for (const line of code.split('\n').map((one) => one.trim())) {
    const at = line.length > 12 ? text.indexOf(line) : -1;
    if (at >= 0 && !text.includes(line, at + 1)) return at;
  }
  const [sibling] = nearMatches(/^\s*(?![\s/#]).{12,}/m.exec(code)?.[0] ?? '', text);
  if (sibling && sibling.score >= LEAST_LIKENESS) return sibling.start;
  const declared = declarationsOf(syntax.ofPath(path, text));
  for (const name of directions.names.toReversed()) {
    const at = itemsNamed(name, declared)[0]?.start ?? text.indexOf(name);
    if (at >= 0) return at;
  }
  return text.length;
}

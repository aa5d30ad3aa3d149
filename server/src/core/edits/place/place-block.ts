// Places a block that comes with no before block, by its syntax and the plan's words. No rule here knows a language.
import { elisionsIn } from '../../plan/edits/listing-facts';
import type { Directions } from '../../plan/plan';
import { languageOfPath } from '../../syntax/languages';
import type { Outline } from '../../syntax/outline';
import { LONGEST_PARSED, type Syntax } from '../../syntax/syntax';
import { countLineEnds } from '../../text/lines';
import { endsWithPath } from '../../text/paths';
import { overlaps, type Splice } from '../../text/span';
import { listed, unique } from '../../text/words';
import { wordsOf } from '../../verify/code';
import { isThere, landed } from '../../verify/landed';
import { placeCode } from './declarations';
import { gapsIn } from './gaps';
import { declarationsOf, itemsNamed } from './names';
import { partsOf, withoutPathComment, type Part } from './parts';
import { scopesNamed } from './scope';
import { placeInSections } from './sections';
import { NO_PLACE_GIVEN, NoPlace, type Move } from './site';

export interface BlockToPlace {
  code: string;
  directions: Directions;
  path: string;
  syntax: Syntax;
}

export type Placing =
  /** The splices do not overlap, and are all against the file as it is. */
  | { state: 'ready'; splices: Splice[]; where: string }
  | { state: 'applied' }
  /** `line` is the best one for a person to start at. `mayAppend`: nothing speaks against the end of the file. */
  | { state: 'manual' | 'missing'; reason: string; line: number; mayAppend: boolean };

const FEWEST_WORDS = 4;
const SKETCH = 'its words offer it as a sketch';
const LEFT_OUT = 'a comment in it stands for code that is left out';

/** `text` is undefined for a file that the task creates, and that is not there yet. */
export function placeBlock(request: BlockToPlace, text: string | undefined, isTrial = false): Placing {
  try {
    const moves =
      text === undefined || text.trim() === '' || request.directions.wholeFile
        ? wholeFile(request, text)
        : intoFile(request, text, isTrial);
    if (moves.length === 0) return { state: 'applied' };
    const splices = moves.map(({ start, end, text: added }) => ({ start, end, text: added }));
    return { state: 'ready', splices, where: listed(unique(moves.map(({ says }) => says)), 4) };
  } catch (error) {
    if (!(error instanceof NoPlace)) throw error;
    if (
      text !== undefined &&
      (hasLanded(request, namedPartOf(request, text)) || hasLandedAltered(request, text, error))
    )
      return { state: 'applied' };
    const offset = error.offset ?? (text === undefined ? 0 : likelyStart(request, text));
    const above = (text ?? '').slice(0, Math.min(offset, (text ?? '').trimEnd().length));
    return {
      state: error.kind === 'stale' ? 'missing' : 'manual',
      reason: error.reason,
      line: 1 + countLineEnds(above),
      mayAppend: error.reason === NO_PLACE_GIVEN,
    };
  }
}

/** Code that the plan only quotes, or that is left after a removal, stood in the file before the work too. */
export function hasLanded({ code, path, directions }: Omit<BlockToPlace, 'syntax'>, text: string): boolean {
  const { adds, rewrites, removes, wholeFile, isSketch, isFollowed } = directions;
  if (removes || wholeFile || (!adds && !rewrites && (isSketch || isFollowed))) return false;
  // A short line may stand there for other reasons.
  if (wordsOf(code).length < FEWEST_WORDS) return false;
  const written = partsOf(code, directions).map((part) => part.code);
  return written.every((after) => landed({ before: '', after }, path, text) === 'exact');
}

/** The declaration that the words put the code in, or else the whole file. */
function namedPartOf({ path, directions, syntax }: BlockToPlace, text: string): string {
  const language = directions.scopes.length > 0 && text.length <= LONGEST_PARSED ? languageOfPath(path) : undefined;
  const scopes = language ? scopesNamed(directions.scopes, declarationsOf(syntax.file(language, text))) : [];
  return scopes.length > 0 ? scopes.map(({ start, end }) => text.slice(start, end)).join('\n') : text;
}

/** A declaration that the plan calls new is there, and shares more with the block than its first line. */
function hasLandedAltered({ code, path }: BlockToPlace, text: string, { kind, offset = 0 }: NoPlace): boolean {
  return (
    kind === 'there' &&
    isThere(landed({ before: '', after: code }, path, text, /.*?(?:[{:]|$)/m.exec(text.slice(offset))![0]))
  );
}

function wholeFile({ code, path, directions, syntax }: BlockToPlace, text: string | undefined): Move[] {
  if (text?.trim() === code.trim()) return [];
  if (directions.isSketch) throw new NoPlace(SKETCH);
  const language = languageOfPath(path);
  const block = language && syntax.file(language, code);
  if (block && block.holds !== 'text' ? gapsIn(block, '').length > 0 : !block && elisionsIn(code).length > 0)
    throw new NoPlace(LEFT_OUT);
  if (block?.holds === 'declarations' && partsOf(code, directions).length > 1)
    throw new NoPlace('it is not a whole file');
  if (!(block ? isWhole(block) : !/^\s*\n*[ \t]/.test(code))) throw new NoPlace('it is not a whole file');
  return [
    {
      start: 0,
      end: text?.length ?? 0,
      text: `${code}\n`,
      says: text ? 'replaces the whole file' : 'is the whole file',
    },
  ];
}

function isWhole(block: Outline): boolean {
  const { items, errors, language, text } = block;
  if (block.holds === 'text') return true;
  if (errors.length > 0 || items.some(({ isMember }) => isMember)) return false;
  if (language.needsPreamble) return items[0]?.role === 'preamble';
  return (
    !/^[ \t]/.test(text.replace(/^\n+/, '')) && (items.length === 0 || items.some(({ role }) => role !== 'statement'))
  );
}

function intoFile(request: BlockToPlace, text: string, isTrial: boolean): Move[] {
  const { code, path, directions, syntax } = request;
  const language = languageOfPath(path);
  if (!language) throw new NoPlace(NO_PLACE_GIVEN);
  if (text.length > LONGEST_PARSED) throw new NoPlace('the file is too long to be parsed', 0);
  const file = syntax.file(language, text);
  if (file.holds === 'text') {
    if (directions.isSketch) throw new NoPlace(SKETCH);
    if (elisionsIn(code).length > 0) throw new NoPlace(LEFT_OUT);
    return placeInSections({
      block: syntax.file(language, withoutPathComment(code)),
      file,
      path,
      directions,
      gaps: [],
    });
  }

  const moves = partsOf(code, directions).flatMap((part) => placePart(request, part, file));
  const start = moves[0]?.start;
  if (moves.some((move, at) => moves.slice(0, at).some((other) => overlaps(move, other))))
    throw new NoPlace('two of its parts fall on one place', start);
  if (moves.length > 0 && !isTrial && syntax.changed(file, moves).errors.length > file.errors.length)
    throw new NoPlace('the result would have a syntax error', start);
  return moves;
}

function placePart({ path, syntax }: BlockToPlace, { code, directions, paths }: Part, file: Outline): Move[] {
  if (directions.isSketch) throw new NoPlace(SKETCH);
  if (directions.isVague || paths.some((other) => !endsWithPath(path, other)))
    throw new NoPlace('a comment in it gives a place that cannot be found');
  const block = syntax.block(file.language, code);
  if (block.items.length === 0) throw new NoPlace(NO_PLACE_GIVEN);
  const gaps = gapsIn(block, file.text);
  const moves = placeCode({ block, file, path, directions, gaps });
  const mayLeaveOut = moves.length === 0 ? !directions.changes : moves.every(({ onlyAddsMembers }) => onlyAddsMembers);
  if (gaps.length > 0 && !mayLeaveOut) throw new NoPlace(LEFT_OUT, moves[0]?.start);
  return moves;
}

/** The first line that the block shares with the file alone, or what its words name, or else the end. */
function likelyStart({ code, path, directions, syntax }: BlockToPlace, text: string): number {
  for (const line of code.split('\n').map((one) => one.trim())) {
    const at = line.length > 12 ? text.indexOf(line) : -1;
    if (at >= 0 && !text.includes(line, at + 1)) return at;
  }
  const language = text.length <= LONGEST_PARSED ? languageOfPath(path) : undefined;
  const declared = language ? declarationsOf(syntax.file(language, text)) : [];
  for (const name of directions.names.toReversed()) {
    const at = itemsNamed(name, declared)[0]?.start ?? text.indexOf(name);
    if (at >= 0) return at;
  }
  return text.length;
}

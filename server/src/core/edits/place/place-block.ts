// Places a block that comes with no before block, by its syntax and the plan's words. No rule here knows a language.
import { pathComment } from '../../plan/edits/in-fence';
import { elisionsIn } from '../../plan/edits/listing-facts';
import type { Directions } from '../../plan/plan';
import { languageOfPath } from '../../syntax/languages';
import type { Outline } from '../../syntax/outline';
import { LONGEST_PARSED, type Syntax } from '../../syntax/syntax';
import { countLineEnds } from '../../text/lines';
import { overlaps, spliceAll, type Splice } from '../../text/span';
import { listed, unique } from '../../text/words';
import { landed } from '../../verify/landed';
import { placeCode } from './declarations';
import { gapsIn, instructionIn } from './left-out';
import { declarationsOf, itemsNamed } from './names';
import { placeInSections } from './sections';
import { NoPlace, type Move, type Site } from './site';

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
  /** `line` is the best one for a person to start at. */
  | { state: 'manual' | 'missing'; reason: string; line: number };

const LEFT_OUT = 'a comment in it stands for code that is left out';

/** `text` is undefined for a file that the task creates, and that is not there yet. */
export function placeBlock(request: BlockToPlace, text: string | undefined): Placing {
  try {
    const moves =
      text === undefined || text.trim() === '' || request.directions.wholeFile
        ? wholeFile(request, text)
        : intoFile(request, text);
    if (moves.length === 0) return { state: 'applied' };
    const splices = moves.map(({ start, end, text: added }) => ({ start, end, text: added }));
    return { state: 'ready', splices, where: listed(unique(moves.map(({ says }) => says)), 4) };
  } catch (error) {
    if (!(error instanceof NoPlace)) throw error;
    if (text !== undefined && hasLanded(request, text)) return { state: 'applied' };
    const offset = error.offset ?? (text === undefined ? 0 : likelyStart(request, text));
    const above = (text ?? '').slice(0, Math.min(offset, (text ?? '').trimEnd().length));
    return { state: error.isStale ? 'missing' : 'manual', reason: error.reason, line: 1 + countLineEnds(above) };
  }
}

/** What is left after a removal stands in the file before it too, so that proves nothing. */
const hasLanded = ({ code, path, directions }: BlockToPlace, text: string): boolean =>
  !directions.removes &&
  !directions.wholeFile &&
  landed({ before: '', after: withoutPathComment(code) }, path, text) === 'exact';

const withoutPathComment = (code: string): string => (pathComment(code) ? code.replace(/^\s*.*\n*/, '') : code);

function wholeFile({ code, path, directions, syntax }: BlockToPlace, text: string | undefined): Move[] {
  if (text?.trim() === code.trim()) return [];
  if (directions.isSketch) throw new NoPlace('its words offer it as a sketch');
  const language = languageOfPath(path);
  const block = language && syntax.file(language, code);
  if (block && block.holds !== 'text' ? gapsIn(block, '').length > 0 : !block && elisionsIn(code).length > 0)
    throw new NoPlace(LEFT_OUT);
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
  if (errors.length > 0 || items.some(({ isMember }) => isMember) || instructionIn(block)) return false;
  if (language.needsPreamble) return items[0]?.role === 'preamble';
  return (
    !/^[ \t]/.test(text.replace(/^\n+/, '')) && (items.length === 0 || items.some(({ role }) => role !== 'statement'))
  );
}

function intoFile({ code, path, directions, syntax }: BlockToPlace, text: string): Move[] {
  const language = languageOfPath(path);
  if (!language) throw new NoPlace('the plan quotes no text to place it by');
  if (text.length > LONGEST_PARSED) throw new NoPlace('the file is too long to be parsed', 0);
  if (directions.isSketch) throw new NoPlace('its words offer it as a sketch');
  const [block, file] = [syntax.block(language, withoutPathComment(code)), syntax.file(language, text)];
  if (block.items.length === 0) throw new NoPlace('the plan quotes no text to place it by');
  const site: Site = { block, file, path, directions, gaps: gapsIn(block, text) };
  if (file.holds === 'text') {
    if (elisionsIn(code).length > 0) throw new NoPlace(LEFT_OUT);
    return placeInSections(site);
  }
  if (instructionIn(block)) throw new NoPlace('a comment in it says where it goes');

  const moves = placeCode(site);
  const start = moves[0]?.start;
  if (
    site.gaps.length > 0 &&
    (moves.length === 0 ? directions.changes : !moves.every(({ onlyAddsMembers }) => onlyAddsMembers))
  )
    throw new NoPlace(LEFT_OUT, start);
  if (moves.some((move, at) => moves.slice(0, at).some((other) => overlaps(move, other))))
    throw new NoPlace('two of its parts fall on one place', start);
  if (moves.length > 0 && syntax.file(language, spliceAll(text, moves)).errors.length > file.errors.length)
    throw new NoPlace('the result would have a syntax error', start);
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

// Whether a block that cannot be placed needs no placing, as someone has put it in.
import { Code, wordsOf } from '../../landed/code';
import { isThere, landed, landedIn } from '../../landed/landed';
import { declarationsOf } from '../../syntax/names';
import { partsOf } from './parts';
import { scopesNamed } from './scope';
import type { BlockToPlace, NoPlace } from './site';

/** Fewer may stand in a file for other reasons. */
const FEWEST_WORDS = 4;

export function isAlreadyThere(request: BlockToPlace, text: string, { kind, offset = 0 }: NoPlace): boolean {
  // What a block shows around its gaps is mostly the code as it was.
  if (kind === 'partial') return false;
  if (kind !== 'there') return standsIn(request, new Code(request.path, namedPartOf(request, text)));
  // A declaration that the plan calls new is there, and must share more with the block than its first line.
  const firstLine = /.*?(?:[{:]|$)/m.exec(text.slice(offset))![0];
  return isThere(landed({ before: '', after: request.code }, request.path, text, firstLine));
}

export function standsIn({ code, directions }: Omit<BlockToPlace, 'syntax'>, file: Code): boolean {
  const { adds, rewrites, removes, wholeFile, isSketch, isFollowed } = directions;
  // Code that the plan only quotes, or that is left after a removal, stood in the file before the work too.
  if (removes || wholeFile || (!adds && !rewrites && (isSketch || isFollowed))) return false;
  if (wordsOf(code).length < FEWEST_WORDS) return false;
  return partsOf(code, directions).every((part) => landedIn({ before: '', after: part.code }, file) === 'exact');
}

/** The declarations that the words put the code in, or else the whole file. */
function namedPartOf({ path, directions, syntax }: BlockToPlace, text: string): string {
  if (directions.scopes.length === 0) return text;
  const scopes = scopesNamed(directions.scopes, declarationsOf(syntax.ofPath(path, text)));
  return scopes.length > 0 ? scopes.map(({ start, end }) => text.slice(start, end)).join('\n') : text;
}

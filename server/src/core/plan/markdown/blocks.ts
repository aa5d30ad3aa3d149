import { LIMITS } from '../../limits';
import { countLineEnds } from '../../text/lines';
import { difference } from '../../text/span';
import { walkerIn } from '../../text/walker';
import type { Block } from './block';
import { LINES_AHEAD, pieceReader, type Piece } from './piece';

export interface Markdown {
  blocks: Block[];
  /** How deep lists and quotes nest. Reading stops once this is past the limit. */
  nesting: number;
}

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

let previous = { text: '', pieces: [] as Piece[] };

/** Reads a plan as a flat list of blocks. */
export function readBlocks(text: string): Markdown {
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const blocks: Block[] = [];
  let nesting = 0;
  let at = frontMatter.length;
  let line = 1 + countLineEnds(frontMatter);
  for (const piece of piecesOf(text.slice(at))) {
    for (const block of piece.blocks) blocks.push(moved(block, at, line));
    nesting = Math.max(nesting, piece.nesting);
    at += piece.length;
    line += piece.lineEnds;
  }
  return { blocks, nesting };
}

/** After a keystroke, only the pieces around the change are read again. */
function piecesOf(text: string): Piece[] {
  const old = previous.pieces;
  const change = difference(previous.text, text);
  const untouched = walkerIn(text, Infinity).up(change.start, LINES_AHEAD);
  let next = 0;
  let at = 0;
  while (next < old.length && !old[next]!.looksFar && at + old[next]!.length < untouched) at += old[next++]!.length;

  const pieces = old.slice(0, next);
  const readPiece = pieceReader(text);
  const changeEnd = change.start + change.text.length;
  // Where the next old piece starts, if it lies after the change.
  let nextStart = at + changeEnd - change.end;
  while (at < text.length) {
    while (next < old.length && nextStart < at) nextStart += old[next++]!.length;
    if (at >= changeEnd && at === nextStart) break;
    const piece = readPiece(at);
    pieces.push(piece);
    if (piece.nesting > LIMITS.nesting) return pieces;
    at += piece.length;
  }
  previous = { text, pieces: at < text.length ? pieces.concat(old.slice(next)) : pieces };
  return previous.pieces;
}

/** Spelled out, since V8 gives each spread copy its own shape, and every later pass over the blocks would be slow. */
function moved(block: Block, offset: number, lines: number): Block {
  const { kind, depth } = block;
  const start = block.start + offset;
  const end = block.end + offset;
  const line = block.line + lines;
  if (kind === 'rule') return { kind, start, end, line, depth };
  if (kind === 'heading') return { kind, start, end, line, depth, prose: block.prose, level: block.level };
  if (kind === 'paragraph')
    return { kind, start, end, line, depth, prose: block.prose, opensItem: block.opensItem, box: block.box };
  const { listing, marker, prefix, flaw } = block;
  return { kind, start, end, line, depth, listing, marker, prefix, flaw };
}

import { LIMITS } from '../limits';
import { countLineEnds } from '../text/lines';
import { difference } from '../text/span';
import { walkerIn } from '../text/walker';
import type { Block } from './block';
import { LINES_AHEAD, pieceReader, type Piece } from './piece';

export interface Markdown {
  blocks: Block[];
  /** Lists or quotes nest past the limit, and reading stopped there. */
  isTooDeep: boolean;
}

/** A place between two pieces: how much lies before it. */
class Place {
  pieces = 0;
  blocks = 0;

  constructor(
    public offset: number,
    public line: number,
  ) {}

  pass(piece: Piece): void {
    this.pieces++;
    this.blocks += piece.blocks.length;
    this.offset += piece.length;
    this.line += piece.lineEnds;
  }
}

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

let previous = { text: '', frontMatter: '', pieces: [] as Piece[], blocks: [] as Block[] };

const placeAfter = (frontMatter: string): Place => new Place(frontMatter.length, 1 + countLineEnds(frontMatter));

/** Reads a plan as a flat list of blocks. After a keystroke, only the pieces around the change are read again. */
export function readBlocks(text: string): Markdown {
  const old = previous;
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const change = difference(old.text, text);
  const now = placeAfter(frontMatter);
  const was = placeAfter(old.frontMatter);

  const untouched = frontMatter === old.frontMatter ? walkerIn(text, Infinity).up(change.start, LINES_AHEAD) : 0;
  for (let piece; (piece = old.pieces[was.pieces]) && !piece.looksFar && was.offset + piece.length < untouched;) {
    was.pass(piece);
    now.pass(piece);
  }
  const pieces = old.pieces.slice(0, was.pieces);
  const blocks = old.blocks.slice(0, was.blocks);

  const readPiece = pieceReader(text);
  const growth = text.length - old.text.length;
  while (true) {
    while (was.pieces < old.pieces.length && was.offset + growth < now.offset) was.pass(old.pieces[was.pieces]!);
    const isInStep = was.offset >= change.end && was.offset + growth === now.offset;
    if (isInStep || now.offset === text.length) break;
    const piece = readPiece(now.offset);
    if (piece.nesting > LIMITS.nesting) return { blocks, isTooDeep: true };
    pieces.push(piece);
    for (const block of piece.blocks) blocks.push(moved(block, now.offset, now.line));
    now.pass(piece);
  }

  const rest = old.blocks.slice(was.blocks).map((block) => moved(block, growth, now.line - was.line));
  previous = { text, frontMatter, pieces: pieces.concat(old.pieces.slice(was.pieces)), blocks: blocks.concat(rest) };
  return { blocks: previous.blocks, isTooDeep: false };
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

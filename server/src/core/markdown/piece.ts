import { countLineEnds, lineEnd } from '../text/lines';
import { TextMemo } from '../text/memo';
import type { Block, Fence, Listing } from './block';
import { readChunk, type Chunk } from './chunk';
import { endOfFence, listingOf } from './fence';

/** A chunk, a fence or a comment, and the line ends after it. Offsets and lines count from its start, from 0. */
export interface Piece {
  blocks: Block[];
  length: number;
  lineEnds: number;
  nesting: number;
  /** Any later text may change how it reads. Otherwise only the next `LINES_AHEAD` lines may. */
  looksFar: boolean;
}

export const LINES_AHEAD = 2;

const FENCE_OPENING = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
// A line that starts at the margin in one of these ways closes every list and quote above it.
const CHUNK_END =
  /\n(?=```|~~~|<!--|#{1,6}\s|[-*+][ \t\u00a0]+[^\s*-]|[-+][ \t]+\*|\d{1,9}[.)] +\[[ xX]\])|\n[ \t]*\n(?=\S)/g;

const chunks = new TextMemo<Chunk>();
const listings = new TextMemo<Listing>();

/** Reads the piece that starts at an offset. Nothing before that offset has a bearing on it. */
export function pieceReader(text: string): (at: number) => Piece {
  let lastCommentEnd: number | undefined;
  const pieceOf = (at: number, length: number, blocks: Block[] = [], nesting = 0, looksFar = false): Piece => {
    let end = at + length;
    while (text[end] === '\n') end++;
    return { blocks, length: end - at, lineEnds: countLineEnds(text.slice(at, end)), nesting, looksFar };
  };
  return (at) => {
    if (text[at] === '\n') return pieceOf(at, 0);
    FENCE_OPENING.lastIndex = at;
    const marker = FENCE_OPENING.exec(text)?.[0];
    if (marker) {
      const fence = readFence(text, at, { start: 0, line: 0, depth: 0, marker, prefix: '' });
      return pieceOf(at, fence.end, [fence], 0, fence.flaw === 'unclosed');
    }
    const opensComment = text.startsWith('<!--', at);
    if (opensComment && at <= (lastCommentEnd ??= text.lastIndexOf('-->')))
      return pieceOf(at, lineEnd(text, text.indexOf('-->', at)) - at);

    CHUNK_END.lastIndex = at;
    const source = text.slice(at, CHUNK_END.exec(text)?.index);
    const { blocks, nesting, overrun } = chunks.get(source, readChunk);
    if (!overrun) return pieceOf(at, source.length, blocks, nesting, opensComment);
    const fence = readFence(text, at, overrun);
    return pieceOf(at, fence.end, [...blocks, fence], nesting, true);
  };
}

type Opening = Pick<Fence, 'start' | 'line' | 'depth' | 'marker' | 'prefix'>;

function readFence(text: string, origin: number, { start, line, depth, marker, prefix }: Opening): Fence {
  const { end, flaw } = endOfFence(text, origin + start, marker, prefix.length);
  const closed = !(flaw === 'unclosed' && end === text.length);
  const listing = listings.get(prefix + text.slice(origin + start, end) + (closed ? '' : '\n'), readListing);
  return { kind: 'fence', start, end: end - origin, line, depth, listing, marker, prefix, flaw };
}

function readListing(source: string): Listing {
  const lines = source.split('\n');
  const [, prefix = '', info = ''] = /^([ \t]*)(?:`+|~+)(.*)/s.exec(lines[0]!) ?? [];
  return listingOf(info, lines.slice(1, -1), prefix);
}

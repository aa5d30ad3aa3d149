import { LIMITS } from '../../limits';
import { countLineEnds, lineEnd } from '../../text/lines';
import { TextMemo } from '../../text/memo';
import type { Block, Fence, Listing } from './block';
import { readChunk, type Chunk } from './chunk';
import { endOfFence, listingOf } from './fence';

export interface Markdown {
  blocks: Block[];
  /** How deep lists and quotes nest. Reading stops once this is past the limit. */
  nesting: number;
}

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const FENCE_OPENING = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
// A line that starts at the margin in one of these ways closes every list and quote above it.
const CHUNK_END =
  /\n(?=```|~~~|<!--|#{1,6}\s|[-*+][ \t\u00a0]+[^\s*-]|[-+][ \t]+\*|\d{1,9}[.)] +\[[ xX]\])|\n[ \t]*\n(?=\S)/g;

const chunks = new TextMemo<Chunk>();
const fences = new TextMemo<{ listing: Listing; lineEnds: number }>();

/** Reads a plan as a flat list of blocks. After a keystroke, only the chunk that changed is read again. */
export function readBlocks(text: string): Markdown {
  const blocks: Block[] = [];
  let nesting = 0;
  let at = 0;
  let line = 1;
  const skipTo = (offset: number): void => {
    line += countLineEnds(text.slice(at, offset));
    at = offset;
  };
  const addFence = (marker: string, prefix: string, depth: number): void => {
    const { end, flaw } = endOfFence(text, at, marker, prefix.length);
    const closed = !(flaw === 'unclosed' && end === text.length);
    const { listing, lineEnds } = fences.get(prefix + text.slice(at, end) + (closed ? '' : '\n'), readFence);
    blocks.push({ kind: 'fence', start: at, end, line, depth, listing, marker, prefix, flaw } satisfies Fence);
    at = end;
    line += lineEnds;
  };

  skipTo(FRONT_MATTER.exec(text)?.[0].length ?? 0);
  let commentsClose = true;
  while (at < text.length && nesting <= LIMITS.nesting) {
    if (text[at] === '\n') {
      at++;
      line++;
      continue;
    }
    FENCE_OPENING.lastIndex = at;
    const marker = FENCE_OPENING.exec(text)?.[0];
    if (marker) {
      addFence(marker, '', 0);
      continue;
    }
    if (commentsClose && text.startsWith('<!--', at)) {
      const close = text.indexOf('-->', at);
      commentsClose = close >= 0;
      if (commentsClose) skipTo(lineEnd(text, close));
      continue;
    }
    CHUNK_END.lastIndex = at;
    const end = CHUNK_END.exec(text)?.index ?? text.length;
    const chunk = chunks.get(text.slice(at, end), readChunk);
    nesting = Math.max(nesting, chunk.nesting);
    for (const block of chunk.blocks) {
      blocks.push(moved(block, at, line));
    }
    if (chunk.overrun) {
      skipTo(at + chunk.overrun.start);
      addFence(chunk.overrun.marker, chunk.overrun.prefix, chunk.overrun.depth);
    } else {
      at = end;
      line += chunk.lineEnds;
    }
  }
  return { blocks, nesting };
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

function readFence(source: string): { listing: Listing; lineEnds: number } {
  const lines = source.split('\n');
  const [, prefix = '', info = ''] = /^([ \t]*)(?:`+|~+)(.*)/s.exec(lines[0]!) ?? [];
  return { listing: listingOf(info, lines.slice(1, -1), prefix), lineEnds: lines.length - 1 };
}

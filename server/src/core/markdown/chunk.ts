import type { Block, Fence } from './block';
import { holdsOwnMarker, listingOf } from './fence';
import { layOut, type Leaf } from './layout';
import { Prose } from './prose';
import { skeleton, type Row } from './skeleton';

/** A stretch of the plan that reads the same wherever it stands. Offsets and lines count from its start, from 0. */
export interface Chunk {
  blocks: Block[];
  nesting: number;
  /** A fence that may reach past the chunk. It is not among `blocks`, nor is anything after it. */
  overrun?: Fence;
}

const BOX = /^\[([ xX\u00a0])\]\*?(?:[ \t\u00a0]+|(?=\n)|$)/;

export function readChunk(text: string): Chunk {
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  const rows = skeleton(lines);
  const chunk: Chunk = { blocks: [], nesting: 0 };
  for (const leaf of layOut(rows)) {
    if (leaf.type === 'empty') continue;
    chunk.nesting = Math.max(chunk.nesting, leaf.nesting);
    const row = rows[leaf.firstRow]!;
    const own = lines.slice(row.firstLine, (rows[leaf.lastRow] ?? row).lastLine + 1);
    const block = toBlock(leaf, row, own, starts[row.firstLine]!);
    if (block.kind === 'fence' && overruns(block, leaf)) return { ...chunk, overrun: block };
    chunk.blocks.push(block);
  }
  return chunk;
}

const overruns = (fence: Fence, leaf: Leaf): boolean =>
  fence.marker !== '' &&
  !fence.prefix.includes('>') &&
  ((leaf.nesting === 0 && !leaf.closed) || holdsOwnMarker(fence.listing.text, fence.marker));

function toBlock(leaf: Leaf, row: Row, lines: string[], lineOffset: number): Block {
  const whole = lines.join('\n');
  const start = lineOffset + row.prefix.length;
  const end = lineOffset + whole.length;
  const line = row.firstLine;
  const depth = leaf.items.length;
  if (leaf.type === 'thematicBreak') return { kind: 'rule', start, end, line, depth };
  if (leaf.type === 'code') return { kind: 'fence', start, end, line, depth, ...fenceParts(leaf, row, lines) };

  const unquoted = row.prefix.includes('>') ? whole.replace(/\n[ \t>]+/g, (marks) => '\n'.padEnd(marks.length)) : whole;
  const source = unquoted.slice(row.prefix.length);
  if (leaf.type === 'heading') {
    const hashes = row.rest.startsWith('#') ? /^#+\s*/.exec(source)![0].length : 0;
    const title = hashes > 0 ? source.slice(hashes).replace(/ #+ ?$/, '') : source.slice(0, source.lastIndexOf('\n'));
    return { kind: 'heading', start: start + hashes, end, line, depth, prose: new Prose(title), level: leaf.level };
  }
  const opensItem = leaf.items.at(-1) === leaf.firstRow;
  const boxed = opensItem ? BOX.exec(source) : null;
  const skipped = boxed?.[0].length ?? 0;
  const box = boxed ? { ticked: /x/i.test(boxed[1]!), inset: skipped - 1 } : undefined;
  const prose = new Prose(source.slice(skipped));
  return { kind: 'paragraph', start: start + skipped, end, line, depth, prose, opensItem, box };
}

function fenceParts(leaf: Leaf, row: Row, lines: string[]): Pick<Fence, 'listing' | 'marker' | 'prefix' | 'flaw'> {
  const prefix = row.prefix.replace(/[^\s>]/g, ' ');
  const opening = lines[0]!.slice(row.prefix.length);
  const marker = /^[`~]/.test(row.rest) ? /^`+|^~+/.exec(opening)![0] : '';
  if (marker === '') return { listing: listingOf('', lines, prefix), marker, prefix, flaw: undefined };
  const listing = listingOf(opening.slice(marker.length), lines.slice(1, leaf.closed ? -1 : undefined), prefix);
  return { listing, marker, prefix, flaw: leaf.closed ? undefined : 'unclosed' };
}

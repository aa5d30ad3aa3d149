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
  const place = { start, end: lineOffset + whole.length, line: row.firstLine, depth: leaf.items.length };
  if (leaf.type === 'thematicBreak') return { kind: 'rule', ...place };
  if (leaf.type === 'code') return { kind: 'fence', ...place, ...fenceParts(leaf, row, lines) };

  const unquoted = row.prefix.includes('>') ? whole.replace(/\n[ \t>]+/g, (marks) => '\n'.padEnd(marks.length)) : whole;
  const source = unquoted.slice(row.prefix.length);
  if (leaf.type === 'heading') {
    const hashes = row.rest.startsWith('#') ? /^#+\s*/.exec(source)![0].length : 0;
    const title = hashes > 0 ? source.slice(hashes).replace(/ #+ ?$/, '') : source.slice(0, source.lastIndexOf('\n'));
    return { kind: 'heading', ...place, start: start + hashes, level: leaf.level, prose: new Prose(title) };
  }
  const opensItem = leaf.items.at(-1) === leaf.firstRow;
  const box = opensItem ? BOX.exec(source) : null;
  const skipped = box?.[0].length ?? 0;
  return {
    kind: 'paragraph',
    ...place,
    start: start + skipped,
    prose: new Prose(source.slice(skipped)),
    opensItem,
    box: box ? { ticked: /x/i.test(box[1]!), inset: skipped - 1 } : undefined,
  };
}

function fenceParts(leaf: Leaf, row: Row, lines: string[]): Pick<Fence, 'listing' | 'marker' | 'prefix' | 'flaw'> {
  const prefix = row.prefix.replace(/[^\s>]/g, ' ');
  const opening = lines[0]!.slice(row.prefix.length);
  const marker = /^[`~]/.test(row.rest) ? /^`+|^~+/.exec(opening)![0] : '';
  if (marker === '') return { listing: listingOf('', lines, prefix), marker, prefix, flaw: undefined };
  const listing = listingOf(opening.slice(marker.length), lines.slice(1, leaf.closed ? -1 : undefined), prefix);
  return { listing, marker, prefix, flaw: leaf.closed ? undefined : 'unclosed' };
}

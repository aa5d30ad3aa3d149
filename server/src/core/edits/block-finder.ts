import { addTo } from '../text/groups';

const LONGEST_GRAM = 12;
const HASH_BITS = 20;
const BASE = 31;

/** Calls `visit` with each match, as the block's index and its start, until that returns false. Says if none did. */
export type BlockFinder = (text: string, visit: (block: number, start: number) => boolean) => boolean;

/** Finds many blocks in one pass. Each is looked up by the part of it that is rarest in `sample`. None may be empty. */
export function blockFinder(blocks: string[], sample: string): BlockFinder {
  const size = blocks.reduce((least, block) => Math.min(least, block.length), LONGEST_GRAM);
  const counts = new Uint32Array(2 ** HASH_BITS);
  everyGram(sample, size, (hash) => ++counts[hash]! > 0);

  const byGram = new Map<number, { block: number; offset: number }[]>();
  blocks.forEach((text, block) => {
    let rarest = { count: Infinity, hash: 0, offset: 0 };
    everyGram(text, size, (hash, offset) => {
      if (counts[hash]! < rarest.count) rarest = { count: counts[hash]!, hash, offset };
      return rarest.count > 1;
    });
    addTo(byGram, rarest.hash, { block, offset: rarest.offset });
  });

  return (text, visit) =>
    everyGram(
      text,
      size,
      (hash, at) =>
        byGram
          .get(hash)
          ?.every(
            ({ block, offset }) =>
              at < offset || !text.startsWith(blocks[block]!, at - offset) || visit(block, at - offset),
          ) ?? true,
    );
}

/** A rolling hash of each run of `size` characters (Rabin and Karp). */
function everyGram(text: string, size: number, visit: (hash: number, at: number) => boolean): boolean {
  let leaving = 1;
  for (let power = 0; power < size; power++) leaving = Math.imul(leaving, BASE);
  for (let end = 0, hash = 0; end < text.length; end++) {
    hash = (Math.imul(hash, BASE) + text.charCodeAt(end)) | 0;
    if (end >= size) hash = (hash - Math.imul(leaving, text.charCodeAt(end - size))) | 0;
    if (end >= size - 1 && !visit(Math.imul(hash, 0x9e3779b1) >>> (32 - HASH_BITS), end - size + 1)) return false;
  }
  return true;
}

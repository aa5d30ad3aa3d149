// Files are compared by the words and pairs of words that they share. Making a string of each took a third of the time
// of checking a hundred plans, so each is a number. A rare collision only adds one word to a share.

const WORD_CHARACTER = /[\p{L}\p{N}]/uy;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w$]/.test(String.fromCharCode(code))));

function isInWord(text: string, at: number): boolean {
  WORD_CHARACTER.lastIndex = at;
  return WORD_CHARACTER.test(text);
}

/** One step of FNV-1a. */
const mixed = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);
const NO_WORD = 0x811c9dc5 | 0;

/** A number for each word that `wordsOf` finds. */
export function wordHashes(text: string): Int32Array {
  const hashes = new Int32Array((text.length + 1) >> 1);
  let count = 0;
  let hash = NO_WORD;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code < 128 ? IN_WORD[code] : isInWord(text, at)) hash = mixed(hash, code);
    else if (hash !== NO_WORD) {
      hashes[count++] = hash;
      hash = NO_WORD;
    }
  }
  return hashes.subarray(0, count);
}

/** A number for each pair of neighbouring words. Wrapping lines anew changes none of them. */
export function pairHashes(words: ArrayLike<number>): Int32Array {
  const pairs = new Int32Array(Math.max(0, words.length - 1));
  for (let at = 0; at < pairs.length; at++) pairs[at] = mixed(mixed(NO_WORD, words[at]!), words[at + 1]!);
  return pairs;
}

/** A set of hashes. It is quicker to build than a `Set`. */
export class HashSet {
  /** Each hash is in the first free slot from its own. Zero marks a free one. */
  private readonly slots: Int32Array;
  readonly size: number = 0;

  constructor(hashes: Int32Array) {
    this.slots = new Int32Array(2 ** (33 - Math.clz32(hashes.length)));
    for (let at = 0; at < hashes.length; at++) {
      const slot = this.slotOf(hashes[at]!);
      if (this.slots[slot] === 0) this.size++;
      this.slots[slot] = hashes[at]!;
    }
  }

  has(hash: number): boolean {
    return this.slots[this.slotOf(hash)] === hash;
  }

  values(): number[] {
    return [...this.slots.filter((hash) => hash !== 0)];
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}

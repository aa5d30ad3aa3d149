// Files are compared by the words and pairs of words that they share. Making a string of each took a third of the time
// of checking a hundred plans, so each is a number. A rare collision only adds one word to a share.

const WORD_CHARACTER = /[\p{L}\p{N}_$]/uy;
const IN_WORD = Array.from({ length: 128 }, (_, code) => isInWord(String.fromCharCode(code), 0));

function isInWord(text: string, at: number): boolean {
  WORD_CHARACTER.lastIndex = at;
  return WORD_CHARACTER.test(text);
}

/** One step of FNV-1a. */
const mixed = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);
const NO_WORD = 0x811c9dc5 | 0;

/** A number for each word that `wordsOf` finds. */
export function wordHashes(text: string): number[] {
  const hashes: number[] = [];
  let hash = NO_WORD;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 ? IN_WORD[code] : isInWord(text, at)) hash = mixed(hash, code);
    else if (hash !== NO_WORD) {
      hashes.push(hash);
      hash = NO_WORD;
    }
  }
  if (hash !== NO_WORD) hashes.push(hash);
  return hashes;
}

/** A number for each pair of neighbouring words. Wrapping lines anew changes none of them. */
export const pairHashes = (words: number[]): number[] =>
  words.slice(1).map((word, at) => mixed(mixed(NO_WORD, words[at]!), word));

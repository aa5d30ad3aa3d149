import { walkerIn } from '../../text/walker';
import { unformatted, wordsOf } from '../../verify/code';
import { lineChanges } from '../line-changes';
import { matchesOf } from '../matches';
import type { Pair } from '../widen';

export const hasWords = (line = ''): boolean => /[\p{L}\p{N}]/u.test(line);

/** The lines with words that one block has and another lacks, trimmed. */
export function linesOnlyIn(block: string, other: string): string[] {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const others = new Set(linesOf(other));
  return linesOf(block).filter((line) => hasWords(line) && !others.has(line));
}

/** Each run of lines that a pair adds or changes. */
export const addedParts = ({ before, after }: Pair): string[] =>
  lineChanges(before.split('\n'), after.split('\n'))
    .map(({ lines }) => lines.join('\n'))
    .filter(hasWords);

/** Whether the before block would still be found once the change is made, or once its new lines were moved away. */
export const onlyAdds = ({ before, after }: Pair): boolean =>
  after.includes(before) || linesOnlyIn(before, after).length === 0;

const tokensOf = (line: string): string => unformatted(line).replace(/[ ,]+/g, ' ').trimEnd();

/** A block's tokens, less all that a formatter decides. */
export const essenceOf = (block: string): string => block.split('\n').map(tokensOf).join('');

const MOST_HITS = 100;

/** How often a block stands as whole lines, however it is formatted. It reads only around the block's longest word. */
export function countFormatted(text: string, block: string): number {
  const words = [...new Set(wordsOf(block))].sort((a, b) => b.length - a.length);
  if (words.length === 0 || !words.every((word) => text.includes(word))) return 0;
  const wanted = essenceOf(block);
  const walk = walkerIn(text, 4 * block.length + 200);
  const starts = new Set<number>();
  let readUpTo = 0;
  for (const hit of matchesOf(text, words[0]!, MOST_HITS)) {
    const [from, to] = [walk.up(hit, Infinity), walk.down(hit, Infinity)];
    if (hit + 2 * block.length < readUpTo) continue;
    readUpTo = to === text.length ? Infinity : to;
    // The line that starts at each edge between the tokens of two lines.
    const lineAt = new Map<number, number>();
    let [tokens, offset] = ['', from];
    for (const line of text.slice(from, to).split('\n')) {
      lineAt.set(tokens.length, offset);
      tokens += tokensOf(line);
      offset += line.length + 1;
    }
    lineAt.set(tokens.length, offset);
    for (const at of matchesOf(tokens, wanted))
      if (lineAt.has(at) && lineAt.has(at + wanted.length)) starts.add(lineAt.get(at)!);
  }
  return starts.size;
}

import { unformatted, wordsOf } from '../../landed/code';
import type { Span } from '../../text/span';
import { walkerIn } from '../../text/walker';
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

const lettersOf = (text: string): string => text.replace(/\W+/g, '');

/** How often a block stands as whole lines, however it is formatted. It reads only around the block's longest word. */
export function countFormatted(text: string, block: string): number {
  const words = [...new Set(wordsOf(block))].sort((a, b) => b.length - a.length);
  if (words.length === 0 || !words.every((word) => text.includes(word))) return 0;
  const walk = walkerIn(text, 3 * block.length + 200);
  const windows: Span[] = [];
  for (const hit of matchesOf(text, words[0]!, MOST_HITS)) {
    const [start, end] = [walk.up(hit, Infinity), walk.down(hit, Infinity)];
    const last = windows.at(-1);
    if (last && start <= last.end) last.end = end;
    else windows.push({ start, end });
  }
  // Most passages are ruled out by their letters alone, which is far quicker than reading their tokens.
  const letters = lettersOf(block);
  return windows
    .map(({ start, end }) => text.slice(start, end))
    .filter((passage) => lettersOf(passage).includes(letters))
    .reduce((count, passage) => count + countByTokens(passage, block), 0);
}

function countByTokens(passage: string, block: string): number {
  const lineEdges = new Set([0]);
  let tokens = '';
  for (const line of passage.split('\n')) lineEdges.add((tokens += tokensOf(line)).length);
  const wanted = essenceOf(block);
  return matchesOf(tokens, wanted).filter((at) => lineEdges.has(at) && lineEdges.has(at + wanted.length)).length;
}

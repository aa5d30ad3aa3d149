import { isNoise } from './noise';

const MOST_LINES = 6;
const LONGEST_LINE = 300;
const COMMON_WORDS = new Set('expected should that with this from have does test tests pass fail output'.split(' '));

/** The quoted texts, numbers and longer words of a sentence. */
function keywordsOf(words: string): string[] {
  const found = words.toLowerCase().match(/(?<=`)[^`\s][^`]*(?=`)|[\p{L}\p{N}_][\p{L}\p{N}_.-]{2,}[\p{L}\p{N}]|\d+/gu);
  return [...new Set(found)].filter((word) => !COMMON_WORDS.has(word));
}

/**
 * The few lines that a person needs in order to judge unread words, in the order of the output: the first error of a
 * run that failed, and the lines that share most with the words. Where there is neither, the last lines.
 */
export function relevantLines(words: string, output: string, failed: boolean): string[] {
  const lines = output
    .split('\n')
    .map((line) => line.trimEnd().slice(0, LONGEST_LINE))
    .filter((line) => line !== '' && !line.startsWith('$ '));
  const keywords = keywordsOf(words);
  const firstError = failed ? lines.findIndex((line) => isNoise('error', line)) : -1;
  const scored = lines.map((line, at) => ({
    at,
    score: at === firstError ? Infinity : keywords.filter((word) => line.toLowerCase().includes(word)).length,
  }));
  const chosen = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_LINES)
    .sort((a, b) => a.at - b.at);
  return chosen.length > 0 ? chosen.map(({ at }) => lines[at]!) : lines.slice(-MOST_LINES);
}

import type { Sentence } from './sentence';
import { toNumber, wording } from './vocabulary';

const UNITS: [RegExp, number][] = [
  [/^(?:ms|milli)/i, 1],
  [/^s/i, 1000],
  [/^m/i, 60_000],
  [/^h/i, 3_600_000],
];
const DURATION = String.raw`(\d[\d,_]*(?:\.\d+)?|{N}|an?)[ -]?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\b`;
const TIMEOUTS = [
  String.raw`\b(?:(?:with|under|use|set|give it|allow) )?(?:(?:a|the|its) )?(?:time-? ?out|time limit|limit)(?: (?:of|is|to|at|after|set))*[:=]? ?${DURATION}(?: each)?`,
  String.raw`\b(?:(?:with|under|use|set|give it|allow) )?(?:an? )?${DURATION} (?:time-? ?out|time limit|limit|at most)`,
  String.raw`\b(?:(?:finish(?:es)?|ends?|completes?|done) )?(?:within|in under|in less than|(?:allow(?:ing)?|giv(?:e|ing))(?: it| them| each)?(?: up to)?) ${DURATION}`,
  String.raw`(?<=¤[ ,]+\(?)(?:up to |at most )?${DURATION}(?: (?:is|should be) (?:plenty|enough|ample)| at most| allowed)?(?=[),.:;]|$)`,
].map((template) => wording(template, 'gi'));

export function strikeTimeouts(sentence: Sentence): { index: number; timeoutMs: number }[] {
  if (!/\d ?[a-z]|second|minute|hour|\bmins?\b/i.test(sentence.text)) return [];
  return TIMEOUTS.flatMap((pattern) =>
    [...sentence.text.matchAll(pattern)].map(({ 0: words, 1: amount = '', 2: unit = '', index }) => {
      sentence.strike(index, index + words.length);
      const scale = UNITS.find(([name]) => name.test(unit))![1];
      return { index, timeoutMs: Math.round(toNumber(amount.replaceAll('_', '')) * scale) };
    }),
  );
}

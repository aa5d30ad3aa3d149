import type { Sentence } from './sentence';
import { matchesIn, toNumber, wording } from './vocabulary';

const UNITS: [RegExp, number][] = [
  [/^(?:ms|milli)/i, 1],
  [/^s/i, 1000],
  [/^m/i, 60_000],
  [/^h/i, 3_600_000],
];
const DURATION = String.raw`(\d[\d,_]*(?:\.\d+)?|\b(?:{SPELLED}|half an?|an?(?= [smh][a-z]{2})))[ -]?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\b`;
const WORDS = String.raw`[\w' -]{0,30}?`;
const LIMIT = String.raw`(?:time[- ]?out|time limit|limit)`;
const TIMEOUTS = [
  String.raw`\b(?:(?:with|under|use|set|give it|allow) )?(?:(?:a|the|its) )?${LIMIT}${WORDS}[:=]? ?${DURATION}(?: each)?`,
  String.raw`\b(?:(?:with|under|use|set|give it|allow) )?(?:an? )?${DURATION} (?:${LIMIT}|at (?:the )?most|(?:is|are|should be|will do)${WORDS}${LIMIT})`,
  String.raw`\b(?:(?:finish(?:es)?|ends?|completes?|done) )?(?:within|in under|in less than|(?:allow(?:ing)?|giv(?:e|ing))(?: it| them| each)?(?: up to)?) ${DURATION}`,
  String.raw`\b(?:which |it )?(?:(?:should|must|will) not (?:need|take) (?:more|longer) than|(?:should|must) (?:need|take) (?:no (?:more|longer) than|at most|under)|wait (?:for )?(?:up to|at most)|(?:giv(?:e|ing) up|kill it|stop it|cut it off)${WORDS}(?:after|at)) ${DURATION}`,
  String.raw`(?:\b(?:for|in) )?no (?:longer|more) than ${DURATION}`,
  String.raw`(?:\btreat )?${DURATION}${WORDS}(?:at most|as a hang)`,
  String.raw`${DURATION} (?:is|are|should be) (?:plenty|enough|ample)`,
  String.raw`(?<=¤[ ,]+\(?)(?:up to |at most )?${DURATION}(?: allowed)?(?=[),.:;]|$)`,
].map((template) => wording(template, 'gi'));

export function strikeTimeouts(sentence: Sentence): { index: number; timeoutMs: number }[] {
  if (!/\d[,_]*[ -]?[smh]|second|minute|hour|\b(?:min|sec)s?\b/i.test(sentence.text)) return [];
  return TIMEOUTS.flatMap((pattern) =>
    matchesIn(sentence.text, pattern).map(({ 0: words, 1: amount = '', 2: unit = '', index }) => {
      sentence.strike(index, index + words.length);
      const scale = UNITS.find(([name]) => name.test(unit))![1];
      const count = /^half/i.test(amount) ? 0.5 : toNumber(amount.replaceAll('_', ''));
      return { index, timeoutMs: Math.round(count * scale) };
    }),
  );
}

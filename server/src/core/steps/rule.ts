import { CuedWording, cuesIn } from './cued';
import type { Check } from './reading';
import type { Sentence } from './sentence';
import { toNumber } from './vocabulary';

/** What a wording matched, by group name. */
export interface Found {
  words: string;
  /** The whole sentence, as it was before anything was struck out. */
  sentence: string;
  text(group: string): string;
  number(group: string): number;
  /** The quoted texts in a group. */
  spans(group: string): string[];
  /** Whether the command is expected to fail, as far as has been read. */
  red: boolean;
}

/** One way of stating an expectation. `read` returns nothing to decline. Its examples are checked by the tests. */
export interface Rule {
  wording: CuedWording;
  examples: string[];
  read(found: Found): Check | Check[] | undefined;
}

export const rule = (cues: string, template: string, examples: string[], read: Rule['read']): Rule => ({
  wording: new CuedWording(cues, template, 'dgi'),
  examples,
  read,
});

export const FAILS: Check = { kind: 'fails' };

export interface Stated {
  from: number;
  to: number;
  check: Check;
}

export function applyRules(rules: Rule[], sentence: Sentence, red: boolean): Stated[] {
  const stated: Stated[] = [];
  let unread = cuesIn(sentence.text);
  for (const row of rules) {
    if (unread.isSpent) break;
    if (!row.wording.mayMatch(unread)) continue;
    const { pattern } = row.wording;
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(sentence.text));) {
      const { 0: words, index, groups = {}, indices } = match;
      const spans = (group: string): string[] => {
        const [from, to] = indices?.groups?.[group] ?? [0, 0];
        return sentence.spansIn(from, to).map((at) => sentence.literal(at));
      };
      const text = (group: string): string => groups[group] ?? '';
      const number = (group: string): number => toNumber(spans(group)[0] ?? text(group).trim());
      const checks = row.read({
        words,
        sentence: sentence.original,
        text,
        number,
        spans,
        red: red || stated.some(({ check }) => isFailure(check)),
      });
      if (!checks) continue;
      sentence.strike(index, index + words.length);
      unread = cuesIn(sentence.text);
      for (const check of Array.isArray(checks) ? checks : [checks])
        stated.push({ from: index, to: index + words.length, check });
    }
  }
  return stated;
}

export const isFailure = (check: Check): boolean =>
  check.kind === 'fails' || (check.kind === 'exit' && check.code !== 0);

export const isAbsence = (check: Check): boolean =>
  check.kind === 'clean' ||
  check.kind === 'omits' ||
  (check.kind === 'count' && check.count === 0 && check.of !== 'passed');

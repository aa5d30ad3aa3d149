import type { Tally } from './test-run';

export type Counts = Partial<Record<'passed' | 'failed' | 'errors' | 'skipped' | 'total', number>>;

/** A home-made summary, such as `parser: 12 passed, 0 failed`. */
export interface SummaryLine {
  counts: Counts;
  target?: string;
  /** It calls itself the total of the lines before it. */
  isTotal: boolean;
  /** Tests in the total that it does not account for are unknown, rather than failed as in `7/8 passed`. */
  mustAddUp?: boolean;
  /** The line without its numbers. */
  wording: string;
}

const NOUN = '(?:(?:unit |integration )?(?:test cases?|tests?|checks?|cases?|specs?|examples?|assertions?|runs))';
const WORDS: [keyof Counts, string][] = [
  ['passed', 'passed|passing|passes|pass|succeeded|ok|good'],
  ['failed', 'failed|failing|failures?|fails?|bad'],
  ['errors', 'errors?|errored'],
  ['skipped', 'skipped|skips?|pending|ignored|todo|held'],
  ['total', 'total|run|ran|executed'],
];
const WORD = `(${WORDS.map(([, words]) => words).join('|')})`;
const FIELD_OF = WORDS.map(([field, words]) => ({ field, words: new RegExp(`^(?:${words})$`, 'i') }));
const COUNT = '(\\d{1,9})(?![.:]?\\d)';
const OUT_OF = '(?: ?/ ?| of | out of )';

const fieldOf = (word = ''): keyof Counts => FIELD_OF.find(({ words }) => words.test(word))?.field ?? 'total';
const phrase = (source: string): RegExp => new RegExp(`(?:${source})(?![\\w/%])`, 'iy');

/** A summary is these phrases and punctuation, and nothing else: prose that mentions a count is not one. */
const PHRASES: [RegExp, (match: string[]) => Counts][] = [
  // 7/7 passed, 7 of 8 tests passed
  [
    phrase(`${COUNT}${OUT_OF}${COUNT} (?:${NOUN} )?${WORD}`),
    ([, count, total, word]) => ({ total: Number(total), [fieldOf(word)]: Number(count) }),
  ],
  // passed 7/8
  [
    phrase(`(?:${NOUN} )?${WORD}:? ${COUNT}${OUT_OF}${COUNT}(?: ${NOUN})?`),
    ([, word, count, total]) => ({ total: Number(total), [fieldOf(word)]: Number(count) }),
  ],
  // in 0.3s, 12 assertions, 100%, 2 warnings
  [
    phrase(`(?:in |time elapsed: )?\\d[\\d.]{0,12} ?(?:ms|s|sec|seconds|%)|\\d+ (?:assertions?|warnings?)(?! \\w)`),
    () => ({}),
  ],
  // 9 tests passed, 0 failures
  [phrase(`${COUNT} (?:${NOUN} )?${WORD}`), ([, count, word]) => ({ [fieldOf(word)]: Number(count) })],
  // 14 tests
  [phrase(`${COUNT} ${NOUN}`), ([, count]) => ({ total: Number(count) })],
  // passed: 7, Tests run: 5, fail=0, but not TAP's `ok 1`
  [
    phrase(`(?!ok \\d)(?:${NOUN} )?${WORD}(?: ${NOUN})?(?: *[:=] *| +)${COUNT}(?: ${NOUN})?`),
    ([, word, count]) => ({ [fieldOf(word)]: Number(count) }),
  ],
  // Tests: 5, but not `test 5`
  [phrase(`${NOUN}(?<=s)(?:[:=] *| )${COUNT}`), ([, count]) => ({ total: Number(count) })],
  [phrase('all|and|with|ok|passed|pass|failed|failure|fail|success|successfully|done'), () => ({})],
];
const PUNCTUATION = /[\s,;.!|()[\]=*#<>—–✓✔✅✗✘✖❌ℹ-]*/y;

const NUMBERED_TEST = /^ *(?:(?:not )?ok \d+(?:$| (?!tests|passed))|(?:pass|fail) \d+$)/i;
const STARTS_WITH_COUNT = new RegExp(`^ *\\d+ (?:${NOUN} )?${WORD}`, 'i');
const LOG_LEVEL = /^\[(?:INFO|WARNING|ERROR)\] /;
const MAVEN_CLASS = / --? in ([\w.$]+)$/;
const PREFIX = /^[\s=*#✓✔✅✗✘✖❌-]*(?:(?:ok|PASS|FAIL) +)?(?:\[([\w./ -]{1,80})\]:?|(\w[\w./: -]{0,80}?):) /;
const TOTAL_LABEL = /^(?:(?:grand )?totals?|overall|all)(?: tests)?$/i;
const PLAIN_LABEL =
  /^(?:(?:tests? |final )?(?:results?|summary)|tests?|checks?|ok|pass(?:ed)?|fail(?:ed)?|success|done)$/i;
const NOT_TESTS = /(?:suites|files|snapshots)$/i;
const ALL_WELL = /\b(?:ok|pass|passed|success)\b/i;

function countsOf(text: string): Counts | undefined {
  const counts: Counts = {};
  for (let at = 0; ;) {
    PUNCTUATION.lastIndex = at;
    at += PUNCTUATION.exec(text)?.[0].length ?? 0;
    if (at === text.length) break;
    const found = phraseAt(text, at);
    if (!found || Object.keys(found.counts).some((field) => field in counts)) return undefined;
    Object.assign(counts, found.counts);
    at = found.end;
  }
  const fields = Object.keys(counts).join();
  // 200 OK
  if (fields === 'passed' && !/pass|test|check/i.test(text)) return undefined;
  // OK (5 tests)
  if (fields === 'total' && ALL_WELL.test(text)) counts.failed = 0;
  return fields === '' ? undefined : counts;
}

function phraseAt(text: string, at: number): { counts: Counts; end: number } | undefined {
  for (const [pattern, read] of PHRASES) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { counts: read(match), end: pattern.lastIndex };
  }
  return undefined;
}

export function summaryLineOf(line: string): SummaryLine | undefined {
  if (line.length > 200 || !/\d/.test(line) || NUMBERED_TEST.test(line)) return undefined;
  const suffix = MAVEN_CLASS.exec(line);
  const text = line.slice(0, suffix?.index).replace(LOG_LEVEL, '');
  const prefix = PREFIX.exec(text);
  const name = (prefix?.[1] ?? prefix?.[2] ?? '').trim();
  const rest = text.slice(prefix?.[0].length);
  const unnamed = countsOf(text);
  const named = prefix && !NOT_TESTS.test(name) ? countsOf(rest) : undefined;
  // In `Tests: 5 passed` the 5 belongs to the word after it.
  const counts = named && (!unnamed || STARTS_WITH_COUNT.test(rest)) ? named : unnamed;
  if (!counts) return undefined;
  const label = counts === named ? name : (suffix?.[1] ?? '');
  const isTotal = TOTAL_LABEL.test(label);
  const target = label === '' || isTotal || PLAIN_LABEL.test(label) ? undefined : label;
  return { counts, target, isTotal, wording: text.replace(/[\d.]+/g, '') };
}

/** Undefined for counts that say nothing of tests, such as `3 errors`. Not `exact` if they do not add up. */
export function tallyOf({ counts, mustAddUp }: SummaryLine): { tally: Tally; exact: boolean } | undefined {
  const { passed, total, skipped = 0 } = counts;
  const statesFailures = mustAddUp || counts.failed !== undefined || counts.errors !== undefined;
  const failed = (counts.failed ?? 0) + (counts.errors ?? 0);
  if (total === undefined) {
    if (passed === undefined && !counts.failed) return undefined;
    return { tally: { passed: passed ?? 0, failed, skipped }, exact: passed !== undefined };
  }
  if (passed === undefined && !statesFailures) return undefined;
  const rest = total - (passed ?? 0) - failed - skipped;
  const tally = { passed: passed ?? Math.max(0, rest), failed: statesFailures ? failed : Math.max(0, rest), skipped };
  return { tally, exact: passed !== undefined && statesFailures ? rest === 0 || rest === -skipped : rest >= 0 };
}

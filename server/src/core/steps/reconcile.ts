import { kindOf } from './command-kind';
import type { Expectation, Run } from './reading';
import { namesError } from './reasons';
import { isFailure } from './rule';

type Count = Extract<Expectation, { kind: 'count' }>;

const ERROR_CODE = /\b(?:E|TS)\d{4}\b/;
/** These say what they are doing even when all is well. */
const NARRATES = /^(?:cargo (?:check|build|clippy)|make)(?: (?!-q\b|-s\b|--quiet|--silent)\S+)*$/;
const CRASH_MESSAGE = /is not (?:a function|defined|iterable)|no attribute|cannot|unexpected|undefined|unknown/i;
const QUOTES_TOTAL = /\b(\d+) (?:passed|passing|tests?|checks?|cases?)\b|\b(?:pass|tests)[ =:]+(\d+)|^1\.\.(\d+)/i;

/** Settles what depends on the other expectations of the same commands. */
export function reconcile({ commands, expectations: stated }: Run): Expectation[] {
  if (stated.length === 0) return stated;
  const meant = withoutStrayFailure(stated);
  const worded = meant.flatMap(settleWords(meant, commands.at(-1)?.text ?? ''));
  return withoutRepeats(settleFigures(settleTotals(settleFailures(worded))));
}

function withoutRepeats(stated: Expectation[]): Expectation[] {
  const seen = new Set<string>();
  return stated.filter((check) => {
    const hasLike = stated.some((other) => other !== check && other.kind === check.kind);
    const key = hasLike ? JSON.stringify({ ...check, start: 0, end: 0, words: '' }) : check.kind;
    return !seen.has(key) && seen.add(key);
  });
}

/** Where every test is counted as passing, a bare "fail" is the name of a counter or a remark. */
function withoutStrayFailure(stated: Expectation[]): Expectation[] {
  const all = largest(countsOf(stated, 'all'));
  const allPass = all > 0 && all === largest(countsOf(stated, 'passed')) && largest(countsOf(stated, 'failed')) === 0;
  return allPass ? stated.filter(({ kind, words }) => kind !== 'fails' || !/^fail(?:ed|ures?)?$/i.test(words)) : stated;
}

/** Words that mean one thing beside a failure, a summary or a quoted line, and another without. */
function settleWords(stated: Expectation[], command: string): (check: Expectation) => Expectation | Expectation[] {
  const red = stated.some(isFailure);
  const failing = stated.flatMap((check) =>
    check.kind === 'named-test' && check.outcome === 'failed' ? [check.name] : [],
  );
  const quotes = (pattern: RegExp): boolean =>
    stated.some((check) => 'text' in check && check.kind !== 'omits' && pattern.test(check.text));
  const failsTo = (pattern: RegExp): boolean =>
    stated.some((check) => check.kind === 'fails' && pattern.test(check.words));
  const doesNotCompile = quotes(ERROR_CODE) || quotes(/error:|^undefined:/) || failsTo(/compil|build|link/);
  const quotesSummary = quotes(/(?:failures|errors)=\d+\)|\d failed|fail \d/);
  const printsSomething = stated.some(
    (check) =>
      check.kind === 'edge-line' ||
      (check.kind === 'prints' && check.as !== 'name') ||
      (check.kind === 'count' && check.count > 0),
  );
  const reasons = stated.flatMap((check) =>
    check.kind === 'line-count'
      ? (check.holding ?? [])
      : (check.kind === 'prints' && check.as === 'part') || (check.kind === 'only-error' && check.text !== '')
        ? check.text
        : [],
  );
  const codes = reasons.flatMap((text) => ERROR_CODE.exec(text)?.[0] ?? []);
  const reason = reasons.find((text) => ERROR_CODE.test(text)) ?? reasons[0];

  return (check) => {
    const quote = { start: check.start, end: check.end, words: check.words };
    const onlyFailing: Expectation = { kind: 'only-failing', names: failing, ...quote };
    const onlyError = (text: string): Expectation => ({
      kind: 'only-error',
      text,
      or: codes.filter((code) => !text.includes(code)),
      ...quote,
    });
    switch (check.kind) {
      case 'tests-ran':
        if (!red) return stated.some(({ kind }) => kind === 'exit') ? [] : { kind: 'exit', code: 0, ...quote };
        // "The library compiles and the test does not" speaks of two things.
        return doesNotCompile || kindOf(command) === 'build' || failsTo(/\bnot\b/) ? [] : check;
      case 'silent':
        // "Quiet apart from its last line": there is output, but no complaint.
        return printsSomething || (NARRATES.test(command) && /nothing to|silent|quiet/.test(check.words))
          ? (['error', 'warning'] as const).map((of) => ({ kind: 'clean', of, ...quote }))
          : check;
      case 'clean':
        // Of tests that must fail, "no errors" says how they fail.
        return red && check.of === 'error' ? { kind: 'by-assertion', ...quote } : check;
      case 'prints':
        // unittest counts failures and errors apart, so "both errors" is not every test that failed.
        return quotes(/failures=\d+, errors=/) ? { ...check, perFailure: false } : check;
      case 'by-assertion':
        // Then only some of the failures are assertions.
        return stated.some(namesError) || quotes(CRASH_MESSAGE) ? [] : check;
      case 'tests-pass':
        return red ? onlyFailing : check;
      case 'only-error':
        if (check.text !== '') return check;
        return reason === undefined ? onlyFailing : onlyError(reason);
      case 'line-count':
        return ERROR_CODE.test(check.holding ?? '')
          ? [onlyError(check.holding!), { kind: 'error-count', count: check.count, ...quote }]
          : check;
      case 'only-failing':
        return failing.length === 0 && quotesSummary ? [] : onlyFailing;
      case 'count':
        if (check.of !== 'failed' || check.target) return check;
        if (check.count === 0 && red)
          return /error|rais|throw/i.test(check.words) ? { kind: 'by-assertion', ...quote } : [];
        if (doesNotCompile && /\berrors?$/i.test(check.words))
          return { kind: 'error-count', count: check.count, ...quote };
        // A runner's own summary is exact; "both errors" beside it may be some of the failures.
        return quotesSummary ? [] : check;
      default:
        return check;
    }
  };
}

const countsOf = (stated: Expectation[], ...kinds: Count['of'][]): Count[] =>
  stated.filter(
    (check): check is Count => check.kind === 'count' && !check.target && !check.each && kinds.includes(check.of),
  );

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

const largest = (counts: Count[]): number => Math.max(0, ...counts.map(({ count }) => count));

/** The count in a quoted summary, such as `Ran 17 tests`. */
function quotedTotal(stated: Expectation[]): number {
  const quoted = stated.flatMap((check) => ('text' in check ? (QUOTES_TOTAL.exec(check.text)?.slice(1) ?? []) : []));
  return Math.max(0, ...quoted.filter(Boolean).map(Number));
}

/** "2 fail and 1 errors" is three; "3 fail: 2 failures and 1 error" is three too. */
function settleFailures(stated: Expectation[]): Expectation[] {
  const failures = countsOf(stated, 'failed').filter(({ count }) => count > 0);
  const [first] = failures;
  if (!first) return stated;
  const most = largest(failures);
  const others = sum(failures.map(({ count }) => count)) - most;
  const mixesKinds = new Set(failures.map(({ words }) => /error/i.test(words))).size > 1;
  const added = mixesKinds && (others !== most || failures.length === 2) ? most + others : most;
  // With the total and the passes given, a smaller number is a share of the failures.
  const passes = countsOf(stated, 'passed');
  const rest = passes.length > 0 ? largest(countsOf(stated, 'all')) - largest(passes) : 0;
  const isShare = rest > added && countsOf(stated, 'skipped').every(({ count }) => count === 0);
  return stated.flatMap((check): Expectation | Expectation[] => {
    if (check !== first) return failures.includes(check as Count) ? [] : check;
    const { start, end, words } = first;
    return isShare
      ? { kind: 'figure', value: most, start, end, words }
      : { ...first, count: added, subset: first.subset && failures.length === 1 };
  });
}

/** Several counts of the same tests are a whole and its parts, or parts alone: "the 3 new and the 5 old pass". */
function settleTotals(stated: Expectation[]): Expectation[] {
  if (!stated.some(({ kind }) => kind === 'count')) return stated;
  const red = stated.some(isFailure);
  const groups = red ? [countsOf(stated, 'all'), countsOf(stated, 'passed')] : [countsOf(stated, 'all', 'passed')];
  const skipped = largest(countsOf(stated, 'skipped'));
  // "Four from the one, three from the other" gives no total.
  const loose = stated.flatMap((check) => (check.kind === 'figure' && check.isPart && !red ? check.value : []));
  const settled = new Map<Expectation, Count | undefined>();
  for (const counts of groups) {
    const wholes = counts.filter(({ subset }) => !subset);
    const most = Math.max(largest(wholes), red ? 0 : quotedTotal(stated));
    const added = sum([...counts.map(({ count }) => count), ...(wholes.length > 0 ? loose : [])]);
    for (const check of counts) {
      const isWhole =
        !check.subset && (check.count === most || (check.of === 'passed' && check.count + skipped === most));
      const hasParts = (loose.length > 0 || counts.some(({ count }) => count < most - skipped)) && added !== 2 * most;
      if (wholes.length === 0 && added > most)
        settled.set(check, check === counts[0] ? { ...check, count: added } : undefined);
      else settled.set(check, isWhole ? { ...check, orTotal: hasParts ? added : undefined } : undefined);
    }
  }
  // "7 tests, 4 in `a` and 3 in `b`": the total is checked even where the runner does not tell its files apart.
  const shares = stated.filter((check): check is Count => check.kind === 'count' && check.target !== undefined);
  if (shares.length > 1 && sum(shares.map(({ count }) => count)) === Math.max(largest(groups[0]!), quotedTotal(stated)))
    for (const check of shares) settled.set(check, { ...check, ifShown: true });
  return stated.flatMap((check) => (settled.has(check) ? (settled.get(check) ?? []) : check));
}

/** A loose number needs no check of its own when it is a part of a checked total, or explains a quoted answer. */
function settleFigures(stated: Expectation[]): Expectation[] {
  if (stated.some(isFailure) || !stated.some(({ kind }) => kind === 'figure' || kind === 'named-test')) return stated;
  const total = Math.max(largest(countsOf(stated, 'all', 'passed')), quotedTotal(stated));
  const isAnswered = stated.some(
    (check) =>
      check.kind === 'silent' ||
      (check.kind === 'prints-lines' && check.exactly) ||
      (check.kind === 'prints' && check.as === 'line'),
  );
  return stated.flatMap((check): Expectation | Expectation[] => {
    // A quiet runner names no test that passes, and the count covers it.
    if (check.kind === 'named-test' && total > 0 && !check.words.includes(' ')) return { ...check, ifShown: true };
    if (check.kind !== 'figure') return check;
    if (check.unit !== undefined && stated.some((other) => other.kind === 'count' && other.each)) return [];
    if (total === 0) return isAnswered && !check.ofTests ? [] : check;
    return check.unit !== undefined || check.beside !== undefined ? { ...check, ifShown: true } : [];
  });
}

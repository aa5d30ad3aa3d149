import type { CheckOf } from '../steps/reading';
import { commandsOf } from '../shell/parse';
import { endsWithPath, isWithin } from '../text/paths';
import { shorten } from '../text/visible';
import { listed, plural } from '../text/words';
import { isWholeLine, needlePattern } from './needle';
import { FAILING_LINE, PASSING_LINE } from './noise';
import type { Observation } from './observer';
import { rule, unknown, type Ruling } from './verdict';

const TROUBLE =
  /\b[1-9]\d* (?:warning|skipped|failed|error|xfailed|xpassed|ignored|deselected|todo)|\b(?:skipped|failures|errors)=[1-9]|^not /;
const SUMMARY_LINE =
  /^(?:[#ℹ] \w+ [\d.]+|OK|PASS|FAIL|ok\s.*|Ran all test suites.*|\s*(?:Snapshots|Time|Start at|Duration)\b.*)$/;

export const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '');

export const shown = (line: string | undefined): string =>
  line === undefined ? 'no output' : `“${shorten(line.trim(), 200)}”`;

export function isSearch(command: string): boolean {
  const words = commandsOf(command).at(-1)?.words ?? [];
  return /^(?:[ef]?grep|rg|ag|ack)$/.test(words[0] === 'git' ? (words[1] ?? '') : (words[0] ?? ''));
}

/** The line says more than the quoted text, and what it adds is bad news: "5 passed, 1 skipped". */
const addsTrouble = (line: string, text: string): boolean =>
  TROUBLE.test(line.replace(needlePattern(text), '').trimStart());

// How TAP, node's spec reporter, pytest, unittest, cargo and jest open their report of one failure.
const REPORT_OPENINGS = [
  /^(?= *not ok \d)/m,
  /^(?=test at \S+:\d)/m,
  /^(?=_{3,} \S.* _{3,}$)/m,
  /^(?=(?:ERROR|FAIL): \w+ \()/m,
  /^(?=---- \S+ stdout ----$)/m,
  /^(?= *● \S)/m,
];
const REPORT_END = /^(?:ok \d|=+ short test summary|failures:$)/m;

/** One report for each failed test, if the output divides into just that many. */
function failureReports({ head, complete, tests }: Observation): string[] {
  const divisions = complete ? REPORT_OPENINGS.map((opening) => `\n${head}`.split(opening).slice(1)) : [];
  const reports = divisions.find(({ length }) => length === tests?.failed) ?? [];
  // Plain TAP may give its reasons apart from its results.
  return reports.every((report) => linesOf(report).length > 2)
    ? reports.map((report) => report.split(REPORT_END)[0]!)
    : [];
}

export function judgePrints(check: CheckOf<'prints'>, seen: Observation, red: boolean): Ruling {
  const sighting = seen.sightings.get(check.text);
  if (!sighting) {
    const actual = seen.lines <= 1 ? shown(linesOf(seen.head)[0]) : 'it is not in the output';
    return check.as === 'name' ? unknown(actual) : rule(false, actual);
  }
  const holding =
    check.ofFailure && seen.complete
      ? linesOf(seen.head).filter((line) => needlePattern(check.text).test(line) && !line.includes('# Subtest:'))
      : [];
  if (
    holding.length > 0 &&
    holding.every((line) => PASSING_LINE.test(line) && !FAILING_LINE.test(line) && !/\d (?:pass|fail)/.test(line))
  )
    return unknown(`it stands only beside a test that passed: ${shown(holding[0])}`);
  const failures = seen.tests?.failed ?? 0;
  if (check.perFailure && sighting.count < failures)
    return rule(false, `${plural(failures, 'test')} failed, and it is printed ${plural(sighting.count, 'time')}`);
  const lacking = check.perFailure
    ? failureReports(seen).find((report) => !needlePattern(check.text).test(report))
    : undefined;
  if (lacking !== undefined) return rule(false, `it is not in the report of ${shown(linesOf(lacking)[0])}`);
  if (sighting.whole) return rule(true, shown(sighting.line));
  if (!red && addsTrouble(sighting.line, check.text)) return rule(false, shown(sighting.line));
  if (check.as !== 'line' || red || isSearch(seen.command)) return rule(true, shown(sighting.line));
  // A tool's summary is quoted in part as a matter of course; a program's own answer is not.
  const isSummary =
    (seen.tests !== undefined && /\s/.test(check.text)) ||
    /^(?:cargo|go|git|wc|npm|make|pytest|ls)\b/.test(seen.command);
  if (
    isSummary &&
    /^(?:\s|$|[.,;:])/.test(sighting.line.split(needlePattern(check.text))[1] ?? '') &&
    !/^gate\b/.test(check.text)
  )
    return rule(true, shown(sighting.line));
  return seen.lines === 1 ? rule(false, shown(sighting.line)) : unknown(`it is only part of ${shown(sighting.line)}`);
}

export function judgeLines(check: CheckOf<'prints-lines'>, seen: Observation): Ruling {
  const lines = linesOf(seen.head);
  if (check.exactly) {
    const at = [...check.lines, undefined].findIndex((line, index) =>
      line === undefined ? lines[index] !== undefined : !isWholeLine(lines[index] ?? '', line),
    );
    return at < 0
      ? rule(seen.complete, 'those lines')
      : rule(
          false,
          lines[at] === undefined ? `only ${plural(lines.length, 'line')}` : `line ${at + 1} is ${shown(lines[at])}`,
        );
  }
  const missing = check.lines[seen.progress.get(check.lines) ?? 0];
  return missing === undefined
    ? rule(true, 'those lines')
    : rule(false, `${shown(missing)} is not there, or not in that order`);
}

export function judgeLineCount({ count, holding }: CheckOf<'line-count'>, seen: Observation): Ruling {
  if (holding !== undefined && !seen.complete) return unknown('the output is too long to count them');
  const found =
    holding === undefined ? seen.lines : linesOf(seen.head).filter((line) => needlePattern(holding).test(line)).length;
  return rule(found === count, plural(found, 'line'));
}

export function judgeEdgeLine({ edge, text, match }: CheckOf<'edge-line'>, seen: Observation, red: boolean): Ruling {
  const lines = edge === 'first' ? linesOf(seen.head) : linesOf(seen.tail).reverse();
  const [line] = lines;
  if (line === undefined) return rule(false, shown(line));
  // Runners pad their summary and add the time, which no plan can quote.
  const bare = line
    .replace(/^=+ | =+$/g, '')
    .replace(/(?:;? finished)? in [\d.]+ ?m?s\b.*$|(?<!\s)\s+(?:[\d.]+s|\(cached\))$/, '');
  if (isWholeLine(line, text) || isWholeLine(bare.replace(/\s+/g, ' '), text)) return rule(true, shown(line));
  if (match === 'whole') return rule(false, shown(line));
  const summaryLines =
    edge === 'last' && seen.tests
      ? Math.max(
          0,
          lines.findIndex((other) => !SUMMARY_LINE.test(other)),
        )
      : 0;
  // After a failure, each tool on the way out adds a line of its own.
  const found = lines
    .slice(0, summaryLines + (red && edge === 'last' ? 5 : 1))
    .find((other) => needlePattern(text).test(other));
  return rule(found !== undefined && (red || !addsTrouble(found, text)), shown(found ?? line));
}

export function judgeListing(
  check: CheckOf<'lists'> | CheckOf<'lists-not'>,
  seen: Observation,
  logPath?: string,
): Ruling {
  const { listing } = seen;
  if (!listing) return unknown('git could not be asked for the full list');
  const isNamed = (file: string, name: string): boolean => endsWithPath(file, name) || isWithin(name, file);
  const actual = listing.length === 0 ? 'no file' : listed(listing, 20);
  if (check.kind === 'lists-not')
    return rule(
      !check.paths.some(
        (name) => listing.includes(name) || (!name.includes('/') && listing.some((file) => isNamed(file, name))),
      ),
      actual,
    );
  if (check.withLog && !logPath) return unknown('the plan does not say which file is the log');
  const names = check.withLog ? [...check.paths, logPath!] : check.paths;
  const complete = names.every((name) => listing.some((file) => isNamed(file, name)));
  const extra = listing.filter((file) => !names.some((name) => isNamed(file, name)));
  const counted =
    check.count === undefined || [listing.length, listing.length - Number(check.withLog)].includes(check.count);
  // "The two sources and `a.test.js`" names fewer files than it counts.
  const byCount = check.count !== undefined && check.count > check.paths.length;
  return rule(complete && (byCount ? counted : !check.only || extra.length === 0), actual);
}

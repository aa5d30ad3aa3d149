import { readFailures } from '../../runners/failures';
import { withoutQuotedSource } from '../../runners/quoted-source';
import { plural } from '../../text/words';
import type { Kind, Outcome } from '../kind';
import { needlePattern } from '../needle';
import type { Observation } from '../observer';
import { brokenTestLine, failuresOf, linesOf, textOf } from '../output';
import { differs, held, quoted, unknown, worst, type Ruling } from '../verdict';

/** The output of a failure has this text, and not only in source that an error quotes. */
export interface Reason {
  kind: 'reason';
  text: string;
  /** It stood in quotation marks, where authors often paraphrase. */
  mayBeParaphrase?: boolean;
  /** The report of every failed test has it. */
  each?: boolean;
}

/** Lines that name a test without saying that it fails. */
const NO_FAILURE = /^\s*(?:ok\b|[✔✓√▶]|# Subtest:|=== RUN|--- PASS|PASS\b)|\.\.\. ok$| PASSED\b/;
// How TAP, node's spec reporter, pytest, unittest, cargo, jest, vitest and go open their report of one failure.
const REPORT_OPENINGS = [
  /^(?= *not ok \d)/m,
  /^(?=test at \S+:\d)/m,
  /^(?=_{3,} \S.* _{3,}$)/m,
  /^(?=(?:ERROR|FAIL): \w+ \()/m,
  /^(?=---- \S+ stdout ----$)/m,
  /^(?= *● \S)/m,
  /^(?= FAIL +\S.* > )/m,
  /^(?=FAILED \S+ - )/m,
];
const REPORT_END = /^(?:ok \d|=+ short test summary|failures:$)/m;
const EXCEPTION = /\b[A-Z]\w*(?:Error|Exception)\b/;

/** One report for each failed test, if the output divides into just that many. */
function reportsOf(seen: Observation): string[] | undefined {
  return REPORT_OPENINGS.map((opening) => `\n${textOf(seen)}`.split(opening).slice(1))
    .find(({ length }) => length === seen.tests?.failed)
    ?.map((report) => report.split(REPORT_END)[0]!);
}

function judgeEach({ text }: Reason, seen: Observation, found: string): Ruling {
  const failed = seen.tests?.failed ?? 0;
  if (failed === 1) return held(quoted(found));
  const reports = reportsOf(seen);
  if (!reports?.length) return unknown(`the output does not say why each of ${plural(failed, 'test')} failed`);
  const lacking = reports.find(
    (report) =>
      !needlePattern(text).test(
        [withoutQuotedSource(report), ...readFailures(report).map(({ line }) => line)].join('\n'),
      ),
  );
  return lacking === undefined ? held(quoted(found)) : differs(`it is not in ${quoted(linesOf(lacking)[0])}`);
}

/** A failure beside the one that the plan gives: the test is broken, or another exception is raised too. */
function otherFailure(seen: Observation, { checks }: Outcome): string | undefined {
  const reasons = checks.flatMap((check) => (check.kind === 'reason' ? check.text : []));
  const isGiven = (line: string): boolean => reasons.some((text) => needlePattern(text).test(line));
  const broken = brokenTestLine(seen);
  if (broken !== undefined && !isGiven(broken)) return broken;
  if ((seen.tests?.failed ?? 0) < 2) return undefined;
  const lines = failuresOf(seen).flatMap(({ kind, line }) => (kind === 'assertion' ? [] : line));
  const raised = new Set([...reasons, ...lines.filter(isGiven)].map((text) => EXCEPTION.exec(text)?.[0]));
  return lines.find((line) => EXCEPTION.test(line) && !raised.has(EXCEPTION.exec(line)![0]));
}

function judgeOne(check: Reason, seen: Observation, outcome: Outcome): Ruling {
  // Some runners print an error's class and its message apart, and the list of failures joins them.
  const reported = failuresOf(seen).find(({ line }) => needlePattern(check.text).test(line))?.line;
  const sighting = seen.sightings.get(check.text)?.line ?? reported;
  if (sighting === undefined) {
    const [first] = failuresOf(seen);
    const actual = first ? `it is not in the output, which has ${quoted(first.line)}` : 'it is not in the output';
    return (check.mayBeParaphrase ? unknown : differs)(actual);
  }
  const found =
    reported ??
    linesOf(withoutQuotedSource(textOf(seen))).find(
      (line) => needlePattern(check.text).test(line) && !NO_FAILURE.test(line),
    );
  if (found === undefined) return unknown(`no error has it, only ${quoted(sighting)}`);
  if (check.each) return judgeEach(check, seen, found);
  const other = otherFailure(seen, outcome);
  return other === undefined ? held(quoted(found)) : unknown(`it also fails with ${quoted(other)}`);
}

export const reason: Kind<Reason> = {
  isReason: true,
  describe: ({ text, each }) => `${each ? 'each failure' : 'the failure'} has ${quoted(text)}`,
  judge(check, outcome) {
    const showing = outcome.seen.filter(({ sightings }) => sightings.has(check.text));
    // Several commands may each have a reason of their own.
    const isShared = outcome.checks.filter(({ kind }) => kind === 'reason').length > 1 && showing.length > 0;
    return worst((isShared ? showing : outcome.seen).map((seen) => judgeOne(check, seen, outcome)));
  },
};

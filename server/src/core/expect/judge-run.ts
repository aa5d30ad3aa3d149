import type { Command, Expectation, Run } from '../steps/reading';
import { isFailure } from '../steps/rule';
import { describe } from './describe';
import { judgeBlame, judgeByAssertion, judgeErrorCount, judgeOnlyError, otherException } from './judge-failure';
import { judgeFigure } from './judge-figure';
import {
  isSearch,
  judgeEdgeLine,
  judgeLineCount,
  judgeLines,
  judgeListing,
  judgePrints,
  linesOf,
  shown,
} from './judge-output';
import { judgeNamedTest, judgeOnlyFailing, judgeSpared } from './judge-targets';
import { judgeCount, judgeTestsPass, judgeTestsRan } from './judge-tests';
import { didNotStart } from './noise';
import type { Observation } from './observer';
import { best, rule, unknown, worst, type Ruling, type Verdict } from './verdict';

/** A command must exit 0 unless the step says otherwise. */
export function judgeExit({ expectations }: Run, command: Command, seen: Observation): Verdict {
  const stated =
    expectations.find((check) => check.kind === 'exit') ?? expectations.find((check) => check.kind === 'fails');
  const { start, end } = stated ?? command;
  const verdict = (ruling: Ruling): Verdict => ({
    ...ruling,
    command: command.text,
    expected: stated ? describe(stated) : 'exits 0',
    span: { start, end },
    implied: !stated,
  });
  const actual = `exit ${seen.exit}`;
  if (!stated || !isFailure(stated))
    return verdict(
      rule(seen.exit === 0 || (!stated && seen.exit === 1 && findsNothing(expectations, command)), actual),
    );

  const wanted = stated.kind === 'exit' ? seen.exit === stated.code : seen.exit !== 0;
  const reasons = expectations.flatMap((check) => (check.kind === 'prints' ? check.text : []));
  const notFound = seen.exit === 126 || seen.exit === 127;
  const obstacle =
    notFound || !seen.tests ? (didNotStart(seen.tail) ?? (notFound ? 'command not found' : undefined)) : undefined;
  const isTheReason =
    (stated.kind === 'exit' && notFound) ||
    reasons.some(
      (text) =>
        obstacle?.includes(text) && /not found|no such|missing|no rule|no test target|could not find/i.test(text),
    );
  return verdict(
    wanted && obstacle && !isTheReason
      ? rule(false, `${actual}, but it never ran: ${shown(obstacle)}`)
      : rule(wanted, actual),
  );
}

const findsNothing = (expectations: Expectation[], command: Command): boolean =>
  isSearch(command.text) &&
  expectations.some(
    (check) =>
      check.kind === 'silent' ||
      (check.kind === 'prints' && check.text === '0') ||
      (check.kind === 'line-count' && check.count === 0),
  );

const namesPasses = ({ tests }: Observation): boolean => [...(tests?.tests.values() ?? [])].includes('passed');

/** Judges every expectation but the exit status, once all the run's commands have ended. */
export function judgeExpectations(run: Run, seen: Observation[], logPath?: string): Verdict[] {
  const command = run.commands.map(({ text }) => text).join('\n');
  return run.expectations.flatMap((check) => {
    const found = judge(check, run.expectations, seen, logPath);
    const isUnsaid = found?.result === 'unknown' && !(check.kind === 'named-test' && seen.some(namesPasses));
    const ruling = check.ifShown && isUnsaid ? rule(true, found.actual) : found;
    return ruling
      ? [
          {
            ...ruling,
            command,
            expected: describe(check),
            span: { start: check.start, end: check.end },
            ofReason: run.expectations.some(isFailure) && ['prints', 'blames'].includes(check.kind),
          },
        ]
      : [];
  });
}

function judge(check: Expectation, all: Expectation[], seen: Observation[], logPath?: string): Ruling | undefined {
  const red = all.some(isFailure);
  const last = seen.at(-1)!;
  const each = (ruling: (one: Observation) => Ruling): Ruling => worst(seen.map(ruling))!;
  switch (check.kind) {
    case 'exit':
    case 'fails':
      return undefined;
    case 'prints': {
      const ruling = (check.each ? worst : best)(seen.map((one) => judgePrints(check, one, red)))!;
      const other = red && ruling.result === 'held' ? otherException(check, all, last) : undefined;
      return other === undefined
        ? ruling
        : check.perFailure
          ? rule(false, shown(other))
          : unknown(`it also raises ${shown(other)}`);
    }
    case 'prints-lines':
      return judgeLines(check, last);
    case 'edge-line':
      return check.each ? each((one) => judgeEdgeLine(check, one, red)) : judgeEdgeLine(check, last, red);
    case 'omits':
      return each(({ sightings }) =>
        rule(
          !sightings.has(check.text),
          sightings.has(check.text) ? shown(sightings.get(check.text)!.line) : 'it is not printed',
        ),
      );
    case 'silent':
      return each(({ lines, head }) => rule(lines === 0, shown(linesOf(head)[0])));
    case 'line-count':
      return judgeLineCount(check, last);
    case 'only-error':
      return each((one) => judgeOnlyError(check, one));
    case 'error-count':
      return judgeErrorCount(check, last);
    case 'blames':
      return best(seen.map((one) => judgeBlame(check, all, one)));
    case 'by-assertion':
      return each((one) => judgeByAssertion(all, one));
    case 'figure':
      return judgeFigure(check, seen, red);
    case 'clean':
      return each(({ noise }) =>
        rule(noise[check.of] === undefined, noise[check.of] === undefined ? 'none' : shown(noise[check.of])),
      );
    case 'tests-pass':
      return judgeTestsPass(check, seen);
    case 'tests-ran':
      return judgeTestsRan(seen);
    case 'count':
      return judgeCount(check, seen, red ? [...all, { kind: 'fails' }] : all);
    case 'named-test':
      return judgeNamedTest(check, seen);
    case 'spared':
      return judgeSpared(check, seen);
    case 'only-failing':
      return judgeOnlyFailing(check, seen, all);
    case 'lists':
    case 'lists-not':
      return judgeListing(check, last, logPath);
  }
}

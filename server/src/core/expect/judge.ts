import { runsTests } from '../shell/role';
import { kindOf } from './check';
import { describe } from './describe';
import type { TaskFacts } from './kind';
import { judgeStatus } from './kinds/exit';
import { Observer, type Observation } from './observer';
import { expectsFailure, type Command, type Run } from './run';
import { doubtAboutTests } from './sound-tests';
import { signOfTrouble } from './trouble';
import { unknown, type Ruling, type Verdict } from './verdict';

/** Watches one command of a run for what its judges will ask. */
export function observerFor({ expectations }: Run, command: Command, countTests = false): Observer {
  const texts = expectations.flatMap((check) => ('text' in check ? check.text : []));
  return new Observer(command.text, texts, countTests || expectations.length > 0 || runsTests(command.text));
}

const weighed = (run: Run, ruling: Ruling): Ruling =>
  run.inDoubt && ruling.result === 'differs' ? unknown(ruling.actual) : ruling;

/** The verdict on a command's exit status, which must be 0 unless the plan says otherwise. */
export function judgeExit(run: Run, command: Command, seen: Observation): Verdict {
  const { expectations } = run;
  const stated = expectations.find(({ kind }) => kind === 'exit') ?? expectations.find(({ kind }) => kind === 'fails');
  const { start, end } = stated ?? command;
  return {
    ...weighed(run, judgeStatus(expectations, seen)),
    command: command.text,
    expected: stated ? describe(stated) : 'exits 0',
    span: { start, end },
    implied: !stated,
  };
}

/** The verdicts on all else, once the run's commands have ended. */
export function judgeRun(run: Run, seen: Observation[], facts: TaskFacts = {}): Verdict[] {
  const command = run.commands.map(({ text }) => text).join('\n');
  const outcome = { ...facts, seen, checks: run.expectations };
  const verdicts = run.expectations.flatMap((check): Verdict[] => {
    const kind = kindOf(check);
    const ruling = kind.judge(check, outcome);
    if (!ruling) return [];
    const span = { start: check.start, end: check.end };
    const ofReason = kind.isReason && expectsFailure(run) && seen.every(({ exit }) => exit !== 0);
    const expected = check.kind === 'fails' ? 'fails on an assertion or an undefined name' : describe(check);
    return [{ ...weighed(run, ruling), command, expected, span, ofReason }];
  });
  if (verdicts.some(({ result }) => result === 'differs')) return verdicts;

  // Whatever else the plan says, tests that were meant to pass must have run, and nothing else may have gone wrong.
  const doubts = run.commands.flatMap(({ text, start, end }, at): Verdict[] => {
    const ofTests = runsTests(text) && !expectsFailure(run) ? doubtAboutTests(seen[at]!, outcome) : undefined;
    const doubt = ofTests ?? signOfTrouble(seen[at]!, run.expectations);
    if (!doubt || verdicts.some(({ actual }) => actual === doubt.actual)) return [];
    const expected = ofTests ? 'its tests run, and none fails' : 'nothing else goes wrong';
    return [{ ...unknown(doubt.actual), command: text, expected, span: { start, end }, implied: true }];
  });
  return [...verdicts, ...doubts];
}

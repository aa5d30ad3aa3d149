import type { Check } from '../expect/check';
import { expectsFailure, isFailure, type Command, type Expectation, type Run } from '../expect/run';
import { rolesIn, runsTests } from '../shell/role';
import type { Span } from '../text/span';
import { looksLikeFailure } from './cues';
import { runsIn, type Reading } from './reading';
import type { Met } from './unread';

/** Each is weighed against the others, so the rest of an endless list goes to a person. */
const MOST_EXPECTATIONS = 200;

const NEEDS_FAILURE: Check['kind'][] = ['reason', 'not-defined', 'fails-by', 'only-error', 'others-pass'];

const SPEAKS_OF_TESTS: Check['kind'][] = ['test-count', 'named-test'];

export const isSuccess = (check: Check): boolean =>
  check.kind === 'passes' || (check.kind === 'exit' && check.code === 0);

/** Collects a step's actions in written order, and ties each expectation to the commands that it speaks of. */
export class StepBuilder {
  readonly reading: Reading = {
    actions: [],
    unread: [],
    notes: [],
    onRequest: [],
    commits: false,
    isGate: false,
  };
  readonly met: Met[] = [];
  /** The commands that the prose is speaking of. */
  current?: Run;
  /** What is said of the next command: "Tests pass: `make test`". */
  waiting?: Expectation[];
  saysCommit = false;

  constructor(readonly titleSaysFails: boolean) {}

  get runs(): Run[] {
    return runsIn(this.reading);
  }

  get isFailing(): boolean {
    return (this.waiting ?? this.current?.expectations ?? []).some(isFailure);
  }

  private get onlyLooks(): boolean {
    const roles = this.waiting ? [] : (this.current?.commands ?? []).flatMap(({ text }) => rolesIn(text));
    return roles.length > 0 && roles.every((role) => role === 'search');
  }

  addRun(commands: Command[]): void {
    this.current = { kind: 'run', commands, expectations: this.waiting ?? [] };
    this.waiting = undefined;
    this.reading.actions.push(this.current);
  }

  /** A result that follows an edit cannot be that of a command before the edit. */
  addEdit(action: Exclude<Reading['actions'][number], Run>): void {
    this.reading.actions.push(action);
    this.current = undefined;
  }

  addUnread(words: Omit<Met, 'actionsBefore' | 'run'>): void {
    this.met.push({ ...words, actionsBefore: this.reading.actions.length, run: this.current });
  }

  /** It refuses a check that has no command to speak of, that gives the reason for no failure, or that contradicts. */
  expect(check: Check, span: Span): boolean {
    const stated = this.waiting ?? this.current?.expectations;
    if (!stated || stated.length >= MOST_EXPECTATIONS) return false;
    if (check.kind === 'lines' && check.lines.length === 0) return false;
    if (SPEAKS_OF_TESTS.includes(check.kind) && this.onlyLooks) return false;
    const isFailing = stated.some(isFailure);
    if (NEEDS_FAILURE.includes(check.kind) && !isFailing && (!this.titleSaysFails || stated.some(isSuccess)))
      return false;
    const contradicts = isFailure(check) ? stated.some(isSuccess) : isSuccess(check) && isFailing;
    if (contradicts && this.current) this.current.inDoubt = true;
    if (contradicts) return false;
    if (check.kind === 'exit' && stated.some((other) => other.kind === 'exit' && other.code !== check.code))
      return false;
    if (check.kind !== 'fails' || !stated.some(({ kind }) => kind === 'fails')) stated.push({ ...check, ...span });
    return true;
  }

  /** "And nothing else" makes the list of lines or files before it whole. */
  closeList(): boolean {
    const stated = this.current?.expectations ?? [];
    const last = stated.at(-1);
    if (last?.kind === 'lists') last.only = true;
    else if (last?.kind === 'lines') last.others = 'forbidden';
    else if (last?.kind === 'prints' && last.where === 'line')
      return this.expect(
        { kind: 'line-count', count: stated.filter(({ kind }) => kind === 'prints').length },
        { start: last.start, end: last.end },
      );
    else return false;
    return true;
  }

  /** One `Expected:` line under several commands may speak of them all, so it is held against each. */
  joinUnstatedRuns(): void {
    const { actions } = this.reading;
    for (let previous = actions.at(-2); previous?.kind === 'run'; previous = actions.at(-2)) {
      const run = this.current;
      if (!run || run.expectations.length + previous.expectations.length > 0) return;
      if (previous.commands.every(({ text }) => rolesIn(text).length === 0)) return;
      if (this.met.some(({ actionsBefore }) => actionsBefore >= actions.length - 1)) return;
      run.commands.unshift(...previous.commands);
      run.inDoubt = true;
      actions.splice(-2, 1);
    }
  }

  /** What a run that fails prints is its reason. Of any other run, such a text leaves open whether it is to fail. */
  settleTexts(): void {
    for (const run of this.runs) {
      const fails = run.expectations.some(({ kind }) => kind === 'fails');
      run.expectations = run.expectations.map((check) => {
        if (check.kind !== 'prints' || !fails) return check;
        return {
          kind: 'reason',
          text: check.text,
          mayBeParaphrase: check.mayBeParaphrase,
          start: check.start,
          end: check.end,
        };
      });
      const texts = run.expectations.flatMap((check) => {
        if (check.kind === 'lines') return check.lines;
        return check.kind === 'prints' || check.kind === 'edge-line' ? check.text : [];
      });
      if (!expectsFailure(run) && !run.expectations.some(isSuccess) && texts.some(looksLikeFailure)) run.inDoubt = true;
      // Not every runner prints the word by which authors say that tests pass.
      if (texts.includes('PASS') && run.commands.some(({ text }) => runsTests(text))) run.inDoubt = true;
    }
  }
}

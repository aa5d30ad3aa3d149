import { commitSubject, gitCalls } from '../../shell/git-command';
import {
  runsIn,
  type Check,
  type Command,
  type Expectation,
  type Quote,
  type ReadAction,
  type Reading,
  type Run,
} from './reading';
import { isFailure } from './rule';

/** Collects a step's actions in written order, and ties each expectation to the commands that it speaks of. */
export class StepBuilder {
  readonly reading: Reading = { actions: [], claims: [], asides: [], commits: false, isGate: false };
  /** The commands that the prose is speaking of. */
  current?: Run;
  private waiting: { expectations: Expectation[]; timeoutMs?: number } = { expectations: [] };

  get runs(): Run[] {
    return runsIn(this.reading);
  }

  /** The commands since the last edit: naming one of them again does not run it again. */
  get recentCommands(): string[] {
    const { actions } = this.reading;
    const since = actions.slice(
      Math.max(actions.length - 20, actions.findLastIndex(({ kind }) => kind !== 'run') + 1, 0),
    );
    return since.flatMap((action) => (action.kind === 'run' ? action.commands.slice(-20).map(({ text }) => text) : []));
  }

  get red(): boolean {
    return (this.current ?? this.waiting).expectations.some(isFailure);
  }

  get hasReason(): boolean {
    return (
      this.current?.expectations.some(
        (check) => 'text' in check && !(check.kind === 'prints' && check.as === 'name'),
      ) ?? false
    );
  }

  addAction(action: ReadAction): void {
    this.reading.actions.push(action);
  }

  /** `joined`: the plan speaks of this command and the one before together, as in "`a` and `b`: all pass". */
  addCommand(command: Command, joined: boolean): void {
    const timed = { ...command, timeoutMs: this.waiting.timeoutMs };
    if (joined && this.current?.expectations.length === 0) this.current.commands.push(timed);
    else this.addAction((this.current = { kind: 'run', commands: [timed], expectations: this.waiting.expectations }));
    this.waiting = { expectations: [] };
  }

  returnTo(text: string): void {
    this.current = this.runs.findLast((run) => run.commands.some((command) => command.text === text));
  }

  expect(check: Check, quote: Quote, forNext = false): void {
    ((forNext ? undefined : this.current) ?? this.waiting).expectations.push({ ...check, ...quote });
  }

  limit(timeoutMs: number, forNext: boolean): void {
    if (forNext || !this.current) this.waiting.timeoutMs = timeoutMs;
    else for (const command of this.current.commands) command.timeoutMs ??= timeoutMs;
  }

  /** "Nothing else." makes the list before it exact. */
  closeList(): boolean {
    const expectations = this.current?.expectations ?? [];
    const last = expectations.at(-1);
    if (last?.kind === 'lists') last.only = true;
    else if (last?.kind === 'prints-lines') last.exactly = true;
    else if (last?.kind === 'prints')
      expectations.push({
        ...last,
        kind: 'line-count',
        count: expectations.filter(({ kind }) => kind === 'prints').length,
      });
    else return last?.kind === 'line-count' || last?.kind === 'lists-not';
    return true;
  }

  finish(): Reading {
    const { reading } = this;
    // Nothing follows that these could be true of.
    reading.claims.push(...this.waiting.expectations.map(({ start, end, words }) => ({ start, end, words })));
    for (const run of this.runs) run.expectations = reconcile(run.expectations);
    if (reading.commits) this.placeCommit();
    reading.claims = reading.claims.filter((claim, at) => claim.start !== reading.claims[at - 1]?.start);
    return reading;
  }

  /** A `git commit` with a message of its own is run as written. Any other stands for the task's commit. */
  private placeCommit(): void {
    const { actions } = this.reading;
    const calls = (action: ReadAction, name: string): string[][] =>
      action.kind === 'run' ? action.commands.flatMap(({ text }) => gitCalls(text, name)) : [];
    const at = actions.findIndex((action) => calls(action, 'commit').length > 0);
    const own = actions[at];
    if (own?.kind !== 'run') {
      actions.splice(actions.findLastIndex((action) => calls(action, 'add').length > 0) + 1, 0, { kind: 'commit' });
      return;
    }
    const isBare = (command: Command): boolean =>
      /^git commit\b[^\n&;|]*$/.test(command.text) &&
      gitCalls(command.text, 'commit').every(
        (args) => /^(?:<.*>|\.\.\.|…|)$/.test(commitSubject(args) ?? '') && !args.includes('-F'),
      );
    if (!own.commands.some(isBare)) return;
    own.commands = own.commands.filter((command) => !isBare(command));
    actions.splice(own.commands.length > 0 ? at + 1 : at, own.commands.length > 0 ? 0 : 1, { kind: 'commit' });
  }
}

/** "2 fail and 1 errors" is three; "3 fail: 2 failures and 1 error" is three too. */
function failedInAll(counts: (Expectation & { count: number })[]): number {
  const [most = 0, ...rest] = counts.map(({ count }) => count).sort((a, b) => b - a);
  const others = rest.reduce((sum, count) => sum + count, 0);
  const mixesKinds = new Set(counts.map(({ words }) => /error/i.test(words))).size > 1;
  return others === most && !(mixesKinds && rest.length === 1) ? most : mixesKinds ? most + others : most;
}

/** Settles what depends on the other expectations of the same commands. */
function reconcile(stated: Expectation[]): Expectation[] {
  const red = stated.some(isFailure);
  const counts = stated.filter((check) => check.kind === 'count');
  const failing = stated.flatMap((check) =>
    check.kind === 'named-test' && check.outcome === 'failed' ? [check.name] : [],
  );
  const failures = counts.filter((check) => check.of === 'failed' && !check.target && check.count > 0);
  const doesNotCompile = stated.some(
    (check) =>
      ('text' in check && /\b(?:E|TS)\d{4}\b|error:/.test(check.text)) ||
      (check.kind === 'fails' && /compil|build|link/.test(check.words)),
  );
  const printsSomething = stated.some(
    (check) =>
      check.kind === 'edge-line' ||
      (check.kind === 'prints' && check.as !== 'name') ||
      (check.kind === 'count' && check.count > 0),
  );
  const quotesSummary = stated.some(
    (check) => 'text' in check && check.kind !== 'omits' && /(?:failures|errors)=\d|\d failed|fail \d/.test(check.text),
  );
  const reason = stated.flatMap((check) => (check.kind === 'prints' && check.as === 'part' ? check.text : []))[0];
  const seen = new Set<string>();
  return stated
    .flatMap((check): Expectation | Expectation[] => {
      const { start, end, words } = check;
      if (check.kind === 'tests-ran' && !red)
        return stated.some(({ kind }) => kind === 'exit') ? [] : { kind: 'exit', code: 0, start, end, words };
      // "The library compiles and the test does not" speaks of two things.
      if (
        check.kind === 'tests-ran' &&
        stated.some((other) => other.kind === 'fails' && /\bnot\b|compil|build/.test(other.words))
      )
        return [];
      // "One error" of a compiler is no failed test.
      if (
        check.kind === 'count' &&
        check.of === 'failed' &&
        check.count > 0 &&
        /^\w+ errors?$/i.test(words) &&
        doesNotCompile
      )
        return [];
      // "Quiet apart from its last line", "the linter has nothing to say": there is output, but no complaint.
      if (check.kind === 'silent' && printsSomething)
        return (['error', 'warning'] as const).map((of) => ({ kind: 'clean', of, start, end, words }));
      // unittest counts failures and errors apart, so "both errors" is not every test that failed.
      if (
        check.kind === 'prints' &&
        stated.some((other) => 'text' in other && /failures=\d+, errors=/.test(other.text))
      )
        return { ...check, perFailure: false };
      // A runner's own summary is exact; "both errors" beside it may be some of the failures.
      if (check.kind === 'count' && check.of === 'failed' && quotesSummary && /\b(?:errors?|the|both)\b/i.test(words))
        return [];
      if (check.kind === 'tests-pass' && red) return { kind: 'only-failing', names: failing, start, end, words };
      if (check.kind === 'only-error' && check.text === '')
        return reason ? { ...check, text: reason } : { kind: 'only-failing', names: failing, start, end, words };
      if (check.kind === 'count' && failures.length > 1 && failures.includes(check))
        return check === failures[0] ? { ...check, count: failedInAll(failures), subset: false } : [];
      if (check.kind === 'only-failing' && failing.length === 0 && quotesSummary) return [];
      if (check.kind === 'only-failing') return { ...check, names: failing };
      if (check.kind !== 'count' || !check.subset || check.target) return check;
      // "The 3 new and the 5 old tests pass" is one count, and a breakdown if the whole is stated too.
      const alike = counts.filter(
        (other) => !other.target && (other.of === check.of || (!red && other.of !== 'skipped' && other.count > 0)),
      );
      if (alike.some((other) => !other.subset) || alike[0] !== check) return [];
      return { ...check, count: alike.reduce((sum, other) => sum + other.count, 0) };
    })
    .filter((check) => {
      const key = JSON.stringify({ ...check, start: 0, end: 0, words: '' });
      return !seen.has(key) && seen.add(key);
    });
}

import { commitSubject, gitCalls } from '../shell/git-command';
import { kindOf } from './command-kind';
import {
  expectationsIn,
  runsIn,
  type Check,
  type Command,
  type Expectation,
  type Quote,
  type ReadAction,
  type Reading,
  type Run,
  type UnreadKind,
} from './reading';
import { reconcile } from './reconcile';
import { isFailure } from './rule';

/** Each is weighed against the others, so the rest of an endless list goes to a person. */
const MOST_EXPECTATIONS = 200;

/** V8 gives each spread copy a shape of its own, which would slow all that reads it. */
const expectation = (check: Check, quote: Quote): Expectation => Object.assign({}, check, quote);

/** Collects a step's actions in written order, and ties each expectation to the commands that it speaks of. */
export class StepBuilder {
  readonly reading: Reading = {
    actions: [],
    unread: [],
    notes: [],
    onRequest: [],
    claims: [],
    asides: [],
    commits: false,
    isGate: false,
  };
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

  addAction(action: ReadAction): void {
    this.reading.actions.push(action);
  }

  /** `joined`: the plan speaks of this command and the one before together, as in "`a` and `b`: all pass". */
  addCommand(command: Command, joined: boolean): void {
    const timed = { text: command.text, start: command.start, end: command.end, timeoutMs: this.waiting.timeoutMs };
    if (joined && this.current?.expectations.length === 0) this.current.commands.push(timed);
    else this.addAction((this.current = { kind: 'run', commands: [timed], expectations: this.waiting.expectations }));
    this.waiting = { expectations: [] };
  }

  /** "First `a`, then `b`. Each ends in `OK`": nothing was said of the first, so this is said of both. */
  joinLastTwo(): void {
    const { actions } = this.reading;
    const [previous, last] = actions.slice(-2);
    if (previous?.kind !== 'run' || last?.kind !== 'run' || last !== this.current) return;
    const isAlike = kindOf(previous.commands[0]!.text) === kindOf(last.commands[0]!.text);
    if (!isAlike || previous.expectations.length + last.expectations.length > 0) return;
    last.commands.unshift(...previous.commands);
    actions.splice(-2, 1);
  }

  returnTo(text: string): void {
    this.current = this.runs.findLast((run) => run.commands.some((command) => command.text === text));
  }

  returnToRunBefore(offset: number): void {
    this.current = this.runs.findLast((run) => run.commands[0]!.start < offset) ?? this.current;
  }

  expect(check: Check, quote: Quote, forNext = false): void {
    const { expectations } = (forNext ? undefined : this.current) ?? this.waiting;
    if (expectations.length < MOST_EXPECTATIONS) expectations.push(expectation(check, quote));
    else if (this.reading.claims.length === 0) this.reading.claims.push(quote);
  }

  /** "Neither run warns" speaks of the run before the current one too. */
  expectOfPrevious(check: Check, quote: Quote): void {
    const previous = this.runs.at(-2);
    const isAlike = kindOf(previous?.commands[0]?.text) === kindOf(this.current?.commands[0]?.text);
    if (previous && isAlike && this.current?.commands.length === 1 && !previous.expectations.some(isFailure))
      previous.expectations.push(expectation(check, quote));
  }

  limit(timeoutMs: number, forNext: boolean): void {
    if (forNext || !this.current) this.waiting.timeoutMs = timeoutMs;
    else for (const command of this.current.commands) command.timeoutMs ??= timeoutMs;
  }

  extendList(path: string): boolean {
    const last = this.current?.expectations.at(-1);
    if (last?.kind === 'lists') last.paths.push(path);
    return last?.kind === 'lists';
  }

  /** "Nothing else." makes the list before it exact. */
  closeList(run = this.current): boolean {
    const expectations = run?.expectations ?? [];
    const last = expectations.findLast(({ kind }) => !['exit', 'clean', 'figure', 'lists-not', 'omits'].includes(kind));
    const listing = expectations.findLast((check) => check.kind === 'lists');
    if (listing) listing.only = true;
    else if (last?.kind === 'named-test')
      expectations.push({
        ...last,
        kind: 'count',
        of: 'all',
        count: expectations.filter(({ kind }) => kind === 'named-test').length,
      });
    else if (last?.kind === 'prints-lines') last.exactly = true;
    else if (last?.kind === 'prints' && !expectations.some(({ kind }) => kind === 'line-count'))
      expectations.push({
        ...last,
        kind: 'line-count',
        count: expectations.filter(({ kind }) => kind === 'prints').length,
      });
    else return expectations.some(({ kind }) => kind === 'line-count' || kind === 'lists-not' || kind === 'silent');
    return true;
  }

  /** "So does `b`": all that was said of the run before holds for this one, but for its counts. */
  expectTheSame(): void {
    const [previous, run] = this.runs.slice(-2);
    if (previous && run) run.expectations.push(...previous.expectations.filter(isAboutOutcome));
  }

  finish(): Reading {
    const { reading } = this;
    // Nothing follows that these could be true of.
    reading.claims.push(...this.waiting.expectations.map(({ start, end, words }) => ({ start, end, words })));
    for (const check of expectationsIn(reading))
      if (check.kind === 'lists' && check.paths.length === 0 && check.count === undefined) reading.claims.push(check);
    this.joinByTarget();
    for (const run of this.runs) run.expectations = reconcile(run);
    if (reading.commits) this.placeCommit();
    reading.claims = reading.claims.filter((claim, at) => claim.start !== reading.claims[at - 1]?.start);
    const commands = this.runs.flatMap((run) => run.commands);
    const kindAt = ({ start }: Quote): UnreadKind => {
      const run = this.runs.findLast((one) => one.commands[0]!.start < start);
      if (commands.length === 0) return 'work';
      if (!run || run.expectations.length === 0) return 'after';
      return run.expectations.some(isFailure) ? 'reason' : 'remark';
    };
    reading.unread = reading.claims.map(({ start, end, words }) => ({
      start,
      end,
      words,
      kind: kindAt({ start, end, words }),
    }));
    reading.notes = reading.asides;
    return reading;
  }

  /** "`a`, then `b`: 2 in `x`, 3 in `y`" speaks of both, if it is the first that runs `x`. */
  private joinByTarget(): void {
    const [previous, last] = this.reading.actions.slice(-2);
    if (previous?.kind !== 'run' || last?.kind !== 'run' || previous.expectations.length > 0) return;
    const names = (run: Run, target: string): boolean => run.commands.some(({ text }) => text.includes(target));
    const isOfBoth = last.expectations.some(
      (check) => check.kind === 'count' && check.target && names(previous, check.target) && !names(last, check.target),
    );
    if (!isOfBoth) return;
    last.commands.unshift(...previous.commands);
    this.reading.actions.splice(-2, 1);
  }

  /** A `git commit` with a message of its own is run as written. Any other stands for the task's commit. */
  private placeCommit(): void {
    const { actions } = this.reading;
    const calls = (action: ReadAction, name: string): string[][] =>
      action.kind === 'run' ? action.commands.flatMap(({ text }) => gitCalls(text, name)) : [];
    const at = actions.findIndex((action) => calls(action, 'commit').length > 0);
    const own = actions[at];
    if (own?.kind !== 'run') {
      const staging = actions.findLastIndex((action) => calls(action, 'add').length > 0);
      actions.splice(staging < 0 ? actions.length : staging + 1, 0, { kind: 'commit' });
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

const isAboutOutcome = (check: Check): boolean =>
  'text' in check ? !/\d/.test(check.text) : 'count' in check ? check.count === 0 : check.kind !== 'figure';

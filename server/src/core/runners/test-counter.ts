import { lineEnd, lineStart } from '../text/lines';
import { bun } from './bun';
import { cargo } from './cargo';
import { ctest } from './ctest';
import { deno } from './deno';
import { go } from './go';
import { homeMade } from './home-made';
import { jest } from './jest';
import { Ledger } from './ledger';
import { maven } from './maven';
import { mocha } from './mocha';
import { nextest } from './nextest';
import { nodeTest } from './node-test';
import { oneLine } from './one-line';
import { playwright } from './playwright';
import { ANNOUNCEMENT, PREFIX, Prefixes } from './prefixes';
import { prove } from './prove';
import { pytest } from './pytest';
import type { Runner } from './runner';
import { tap } from './tap';
import { unittest } from './unittest';
import { vitest } from './vitest';
import type { TestRun } from './test-run';

/** A line goes down this table until a reader claims it, so runners with looser formats come later. */
const RUNNERS: Runner[] = [
  nextest,
  cargo,
  go,
  maven,
  ctest,
  playwright,
  deno,
  bun,
  oneLine,
  pytest,
  unittest,
  prove,
  tap,
  nodeTest,
  vitest,
  jest,
  mocha,
];

const LONGEST_LINE = 1000;
const MOST_PREFIXES = 1000;

/** Finds the lines that any of the runners wants. One shared `^` keeps it cheap in the middle of a line. */
function linesOf(runners: Runner[], opening = '^'): string {
  const starts = runners.map((runner) => runner.starts.source);
  const keywords = runners.flatMap((runner) => runner.keywords?.source ?? []);
  return [`${opening}(?:${starts.join('|')})`, ...keywords].join('|');
}

/** Keeps both ends, where the outcomes are. Always copies: a stored slice would keep its whole chunk alive. */
function shortCopy(line: string): string {
  const half = LONGEST_LINE / 2;
  const short = line.length > LONGEST_LINE ? `${line.slice(0, half)}…${line.slice(-half)}` : line;
  return ` ${short}`.slice(1, short.endsWith('\r') ? -1 : undefined);
}

/** The output of one process, or of several one after another. */
class Stream {
  private finished: Ledger | undefined;
  private readonly readers = RUNNERS.map((runner) => ({
    wanted: new RegExp(linesOf([runner])),
    reader: runner.reader((run) => (this.finished ??= new Ledger()).merge(run)),
  }));
  private readonly lastResort = homeMade.reader();

  get isQuoting(): boolean {
    return this.readers.some(({ reader }) => reader.quoting);
  }

  read(line: string, mayBeHomeMade: boolean): void {
    if (mayBeHomeMade && !this.finished) this.lastResort.read(line);
    const quoter = this.readers.find(({ reader }) => reader.quoting);
    for (const { wanted, reader } of quoter ? [quoter] : this.readers) {
      if (wanted.test(line) && reader.read(line)) return;
    }
  }

  /** What known runners reported. */
  runs(): Ledger[] {
    return [this.finished, ...this.readers.map(({ reader }) => reader.unfinished?.())].flatMap((run) => run ?? []);
  }

  homeMadeRuns(): Ledger[] {
    const run = this.lastResort.unfinished?.();
    return run ? [run] : [];
  }
}

/** Counts the tests in a command's output as it streams by, in bounded memory. */
export class TestCounter {
  private readonly wanted = new RegExp(
    `${linesOf([...RUNNERS, homeMade], `^(?:${PREFIX})?`)}|^(?:${ANNOUNCEMENT})`,
    'gm',
  );
  private readonly prefixes = new Prefixes();
  private readonly main = new Stream();
  /** A workspace tool mixes the lines of its packages, each behind a prefix of its own. */
  private readonly prefixed = new Map<string, Stream>();
  private lostLines = false;

  /** Takes whole lines without escape codes. How they are split into chunks does not affect the result. */
  write(lines: string): void {
    this.wanted.lastIndex = 0;
    for (let match; (match = this.wanted.exec(lines));) {
      const end = lineEnd(lines, match.index);
      this.read(shortCopy(lines.slice(lineStart(lines, match.index), end)));
      this.wanted.lastIndex = end + 1;
    }
  }

  /** The runs so far, or undefined when no runner's output was recognised. */
  result(): TestRun | undefined {
    const orHomeMade = (runs: Ledger[], stream: Stream): Ledger[] => (runs.length > 0 ? runs : stream.homeMadeRuns());
    const ofPackages = [...this.prefixed.values()].flatMap((stream) => orHomeMade(stream.runs(), stream));
    const runs = orHomeMade([...this.main.runs(), ...ofPackages], this.main);
    if (runs.length === 0) return undefined;
    const total = new Ledger();
    for (const run of runs) total.merge(run);
    total.counted &&= !this.lostLines;
    return total.toTestRun();
  }

  private read(line: string): void {
    const split = this.main.isQuoting ? undefined : this.prefixes.split(line);
    if (!split?.isCertain) this.main.read(line, true);
    if (!split) return;
    if (!this.prefixed.has(split.prefix) && this.prefixed.size < MOST_PREFIXES)
      this.prefixed.set(split.prefix, new Stream());
    const stream = this.prefixed.get(split.prefix);
    stream?.read(split.rest, split.isCertain);
    this.lostLines ||= !stream && split.isCertain;
  }
}

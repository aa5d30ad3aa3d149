import { cargo } from './cargo';
import { go } from './go';
import { homeMade } from './home-made';
import { jest } from './jest';
import { Ledger } from './ledger';
import { mocha } from './mocha';
import { nodeTest } from './node-test';
import { prove } from './prove';
import { pytest } from './pytest';
import type { Runner } from './runner';
import { tap } from './tap';
import { unittest } from './unittest';
import { vitest } from './vitest';
import type { TestRun } from './test-run';

/** A line goes down this table until a reader claims it, so runners with looser formats come later. */
const RUNNERS: Runner[] = [cargo, go, pytest, unittest, prove, tap, nodeTest, vitest, jest, mocha];

const LONGEST_LINE = 1000;

/** Finds the lines that any reader wants. One shared `^` keeps it cheap in the middle of a line. */
function cueOf(runners: Runner[], flags: string): RegExp {
  const starts = runners.flatMap((runner) => runner.starts?.source ?? []);
  const keywords = runners.flatMap((runner) => runner.keywords?.source ?? []);
  return new RegExp([`^(?:${starts.join('|')})`, ...keywords].join('|'), flags);
}

/** Keeps both ends, where the outcomes are. Always copies: a stored slice would keep its whole chunk alive. */
function shortCopy(line: string): string {
  const half = LONGEST_LINE / 2;
  const short = line.length > LONGEST_LINE ? `${line.slice(0, half)}…${line.slice(-half)}` : line;
  return ` ${short}`.slice(1, short.endsWith('\r') ? -1 : undefined);
}

/** Counts the tests in a command's output as it streams by, in bounded memory. */
export class TestCounter {
  private finished: Ledger | undefined;
  private readonly anyCue = cueOf([...RUNNERS, homeMade], 'gm');
  private readonly readers = RUNNERS.map((runner) => ({
    cue: cueOf([runner], 'm'),
    reader: runner.reader((run) => (this.finished ??= new Ledger()).merge(run)),
  }));
  private readonly lastResort = homeMade.reader();

  /** Takes whole lines without escape codes. How they are split into chunks does not affect the result. */
  write(lines: string): void {
    this.anyCue.lastIndex = 0;
    for (let match; (match = this.anyCue.exec(lines));) {
      const start = lines.lastIndexOf('\n', match.index) + 1;
      const newline = lines.indexOf('\n', match.index);
      const end = newline < 0 ? lines.length : newline;
      this.read(shortCopy(lines.slice(start, end)));
      this.anyCue.lastIndex = end + 1;
    }
  }

  /** The runs so far, or undefined when no runner's output was recognised. */
  result(): TestRun | undefined {
    const runs = [this.finished, ...this.readers.map(({ reader }) => reader.unfinished?.())];
    if (!runs.some(Boolean)) return this.lastResort.unfinished?.()?.toTestRun();
    const total = new Ledger();
    for (const run of runs) if (run) total.merge(run);
    return total.toTestRun();
  }

  private read(line: string): void {
    if (!this.finished) this.lastResort.read(line);
    const quoter = this.readers.find(({ reader }) => reader.quoting);
    for (const { cue, reader } of quoter ? [quoter] : this.readers) {
      if (cue.test(line) && reader.read(line)) return;
    }
  }
}

import { lineEnd, lineStart } from '../text/lines';
import { isWholeLine, needlePattern } from './needle';
import { isNoise, NOISE_CUES, type Noise } from './noise';
import { TestCounter } from '../runners/test-counter';
import type { TestRun } from '../runners/test-run';

export interface Sighting {
  count: number;
  /** The first line that holds it, or the first that is nothing else. */
  line: string;
  whole: boolean;
}

/** What is kept of one command's output: enough to judge it, however long it was. */
export interface Observation {
  command: string;
  exit: number;
  /** Its first and last lines. `head` is all of it when `complete`. */
  head: string;
  tail: string;
  complete: boolean;
  /** Lines that are not blank. */
  lines: number;
  sightings: Map<string, Sighting>;
  noise: Partial<Record<Noise, string>>;
  tests?: TestRun;
  /** For a git command that lists files: those files, in full. */
  listing?: string[];
}

const KEPT_HEAD = 2 * 1024 * 1024;
const KEPT_TAIL = 128 * 1024;
const LONGEST_LINE = 64 * 1024;
const OVERLAP = 4096;
const LONGEST_SHOWN = 1000;
const LONGEST_WORD = 200;
const MOST_SIGHTINGS = 5000;
// eslint-disable-next-line no-control-regex
const ESCAPE_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][0-9A-B]|[@-Z\\^_=>78])/g;

const withoutEscapeCodes = (text: string): string => (text.includes('\x1b') ? text.replace(ESCAPE_CODE, '') : text);

/** Watches output as it streams by, in bounded memory. */
export class Observer {
  private pending = '';
  private readonly seen: Omit<Observation, 'exit'>;
  private readonly needles: [string, RegExp][];
  private readonly counter?: TestCounter;

  /** `texts` are looked for in all of the output, also in what is not kept. */
  constructor(command: string, texts: string[], countsTests: boolean) {
    this.seen = { command, head: '', tail: '', complete: true, lines: 0, sightings: new Map(), noise: {} };
    this.needles = [...new Set(texts)].map((text) => [text, needlePattern(text)]);
    if (countsTests) this.counter = new TestCounter();
  }

  write(chunk: string): void {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      this.read(this.pending + chunk.slice(0, end));
      this.pending = chunk.slice(end);
    } else if ((this.pending += chunk).length > LONGEST_LINE) this.readPiece();
  }

  finish(exit: number): Observation {
    if (this.pending !== '') this.read(`${this.pending}\n`);
    return { ...this.seen, exit, tests: this.counter?.result() };
  }

  /** An endless line is searched in overlapping pieces, and only its end is read as a line. */
  private readPiece(): void {
    // A progress bar ends its lines with CR alone. One at the very end may yet be half of a CRLF.
    const end = this.pending.includes('\r') ? this.pending.lastIndexOf('\r', this.pending.length - 2) + 1 : 0;
    if (end > 0) this.read(this.pending.slice(0, end));
    const text = withoutEscapeCodes(this.pending.slice(end));
    if (text.length > 2 * OVERLAP) {
      // A cut inside a word or number would give it an edge that it does not have.
      const cutNear = (offset: number): number =>
        offset + text.slice(offset, offset + LONGEST_WORD).search(/[^\w.,-]|$/);
      const rest = cutNear(text.length - OVERLAP);
      this.search(text.slice(0, cutNear(text.length - 2 * LONGEST_WORD)), false);
      this.keep(text.slice(0, rest));
      this.pending = `…${text.slice(rest)}`;
    } else this.pending = text;
  }

  private read(raw: string): void {
    const plain = withoutEscapeCodes(raw);
    const text = plain.includes('\r') ? plain.replace(/\r\n?/g, '\n') : plain;
    this.seen.lines += text.match(/\S[^\n]*/g)?.length ?? 0;
    this.keep(text);
    this.search(text, true);
    this.counter?.write(text);
  }

  private keep(text: string): void {
    const { seen } = this;
    seen.complete &&= seen.head.length + text.length <= KEPT_HEAD;
    if (seen.head.length < KEPT_HEAD) seen.head += text.slice(0, KEPT_HEAD - seen.head.length);
    // Any number of blank lines may follow the last line.
    const kept = text.length - text.trimEnd().length > 200 ? `${text.trimEnd()}\n` : text;
    if (kept.trim() !== '' || !seen.tail.endsWith('\n\n')) seen.tail = (seen.tail + kept).slice(-KEPT_TAIL);
  }

  private search(text: string, wholeLines: boolean): void {
    for (const [needle, pattern] of this.needles) {
      let sighting = this.seen.sightings.get(needle);
      const wantsLine = (sighting?.count ?? 0) < MOST_SIGHTINGS;
      if (!wantsLine && !sighting!.whole && wholeLines && `\n${text}`.includes(`\n${needle}\n`))
        Object.assign(sighting!, { line: needle, whole: true });
      for (const line of wantsLine ? linesMatching(text, pattern) : []) {
        const whole = wholeLines && isWholeLine(line, needle);
        sighting = {
          ...(sighting && (sighting.whole || !whole) ? sighting : { line: ` ${line}`.slice(1, LONGEST_SHOWN), whole }),
          count: (sighting?.count ?? 0) + 1,
        };
        this.seen.sightings.set(needle, sighting);
      }
    }
    for (const kind of ['error', 'warning'] as const) {
      if (this.seen.noise[kind] !== undefined) continue;
      for (const line of linesMatching(text, NOISE_CUES[kind])) {
        const part = partsOf(line).find((one) => isNoise(kind, one));
        if (part === undefined) continue;
        this.seen.noise[kind] = part;
        break;
      }
    }
  }
}

/** A long line in overlapping parts, since the signs of noise are slow on long text. */
function partsOf(line: string): string[] {
  const parts = [line.slice(0, LONGEST_SHOWN)];
  for (let at = LONGEST_SHOWN - 100; at + 100 < line.length; at += LONGEST_SHOWN - 100)
    parts.push(`…${line.slice(at, at + LONGEST_SHOWN)}`);
  return parts;
}

function* linesMatching(text: string, pattern: RegExp): Generator<string> {
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const end = lineEnd(text, match.index);
    yield text.slice(lineStart(text, match.index), end);
    pattern.lastIndex = end + 1;
  }
}

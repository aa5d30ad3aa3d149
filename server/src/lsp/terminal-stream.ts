import { Writable } from 'node:stream';
import { megabytes } from '../core/limits';

const FLUSH_MS = 50;
const MOST_PER_FLUSH = 128 * 1024;
const KEPT_IN_A_FLOOD = 4096;

/** Sends output to the editor in batches. A flood is thinned there, and still judged in full. */
export class TerminalStream extends Writable {
  readonly isTTY = true;
  private pending = '';
  private dropped = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly send: (text: string) => void) {
    super({ decodeStrings: false, highWaterMark: Number.MAX_SAFE_INTEGER });
  }

  override _write(text: string, _encoding: string, done: () => void): void {
    this.pending += text;
    if (this.pending.length > MOST_PER_FLUSH) {
      this.dropped += this.pending.length - KEPT_IN_A_FLOOD;
      this.pending = this.pending.slice(-KEPT_IN_A_FLOOD);
    }
    this.timer ??= setTimeout(() => this.flush(), this.dropped > 0 ? 10 * FLUSH_MS : FLUSH_MS);
    done();
  }

  flush(): void {
    clearTimeout(this.timer);
    const shown = this.dropped > 0 ? this.pending.slice(-KEPT_IN_A_FLOOD) : this.pending;
    const gap =
      this.dropped > 0
        ? `\n\x1b[2m[${megabytes(this.dropped + this.pending.length - shown.length)} of output judged but not shown]\x1b[0m\n`
        : '';
    if (shown !== '') this.send(gap + shown);
    [this.pending, this.dropped, this.timer] = ['', 0, undefined];
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

export type Answer = Record<string, unknown>;

const MOST_KEPT = 20;

/** One call of a tool. It can outlive the request that began it. */
export class Call {
  /** What it is doing now. */
  progress: string;
  onProgress?: () => void;
  /** The client got no answer to it, and has not asked for one since. */
  isOwed = false;
  private readonly controller = new AbortController();
  private readonly answer: Promise<Answer>;

  constructor(
    readonly id: number,
    tool: string,
    work: (signal: AbortSignal, onStep: (label: string) => void) => Promise<Answer>,
  ) {
    this.progress = tool;
    this.answer = work(this.controller.signal, (label) => {
      this.progress = label;
      this.onProgress?.();
    });
  }

  cancel(): void {
    this.controller.abort();
  }

  /** Nothing, if it is still at work after that long or the request has ended. */
  async wait(seconds: number, request: AbortSignal): Promise<Answer | undefined> {
    const timeUp = sleep(seconds * 1000, undefined, { signal: request, ref: false }).catch(() => undefined);
    const answer = await Promise.race([this.answer, timeUp]);
    this.isOwed = answer === undefined;
    // A client cancels both when its user says stop and when its own time limit passes. Only the reason tells which.
    if (request.aborted && !/timed? ?-?out/i.test(String(request.reason))) {
      this.isOwed = false;
      this.cancel();
    }
    return answer;
  }
}

/** The latest calls, so that an answer that came late or was cut short can be asked for. */
export class Calls {
  private kept: Call[] = [];
  private lastId = 0;

  start(tool: string, work: ConstructorParameters<typeof Call>[2]): Call {
    const call = new Call(++this.lastId, tool, work);
    this.kept = [...this.kept.filter(({ id, isOwed }) => isOwed || id > call.id - MOST_KEPT), call];
    return call;
  }

  get owed(): Call | undefined {
    return this.kept.find(({ isOwed }) => isOwed);
  }

  find(id: number | undefined): Call | undefined {
    return id === undefined ? (this.owed ?? this.kept.at(-1)) : this.kept.find((call) => call.id === id);
  }

  cancelAll(): void {
    for (const call of this.kept) call.cancel();
  }
}

import { splice } from '../text/span';

/** What one operation did, if it was made: `before` became `after` at an offset of the text as it then stood. */
export interface Trace {
  operation: number;
  start: number;
  before: string;
  after: string;
}

/** Operations that build on each other, taken as one change. `start` is an offset of the text that they all leave. */
export interface Run extends Omit<Trace, 'operation'> {
  operations: number[];
}

/** The run that one trace opens. `later` holds all that followed it, last first. */
export function runFrom({ operation, start, before, after }: Trace, later: Trace[]): Run {
  const operations = [operation];
  for (let at = later.length - 1; at >= 0; at--) {
    const next = later[at]!;
    const offset = next.start - start;
    if (offset + next.before.length <= 0) start += next.after.length - next.before.length;
    else if (offset < after.length) {
      const head = next.before.slice(0, Math.max(0, -offset));
      const tail = next.before.slice(after.length - offset);
      const from = offset + head.length;
      before = head + before + tail;
      after = splice(head + after + tail, { start: from, end: from + next.before.length, text: next.after });
      start -= head.length;
      operations.push(next.operation);
    }
  }
  return { operations, start, before, after };
}

const tokensOf = (text: string): string[] => text.match(/\w+|\W/g) ?? [];

/** Whether a text is another with something added, and nothing taken away. */
export function addsTo(shorter: string, longer: string): boolean {
  if (shorter.length >= longer.length) return false;
  const wanted = tokensOf(shorter);
  let found = 0;
  for (const token of tokensOf(longer)) if (token === wanted[found]) found++;
  return found === wanted.length;
}

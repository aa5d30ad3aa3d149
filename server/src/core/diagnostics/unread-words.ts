import { distinctUnread, type UnreadKind } from '../steps/reading';
import { shift, type Span } from '../text/span';
import { shorten } from '../text/visible';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

const CONSEQUENCES: Record<Exclude<UnreadKind, 'work'>, string> = {
  before: 'a run pauses before this step, as they may be a condition',
  after: 'a run pauses after this step',
  reason: 'a person must confirm them, unless the same tests pass later in the task',
  remark: 'a person must confirm them before the commit',
};

const finding = (span: Span, words: string, consequence: string): Problem => ({
  severity: 'information',
  span,
  message: `planstep cannot read the words “${shorten(words)}”, so ${consequence}.`,
});

/** A step with nothing to run or apply is plainly for a person, and work that is ordered in prose is no fault. */
export const unreadWords = diagnostic({
  code: 'claim-unchecked',
  cause: 'The grammar does not read these words, so a person must confirm them.',
  fix: 'Reword them as the task format shows, use a quick fix, or confirm them when the run pauses.',
  find: ({ task: { plan } }) => [
    ...plan.header.unread.map(({ start, end, words }) => finding({ start, end }, words, 'a run pauses before step 1')),
    ...[...plan.steps, ...plan.doneWhen]
      .filter((step) => !step.box?.ticked && step.actions.length + step.reading.onRequest.length > 0 && !step.mark)
      .flatMap((step) =>
        distinctUnread(step.reading).flatMap((unread) =>
          unread.kind === 'work' ? [] : finding(shift(unread, step.start), unread.words, CONSEQUENCES[unread.kind]),
        ),
      ),
  ],
});

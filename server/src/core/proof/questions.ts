import type { Plan, Step } from '../plan/plan';
import { editFinder } from '../plan/step-edits';
import { distinctUnread } from '../steps/reading';
import type { Evidence, StepRecord } from './records';
import { greenStepOf } from './red-green';

/** Something about a step that only a person can answer. */
export interface Question {
  words: string;
  /** `before` the step runs, right `after` it, or at the `end` of its task. */
  due: 'before' | 'after' | 'end';
}

/** What the plan asks of a step, and does not give. */
function gapsIn(plan: Plan, step: Step): string[] {
  const named = step.reading.actions.filter((action) => action.kind === 'named-edit');
  const find = editFinder(plan.edits);
  const lacksSubject = step.actions.some(({ kind }) => kind === 'commit') && !plan.header.commitSubject;
  return [
    ...named.flatMap(({ id, through }) =>
      find(id, through) ? [] : `it makes ${id}, which is no one edit of the plan`,
    ),
    ...(lacksSubject ? ['the plan gives no commit subject'] : []),
  ];
}

/** A step's unread words and the expectations that its run left unknown, less what has been settled since. */
export function questionsOf(plan: Plan, step: Step, record?: Evidence & Pick<StepRecord, 'turnedGreen'>): Question[] {
  // Format 1 judged the words as they were read then.
  if (record?.fingerprints) return [];
  const onReason = (words: string): Question[] => {
    if (record?.turnedGreen) return [];
    return [{ words, due: !plan.doneWhen.includes(step) && greenStepOf(plan, step) ? 'end' : 'after' }];
  };
  const unread = step.reading.unread.flatMap(({ kind, words }): Question[] => {
    if (kind === 'work') return [];
    return kind === 'reason' ? onReason(words) : [{ words, due: kind === 'remark' ? 'end' : kind }];
  });
  const unknown = (record?.verdicts ?? []).flatMap(({ result, expected, actual, ofReason }): Question[] => {
    const words = `${expected} (${actual})`;
    if (result !== 'unknown') return [];
    return ofReason ? onReason(words) : [{ words, due: 'after' }];
  });
  const gaps = gapsIn(plan, step).map((words): Question => ({ words, due: 'after' }));
  const isAnswered = ({ words, due }: Question): boolean | undefined =>
    record?.confirmed?.includes(words) || (due === 'before' && record?.agreed?.includes(words));
  return [...unread, ...unknown, ...gaps].filter((question) => !isAnswered(question));
}

/** The same for "Done when". An item with no command is a question as a whole. */
export function doneWhenQuestions(plan: Plan, evidence?: Evidence): string[] {
  if (evidence?.fingerprints) return [];
  const unread = plan.doneWhen.flatMap((item) =>
    item.actions.length === 0 ? [item.title] : distinctUnread(item.reading).map(({ words }) => words),
  );
  const unknown = (evidence?.verdicts ?? []).flatMap(({ result, expected, actual }) =>
    result === 'unknown' ? `${expected} (${actual})` : [],
  );
  return [...unread, ...unknown].filter((words) => !evidence?.confirmed?.includes(words));
}

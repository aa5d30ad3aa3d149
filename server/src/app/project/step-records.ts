// Which record is whose. A step is known by what it does and expects: its number, title and neighbours may change.
import { describe } from '../../core/expect/describe';
import type { Edit, Plan, Step } from '../../core/plan/plan';
import type { Progress, StepRecord } from '../../core/proof/records';
import { hasEdits } from '../../core/proof/tasks';
import { commandsIn } from '../../core/steps/reading';
import { addTo } from '../../core/text/groups';
import { oncePer } from '../../core/text/memo';
import { hashText } from '../../host/hash';

const changeOf = ({ kind, before, after, side }: Edit): unknown[] => [kind, before, after, side];

export const editKey = (edit: Edit, path: string): string => hashText(JSON.stringify([path, ...changeOf(edit)]));

/** Unread words are no part of it, so that making them a note does not ask for another run. Work in prose is. */
function stepKey(plan: Plan, step: Step): string {
  const actions = step.actions.map((action) => {
    if (action.kind === 'edit') return changeOf(action.edit);
    if (action.kind === 'commit') return plan.header.commitSubject;
    return [action.commands.map(({ text }) => text), action.expectations.map(describe)];
  });
  const isProse = step.actions.length === 0;
  const work = step.reading.unread.filter(({ kind }) => isProse || kind === 'work').map(({ words }) => words);
  return hashText(JSON.stringify([actions, work, isProse && step.title]));
}

export const identitiesOf = oncePer((plan: Plan): { key: string; twin: StepRecord['twin'] }[] => {
  const counts = new Map<string, number>();
  const ordinals = plan.steps
    .map((step) => stepKey(plan, step))
    .map((key) => ({ key, ordinal: counts.set(key, (counts.get(key) ?? 0) + 1).get(key)! }));
  return ordinals.map(({ key, ordinal }, at) => ({ key, twin: [ordinal, counts.get(key)!, at + 1] }));
});

export const keyOf = (plan: Plan, step: Step): string => identitiesOf(plan)[step.number - 1]!.key;

export const doneWhenKey = oncePer((plan: Plan): string =>
  hashText(plan.doneWhen.map((item) => stepKey(plan, item)).join()),
);

export const outlineOf = oncePer((plan: Plan): NonNullable<Progress['outline']> => ({
  title: plan.title,
  steps: plan.steps.length,
  key: hashText(
    identitiesOf(plan)
      .map(({ key }) => key)
      .join(),
  ),
}));

/** Each step's record. Steps that are alike are told apart by order, or by number once one of them has changed. */
export function recordsOf(plan: Plan, progress: Progress): (StepRecord | undefined)[] {
  if (progress.steps.length === 0) return [];
  const byKey = new Map<string | undefined, StepRecord[]>();
  for (const record of progress.steps) addTo(byKey, record.key, record);
  const records = identitiesOf(plan).map(({ key, twin: [ordinal, of, number] }) =>
    byKey.get(key)?.find(({ twin }) => (twin[1] === of ? twin[0] === ordinal : twin[2] === number)),
  );
  for (const record of byKey.get(undefined) ?? []) {
    const fitting = plan.steps.filter((step) => !records[step.number - 1] && fitsOldRecord(step, record));
    const isTelling = record.commands.length > 0 && fitting.length === 1;
    const step = fitting.find(({ number }) => number === record.twin[2]) ?? (isTelling ? fitting[0] : undefined);
    if (step) records[step.number - 1] = record;
  }
  return records;
}

/** A record of format 1 has no key that can be worked out again, so its commands must do. */
function fitsOldRecord(step: Step, { commands, edits, state }: StepRecord): boolean {
  const [ran, planned] = [commands, commandsIn(step)].map((some) => some.map(({ text }) => text)) as [
    string[],
    string[],
  ];
  if (edits.length > 0 && !hasEdits(step)) return false;
  if (state !== 'passed') return ran.every((text) => planned.includes(text)) || step.reading.commits;
  const ranOnlyThese = step.reading.commits || ran.every((text) => planned.includes(text));
  return step.actions.length > 0 && ranOnlyThese && planned.every((text) => ran.includes(text));
}

/**
 * Whether progress is this plan's, and not that of another that stood at its path. A plan may be rewritten at will
 * while it is under way, and it may get a new title, but not both.
 */
export function isProgressOf(plan: Plan, progress: Progress): boolean {
  const { outline, steps } = progress;
  const kept = recordsOf(plan, progress).filter(Boolean).length;
  if (!outline || outline.key === outlineOf(plan).key) return true;
  return outline.title === plan.title && (steps.length < outline.steps || kept * 2 >= steps.length);
}

/** Whether the progress of a plan that is gone is that of this one, under another name. */
export function isRenamedTo(plan: Plan, progress: Progress): boolean {
  const { outline, steps, edits } = progress;
  const kept = recordsOf(plan, progress).filter(Boolean).length;
  if (steps.length === 0) return outline?.title === plan.title && Object.keys(edits).length > 0;
  if (outline?.title === plan.title) return kept * 2 > steps.length;
  return outline ? outline.key === outlineOf(plan).key : kept === steps.length;
}

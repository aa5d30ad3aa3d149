import type { Edit, Plan, Step } from '../../core/plan/plan';
import { addTo } from '../../core/text/groups';
import { oncePer } from '../../core/text/memo';
import type { Progress, StepRecord } from '../../host/progress-record';
import { hashFile, hashText, NO_FILE } from '../../host/snapshot';
import type { Project } from './project';

const changeOf = ({ kind, before, after, side }: Edit): unknown[] => [kind, before, after, side];

export const editKey = (edit: Edit, path: string): string => hashText(JSON.stringify([path, ...changeOf(edit)]));

const PRESENTATION = new Set(['start', 'end', 'words', 'timeoutMs']);
const readingKey = oncePer((reading: Step['reading']) => {
  const runs = JSON.stringify(reading.actions, (key, value: unknown) => (PRESENTATION.has(key) ? undefined : value));
  return hashText(JSON.stringify([runs, reading.claims.map(({ words }) => words)]));
});

/** What a step does and expects, and nothing else: its number, title and neighbours may change. */
function stepKey(step: Step): string {
  const edits = step.actions.flatMap((action) => (action.kind === 'edit' ? [changeOf(action.edit)] : []));
  if (step.actions.length > 0 && edits.length === 0) return readingKey(step.reading);
  return hashText(JSON.stringify([readingKey(step.reading), edits, step.actions.length === 0 && step.title]));
}

export const identitiesOf = oncePer((plan: Plan): Pick<StepRecord, 'key' | 'twin'>[] => {
  const counts = new Map<string, number>();
  const ordinals = plan.steps
    .map(stepKey)
    .map((key) => ({ key, ordinal: counts.set(key, (counts.get(key) ?? 0) + 1).get(key)! }));
  return ordinals.map(({ key, ordinal }, at) => ({ key, twin: [ordinal, counts.get(key)!, at + 1] }));
});

/** Each step's record. Steps that are alike are told apart by order, or by number once one of them has changed. */
export function recordsOf(plan: Plan, progress: Progress): (StepRecord | undefined)[] {
  if (progress.steps.length === 0) return [];
  const byKey = new Map<string, StepRecord[]>();
  for (const record of progress.steps) addTo(byKey, record.key, record);
  return identitiesOf(plan).map(({ key, twin: [ordinal, of, number] }) =>
    byKey.get(key)?.find(({ twin }) => (twin[1] === of ? twin[0] === ordinal : twin[2] === number)),
  );
}

/** A copied file may be changed by later steps. It is out of place only if it is gone, or back as it was. */
export const copiesStand = (project: Project, record: StepRecord): boolean =>
  Object.entries(record.copies).every(
    ([name, before]) => ![before, NO_FILE].includes(hashFile(project.absolute(name))),
  );

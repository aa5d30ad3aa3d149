import type { Step } from '../../core/plan/plan';
import type { Progress, StepRecord } from '../../core/proof/records';
import type { Judged } from '../project/judge';
import { identitiesOf, recordsOf } from '../project/step-records';

type Unkeyed = Omit<StepRecord, 'key' | 'twin'>;

/** Changes the records of steps, each by its number. Undefined forgets one. Records that fit no step any more go. */
export function saveSteps(
  { task: { project, path, plan } }: Judged,
  changed: Map<number, Unkeyed | undefined>,
  more: (progress: Progress) => Partial<Progress> = () => ({}),
): void {
  project.store.update(path, (progress) => {
    const records = recordsOf(plan, progress);
    const steps = plan.steps.flatMap(({ number, box }, at): StepRecord[] => {
      const record = changed.has(number) ? changed.get(number) : records[at];
      if (!record) return [];
      const boxTicked = box?.ticked || record.boxTicked || undefined;
      return [{ ...record, ...identitiesOf(plan)[at]!, boxTicked }];
    });
    return { ...more(progress), steps };
  });
}

export const forgetSteps = (judged: Judged, steps: Step[]): void =>
  saveSteps(judged, new Map(steps.map(({ number }) => [number, undefined])));

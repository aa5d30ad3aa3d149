import { plural } from '../../core/text/words';
import { reset as resetProgress } from '../../app/run/reset';
import { tick as tickStep, writeTicks as tickBoxes } from '../../app/run/tick';
import { PLAN, type Command } from '../command';

export const tick: Command = {
  name: 'tick',
  summary: 'Mark a step as done by a person. It is shown apart from a step that passed.',
  arguments: [
    PLAN,
    { name: 'step', description: "the step's number, or `gate` for a gate that needs review", required: true },
  ],
  flags: [{ name: 'note', value: 'TEXT', description: 'what was checked' }],
  effect: 'writes',
  async execute(input, { plans }) {
    const step = input.text('step') === 'gate' ? 'gate' : input.count('step')!;
    await tickStep(plans.one(input.text('plan')!), step, input.text('note'));
    return { data: () => ({ step }), text: () => (step === 'gate' ? 'The gate is ticked.' : `Step ${step} is done.`) };
  },
};

export const reset: Command = {
  name: 'reset',
  summary: "Forget a task's progress. No file changes.",
  arguments: [PLAN],
  flags: [{ name: 'step', value: 'N', description: 'forget this step alone' }],
  effect: 'writes',
  async execute(input, { plans }) {
    const step = input.count('step');
    await resetProgress(plans.one(input.text('plan')!), step);
    return {
      data: () => ({ step: step ?? null }),
      text: () => `${step === undefined ? "The task's" : `Step ${step}'s`} progress is forgotten.`,
    };
  },
};

export const writeTicks: Command = {
  name: 'write-ticks',
  summary: "Tick the plan's own boxes for the steps that are done.",
  arguments: [PLAN],
  flags: [],
  effect: 'writes',
  async execute(input, { plans }) {
    const ticked = await tickBoxes(plans.one(input.text('plan')!));
    return {
      data: () => ({ changed: ticked > 0, ticked }),
      text: () => `${plural(ticked, 'tick')} written to the plan.`,
    };
  },
};

import { runGate } from '../../app/gate/run-gate';
import { PLAN, QUIET, YES, type Command } from '../command';
import { evidenceJson } from '../evidence-json';

export const gate: Command = {
  name: 'gate',
  summary: 'Run the gate alone, and answer with a number of tests.',
  arguments: [{ ...PLAN, required: false, description: 'the plan whose gate to run; without one, the "gate" setting' }],
  flags: [
    {
      name: 'command',
      value: 'TEXT',
      description: 'run this command; it counts for the commit only if the plan names no gate',
    },
    YES,
    QUIET,
  ],
  effect: 'runs',
  async execute(input, context) {
    const given = input.text('plan');
    const { project, path } =
      given === undefined ? { project: context.plans.projectFor(), path: '' } : context.plans.one(given);
    const { summary, evidence, error, report } = await runGate(
      project,
      path,
      input.text('command'),
      context.watch(input.has('yes')),
    );
    return {
      data: () => ({ summary, tests: evidence?.tests ?? null, ...(evidence && evidenceJson(evidence)), report }),
      error,
      text: (paint) => `\n${paint(error ? 'red' : 'green', summary)}`,
    };
  },
};

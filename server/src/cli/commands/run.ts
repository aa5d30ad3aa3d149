import { Failure, suggest } from '../../core/failure';
import { listed } from '../../core/text/words';
import type { Evidence } from '../../host/progress-record';
import { runGate } from '../../tasks/gate';
import { run as runTask, type RunResult } from '../../tasks/run';
import { AGAIN, PLAN, YES, type Command } from '../command';
import type { Paint } from '../paint';

export const ranJson = (ran: RunResult['ran']): object[] =>
  ran.map(({ number, title, evidence }) => ({ number, title, ...evidenceJson(evidence) }));

const evidenceJson = ({ state, commands, verdicts }: Evidence): object => ({
  state,
  commands,
  expectations: verdicts
    .filter(({ result, expected }) => result !== 'held' || expected !== 'exits 0')
    .map(({ result, expected, actual }) => ({ expected, actual, result })),
});

function conclusion({ outcome, message, report, gate, commit, ran }: RunResult, path: string, paint: Paint): string {
  const lines = [ran.length > 0 && ' ', gate && paint('bold', gate)];
  if (report && ran.length > 0 && outcome === 'stopped')
    lines.push(paint('dim', "Stop report, for the plan's author:"), ' ', paint('plain', report), ' ');
  if (outcome === 'done' || commit) lines.push(paint('green', message));
  if (commit?.stopRules.length)
    lines.push('First, stop and report if:', ...commit.stopRules.map((rule) => paint('yellow', `  - ${rule}`)));
  if (commit?.asks.length) lines.push(paint('plain', `--note fills the log's ${listed(commit.asks)}.`));
  if (commit) lines.push(paint('plain', `Next: ${suggest('run', path, '--commit')}`));
  return lines.filter(Boolean).join('\n').replace(/^ $/gm, '');
}

export const run: Command = {
  name: 'run',
  summary: 'Carry out steps, from the first open one to the first that differs, needs a person or commits.',
  arguments: [PLAN],
  flags: [
    { name: 'step', value: 'N', description: 'run this step alone, even if it has passed' },
    { name: 'until', value: 'N', description: 'stop after this step' },
    { name: 'commit', description: 'run commit steps too: the log row, the staging, the commit, then "Done when"' },
    { name: 'note', value: 'TEXT', description: "the log row's note; the default is none" },
    YES,
    AGAIN,
  ],
  effect: 'runs',
  async execute(input, context) {
    const [step, until] = [input.count('step'), input.count('until')];
    if (step !== undefined && until !== undefined) throw new Failure('usage', 'Give --step or --until, not both.');
    const ref = context.plans.one(input.text('plan')!);
    const result = await runTask(
      ref,
      { step, until, commit: input.has('commit'), note: input.text('note'), again: input.has('again') },
      context.watch(input.has('yes')),
    );
    const { outcome, message, error, report, finished, gate, commit, ran } = result;
    return {
      data: () => ({
        outcome,
        step: result.step,
        message,
        finished,
        gate,
        commit: commit && {
          subject: commit.subject,
          stop_rules: commit.stopRules,
          note_fills: commit.asks,
          command: suggest('run', ref.path, '--commit'),
        },
        steps: ranJson(ran),
        report,
      }),
      error,
      text: (paint) => conclusion(result, ref.path, paint),
    };
  },
};

export const gate: Command = {
  name: 'gate',
  summary: 'Run the gate alone, and answer with a number of tests.',
  arguments: [{ ...PLAN, required: false, description: 'the plan whose gate to run; without one, the "gate" setting' }],
  flags: [{ name: 'command', value: 'TEXT', description: 'the gate command, for a plan that names none' }, YES],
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

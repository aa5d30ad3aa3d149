import { Failure } from '../../core/failure';
import { listed } from '../../core/text/words';

import { run as runTask, runLine, type RunResult } from '../../app/run/run';
import { AGAIN, PLAN, QUIET, YES, type Command } from '../command';
import { ranJson } from '../evidence-json';
import type { Paint } from '../../app/run/paint';

function conclusion(
  { outcome, message, report, gate, commit, ran }: RunResult,
  toCommit: string,
  paint: Paint,
): string {
  const lines = [ran.length > 0 && ' ', gate && paint('bold', gate)];
  if (report && ran.length > 0 && outcome === 'stopped')
    lines.push(paint('dim', "Stop report, for the plan's author:"), ' ', paint('plain', report), ' ');
  if (outcome === 'done' || commit) lines.push(paint('green', message));
  if (commit?.stopRules.length)
    lines.push('First, stop and report if:', ...commit.stopRules.map((rule) => paint('yellow', `  - ${rule}`)));
  if (commit?.asks.length) lines.push(paint('plain', `--note fills the log's ${listed(commit.asks)}.`));
  if (commit) lines.push(paint('plain', `Next: ${toCommit}`));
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
    QUIET,
    AGAIN,
  ],
  effect: 'runs',
  async execute(input, context) {
    const [step, until] = [input.count('step'), input.count('until')];
    if (step !== undefined && until !== undefined) throw new Failure('usage', 'Give --step or --until, not both.');
    const ref = context.plans.one(input.text('plan')!);
    const options = { step, until, commit: input.has('commit'), note: input.text('note'), again: input.has('again') };
    const result = await runTask(ref, options, context.watch(input.has('yes')));
    const toCommit = context.plans.fromHere(runLine(ref.path, { ...options, commit: true }));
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
          command: toCommit,
        },
        steps: ranJson(ran),
        report,
      }),
      error,
      text: (paint) => conclusion(result, toCommit, paint),
    };
  },
};

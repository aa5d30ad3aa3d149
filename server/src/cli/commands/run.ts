import { Failure } from '../../core/failure';
import { listed } from '../../core/text/words';

import { runLine } from '../../app/run/answers';
import { run as runTask, type RunResult } from '../../app/run/run';
import type { Paint } from '../../app/session/paint';
import { AGAIN, PLAN, QUIET, YES, type Command } from '../command';
import { ranJson } from '../evidence-json';
import { turnJson, turnLines } from '../turn-json';

function conclusion(
  { outcome, message, report, gate, commit, turn, ran }: RunResult,
  toCommit: string,
  paint: Paint,
): string {
  const lines = [ran.length > 0 && ' ', gate && paint('bold', gate), ...(turn ? turnLines(turn, paint) : [])];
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
    { name: 'confirm', description: 'accept the pause that the last run ended on, and no other, then go on' },
    {
      name: 'note',
      value: 'TEXT',
      description: 'the note of the log row, and of what is confirmed; the default is none',
    },
    { name: 'on-request', value: 'N', description: "with --step: run only the step's Nth command that is not live" },
    YES,
    QUIET,
    AGAIN,
  ],
  effect: 'runs',
  async execute(input, context) {
    const [step, until] = [input.count('step'), input.count('until')];
    if (step !== undefined && until !== undefined) throw new Failure('usage', 'Give --step or --until, not both.');
    const onRequest = input.count('on-request');
    if (onRequest && !step) throw new Failure('usage', 'Give --step with --on-request.');
    const ref = context.plans.one(input.text('plan')!);
    const options = {
      step,
      onRequest,
      until,
      commit: input.has('commit'),
      confirm: input.has('confirm'),
      note: input.text('note'),
      again: input.has('again'),
    };
    const result = await runTask(ref, options, context.watch(input.has('yes')));
    const toCommit = context.plans.fromHere(runLine(ref.path, { ...options, commit: true }));
    const { outcome, message, error, report, finished, gate, commit, turn, ran } = result;
    return {
      data: () => ({
        outcome,
        step: result.step,
        message,
        turn: turn && turnJson(turn),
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

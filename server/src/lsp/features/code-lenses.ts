import type { CodeLens } from 'vscode-languageserver';
import { nameOf } from '../../core/diagnostics/edit-states';
import type { JudgedEdit } from '../../core/edits/simulate';
import { visible } from '../../core/text/visible';
import type { Subject } from '../../protocol';
import { describeTally, tallyEdits } from '../../app/project/check';
import { isGated } from '../../app/run/gate';
import type { Judged } from '../../app/project/judge';
import { stepsDone } from '../../app/project/status';
import { statusesOf } from '../../app/project/step-states';
import { lineRange } from '../context';

type Button = [title: string, command: string];

const BUTTONS: Partial<Record<JudgedEdit['state'], Button[]>> = {
  ready: [
    ['Apply', 'planstep.applyEdit'],
    ['Preview', 'planstep.previewEdit'],
  ],
  applied: [['Revert', 'planstep.revertEdit']],
  manual: [
    ['Copy', 'planstep.copyEdit'],
    ['Open Target', 'planstep.openTarget'],
  ],
  'no-target': [['Copy', 'planstep.copyEdit']],
};
const FOR_ANY_CLIENT = new Set(['planstep.applyEdit', 'planstep.revertEdit', 'planstep.applyAll', '']);

export function stateLabel({ state, occurrences, cause }: JudgedEdit, planPath: string): string {
  if (state === 'waiting' && cause) return `waiting for ${nameOf(cause, planPath)}`;
  return state === 'ambiguous' ? `ambiguous, ${occurrences} matches` : state.replace('-', ' ');
}

export function codeLenses(judged: Judged, uri: string, isExtension: boolean): CodeLens[] {
  const { project, plan, path, finished } = judged.task;
  const row = (line: number, subject: Omit<Subject, 'uri'>, label: string, buttons: Button[]): CodeLens[] =>
    [[label, ''] as Button, ...buttons]
      .filter(([, command]) => isExtension || FOR_ANY_CLIENT.has(command))
      // `$(name)` in a title would be drawn as an icon.
      .map(([title, command]) => ({
        range: lineRange(line),
        command: { title: visible(title).replaceAll('$(', '$ ('), command, arguments: [{ uri, ...subject }] },
      }));
  if (finished) return row(1, {}, `Finished: ${finished}`, []);

  const summary = [
    plan.steps.length > 0 && `${stepsDone(judged)} of ${plan.steps.length} steps`,
    plan.edits.length > 0 && describeTally(tallyEdits(judged.edits)),
  ];
  const top: (Button | false)[] = [
    plan.steps.length > 0 && ['Run Task', 'planstep.runTask'],
    isGated(project, plan) && ['Run Gate', 'planstep.runGate'],
    judged.edits.some(({ state }) => state === 'ready') && ['Apply All Edits', 'planstep.applyAll'],
  ];
  return [
    ...row(
      1,
      {},
      summary.filter(Boolean).join('; '),
      top.filter((button) => button !== false),
    ),
    ...judged.edits.flatMap((one) => {
      const buttons = (BUTTONS[one.state] ?? []).filter(([title]) => title !== 'Open Target' || one.path !== null);
      return row(one.edit.line, { id: one.edit.id }, `${one.edit.id}: ${stateLabel(one, path)}`, buttons);
    }),
    ...statusesOf(judged).flatMap(({ step, state, record }) => {
      if (step.actions.length === 0 || !isExtension) return [];
      const output: Button[] = record?.output ? [['Output', 'planstep.showOutput']] : [];
      return row(step.line, { step: step.number }, `Step ${step.number}: ${state}`, [
        [step.reading.commits ? 'Commit' : 'Run', 'planstep.runStep'],
        ...output,
      ]);
    }),
  ];
}

import type { CodeLens } from 'vscode-languageserver';
import { commitSteps } from '../../core/plan/facts';
import { visible } from '../../core/text/visible';
import type { Subject } from '../../protocol';
import { describeTally, tallyEdits } from '../../app/project/check';
import { isGated } from '../../app/run/gate';
import type { Judged } from '../../app/project/judge';
import { stateOf } from '../../core/proof/plan-state';
import { lineRange } from '../context';
import { editButtons, stateLabel } from '../views/edit-view';
import { standingOf } from '../views/step-view';
import { turnActions } from '../views/turn-view';

type Button = [command: string, title: string];

const FOR_ANY_CLIENT = new Set(['applyEdit', 'revertEdit', 'applyAll', '']);

export function codeLenses(judged: Judged, uri: string, isExtension: boolean): CodeLens[] {
  const { project, plan, path, finished } = judged.task;
  const row = (line: number, subject: Omit<Subject, 'uri'>, label: string, buttons: (Button | false)[]): CodeLens[] =>
    [['', label] as Button, ...buttons.filter((button) => button !== false)]
      .filter(([command, title]) => title !== '' && (isExtension || FOR_ANY_CLIENT.has(command)))
      // `$(name)` in a title would be drawn as an icon.
      .map(([command, title]) => ({
        range: lineRange(line),
        command: {
          title: visible(title).replaceAll('$(', '$ ('),
          command: command && `planstep.${command}`,
          arguments: [{ uri, ...subject }],
        },
      }));
  const opening = row(1, {}, '', [['openTask', 'Open Task']]);
  if (finished) return [...opening, ...row(1, {}, `Finished: ${finished}`, [])];

  const summary = [
    plan.steps.length > 0 && `${stateOf(judged).done} of ${stateOf(judged).total} steps`,
    plan.edits.length > 0 && describeTally(tallyEdits(judged.edits)),
  ];
  const top: (Button | false)[] = [
    plan.steps.length > 0 && ['runTask', 'Run Task'],
    isGated(project, plan) && ['runGate', 'Run Gate'],
    judged.edits.some(({ state }) => state === 'ready') && ['applyAll', 'Apply All Edits'],
    stateOf(judged).done === 0 && commitSteps(plan).length === 0 && ['hidePlan', 'Not a Plan'],
  ];
  return [
    ...opening,
    ...row(1, {}, summary.filter(Boolean).join('; '), top),
    ...judged.edits.flatMap((one) =>
      row(
        one.edit.line,
        { id: one.edit.id },
        `${one.edit.id}: ${[stateLabel(one, path), one.where].filter(Boolean).join(', ')}`,
        editButtons(one),
      ),
    ),
    ...(isExtension ? stateOf(judged).steps : []).flatMap((status) => {
      const { step, record } = status;
      const { turn } = stateOf(judged);
      const answer = turn?.steps.includes(step.number) && turn.edits.length === 0 ? turnActions(judged, turn, uri) : [];
      if (step.actions.length + answer.length === 0) return [];
      return row(
        step.line,
        { step: step.number },
        `Step ${step.number}: ${standingOf(judged, status).label || 'todo'}`,
        [
          ...answer.map(({ name, label }): Button => [name, label]),
          step.actions.length > 0 && ['runStep', step.reading.commits ? 'Commit' : 'Run'],
          Boolean(record?.output) && ['showOutput', 'Output'],
        ],
      );
    }),
  ];
}

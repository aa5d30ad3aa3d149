import type { CodeLens } from 'vscode-languageserver';
import { isGated } from '../../app/gate/run-gate';
import { describeTally, tallyEdits } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import { commitSteps } from '../../core/plan/facts';
import { stateOf } from '../../core/proof/plan-state';
import { visible } from '../../core/text/visible';
import type { Subject } from '../../protocol';
import { lineRange } from '../positions';
import { editButtons, stateLabel } from '../views/edit-view';
import { stepName } from '../views/step-names';
import { stateWords } from '../views/step-view';
import { turnActions } from '../views/turn-view';

type Button = [command: string, title: string];

const FOR_ANY_CLIENT = new Set(['applyEdit', 'revertEdit', 'applyAll', '']);

/** A list or a tutorial looks like this: nobody has begun it, and it commits nothing or does not fit the files. */
function mayBeNoPlan(judged: Judged): boolean {
  const { done, lastActive, state } = stateOf(judged);
  return done === 0 && !lastActive && (state === 'stale' || commitSteps(judged.task.plan).length === 0);
}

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
    mayBeNoPlan(judged) && ['hidePlan', 'Not a Plan'],
  ];
  return [
    ...opening,
    // A lens does not wrap, so in a narrow column the words at its end are cut off, and not its buttons.
    ...row(1, {}, '', [...top, ['', summary.filter(Boolean).join('; ')]]),
    ...judged.edits.flatMap((one) =>
      row(one.edit.line, { id: one.edit.id }, `${one.edit.id}: ${stateLabel(one, path)}`, [
        ...editButtons(one),
        ['', one.where?.replaceAll('`', '') ?? ''],
      ]),
    ),
    ...(isExtension ? stateOf(judged).steps : []).flatMap((status) => {
      const { step, record } = status;
      const { turn } = stateOf(judged);
      const answer = turn?.steps.includes(step.number) && turn.edits.length === 0 ? turnActions(judged, turn, uri) : [];
      if (step.actions.length + answer.length === 0) return [];
      return row(step.line, { step: step.number }, `Step ${stepName(plan, step)}: ${stateWords(judged, status)}`, [
        ...answer.map(({ name, label }): Button => [name, label]),
        step.actions.length > 0 && ['runStep', step.reading.commits ? 'Commit' : 'Run'],
        Boolean(record?.output) && ['showOutput', 'Output'],
      ]);
    }),
  ];
}

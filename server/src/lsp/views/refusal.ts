import type { FailureData } from '../../core/failure';
import type { Action, ActionName, Refusal } from '../../protocol';
import { shown } from './shown';

/** The editor's way of doing what a suggested planstep command does. `run` is left out: its button is always there. */
const BUTTONS: Record<string, [ActionName, string]> = {
  apply: ['applyAll', 'Apply All Edits'],
  check: ['reveal', 'Open the Plan'],
  gate: ['runGate', 'Run Gate'],
  mend: ['mendPlan', 'Mend'],
  undo: ['undoTask', 'Undo Task'],
};

/** A failure, with a button for each thing that clears it. */
export function refusalOf({ type, message, suggestions, tick }: FailureData, uri = ''): Refusal {
  const actions = suggestions.flatMap((line): Action[] => {
    const button = BUTTONS[/^planstep (\w+)/.exec(line)?.[1] ?? ''];
    return button ? [{ name: button[0], label: button[1], subject: { uri } }] : [];
  });
  if (tick === 'gate') actions.push({ name: 'tickGate', label: 'Tick the Gate', subject: { uri } });
  return shown({ type, message, actions, commands: suggestions.filter((line) => !line.startsWith('planstep ')) });
}

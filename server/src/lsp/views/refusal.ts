import type { FailureData } from '../../core/failure';
import type { Refusal, Subject } from '../../protocol';
import { actionsFor, type Button } from './actions';
import { shown } from './shown';

const BUTTONS: Record<string, Button> = {
  apply: ['applyAll', 'Apply All Edits'],
  check: ['reveal', 'Open the Plan'],
  gate: ['runGate', 'Run Gate'],
  mend: ['mendPlan', 'Mend'],
};

const isOwn = (line: string): boolean => line.startsWith('planstep ');

/** The editor's way of doing what a suggested planstep command does. A plain `run` has its button already. */
function buttonFor(line: string, step: number | undefined): Button | undefined {
  const [, command] = line.split(' ');
  if (line.includes(' --note')) return step === undefined ? undefined : ['tickWithNote', 'Tick with a Note…'];
  if (line.includes(' --confirm')) return ['confirm', 'Confirm'];
  if (command === 'undo')
    return [step === undefined ? 'undoTask' : 'undoStep', line.includes(' --force') ? 'Undo Those Too' : 'Undo'];
  if (command === 'run')
    return line.includes(' --step') && !line.includes(' --commit') ? ['runStep', `Run Step ${step}`] : undefined;
  return BUTTONS[command ?? ''];
}

/** A failure, with a button for each thing that clears it. */
export function refusalOf({ type, message, suggestions, tick }: FailureData, asked: Partial<Subject>): Refusal {
  const uri = asked.uri ?? '';
  const actions = suggestions.filter(isOwn).flatMap((line) => {
    const step = Number(/ --step (\d+)/.exec(line)?.[1]) || (typeof tick === 'number' ? tick : asked.step);
    return actionsFor({ uri, step, force: line.includes(' --force') || undefined }, [buttonFor(line, step)]);
  });
  if (tick === 'gate') actions.push({ name: 'tickGate', label: 'Confirm the Gate', subject: { uri } });
  return shown({ type, message, actions, commands: suggestions.filter((line) => !isOwn(line)) });
}

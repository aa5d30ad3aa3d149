import type { Plan } from '../../core/plan/plan';
import type { Turn } from '../../core/proof/state';
import { baseName } from '../../core/text/paths';
import type { Action, TurnView } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { actionsFor } from './actions';
import { plainOutput } from './shown';
import { stepName } from './step-names';

const MOST_FILES = 4;

function headingOf(plan: Plan, { kind, words, edits, steps }: Turn): string {
  if (kind === 'work') return edits.length > 0 ? 'This code is yours to put in' : 'This work is yours to do';
  if (kind === 'before') return 'Should this run?';
  if (steps.length > 1)
    return `Do these hold for steps ${steps.map((number) => stepName(plan, plan.steps[number - 1]!)).join(', ')}?`;
  return words.length > 1 ? 'Do these hold?' : 'Does this hold?';
}

function adviceOf({ kind, words, edits, message }: Turn): string | undefined {
  if (edits.length > 0) return 'Once it is in its file, the step goes on with no tick.';
  // The card that holds it already says which step this is.
  return kind === 'before' || words.length === 0 ? message.replace(/^Step \d+ \(.*?\) waits: /, '') : undefined;
}

/** The ways to end a turn. The first is the likeliest, and so the page's primary button. */
export function turnActions({ task }: Judged, { kind, steps: [step], edits, needsNote }: Turn, uri: string): Action[] {
  if (kind !== 'work') return actionsFor({ uri }, [['confirm', 'Confirm']]);
  const putIn = edits.flatMap(({ id, path }) =>
    actionsFor({ uri, id }, [
      path === null ? ['copyEdit', 'Copy the Code'] : ['putIn', edits.length > 1 ? `Put In ${id}` : 'Put In'],
    ]),
  );
  // A check that failed at the hand-over is better evidence than a person's word.
  const hasCheck = task.records[step! - 1]?.turn?.checkFailed;
  return [
    ...putIn,
    ...actionsFor({ uri, step }, [
      hasCheck && ['runTask', 'Check Again'],
      needsNote ? ['tickWithNote', 'Done Another Way…'] : ['confirm', 'Mark Done'],
    ]),
  ];
}

export function turnView(judged: Judged, turn: Turn, uri: string, uriOf: (path: string) => string): TurnView {
  const { kind, words, output, edits, files } = turn;
  const opening = files
    .slice(0, MOST_FILES)
    .flatMap((path) => actionsFor({ uri, file: uriOf(path) }, [['openFile', `Open ${baseName(path)}`]]));
  return {
    kind,
    heading: headingOf(judged.task.plan, turn),
    // The card shows a step's work just below, and the advice quotes what a command waits for.
    words: kind === 'confirm' ? words : [],
    lines: output.map(plainOutput),
    advice: adviceOf(turn),
    actions: [...turnActions(judged, turn, uri), ...(edits.length > 0 ? [] : opening)],
  };
}

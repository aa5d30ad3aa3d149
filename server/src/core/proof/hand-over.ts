// The implementer's turn: what of a step is theirs to do, and whether they have done it.
import type { JudgedEdit } from '../edits/simulate';
import { isThere, landed, type Landed } from '../landed/landed';
import type { Step } from '../plan/plan';
import { endsWithPath } from '../text/paths';
import { unique } from '../text/words';
import { listedAs } from './listed-files';
import { recordOf, type JudgedRecords } from './recorded-task';
import { editsOf, isByHand, isForPerson, isToBeMade } from './step-edits';
import { ordersWork, taskOf } from './tasks';

/** Whether the code of an edit that a person must place is in its file. With no file named, any changed one will do. */
export function landingOf({ task }: JudgedRecords, step: Step, { edit, path }: JudgedEdit): Landed {
  const { present } = task;
  const turn = recordOf(task, step)?.turn;
  if (path === null) {
    const changed = (turn && present?.changesSince.get(turn.tree)) ?? [];
    const answers = changed.map((change) => landed(edit, change.path, task.textOf(change.path)));
    return answers.includes('exact') ? 'exact' : answers.every((answer) => answer === 'absent') ? 'absent' : 'unknown';
  }
  const earlier = turn && present?.handedOver.get(path);
  const answer = landed(edit, path, task.textOf(path), earlier);
  // What only resembles the block may be the very code that it is to replace.
  return answer === 'altered' && earlier === undefined ? 'unknown' : answer;
}

export const unplacedEdits = (judged: JudgedRecords, step: Step): JudgedEdit[] =>
  editsOf(judged, step).filter((one) => isForPerson(one) && !isThere(landingOf(judged, step, one)));

/** The step's code that is plainly not in its file. */
export const absentEdits = (judged: JudgedRecords, step: Step): JudgedEdit[] =>
  editsOf(judged, step).filter((one) =>
    isForPerson(one) ? landingOf(judged, step, one) === 'absent' : isToBeMade(one),
  );

/** Beside code that a person must place, words that order work are about that code. */
export const hasProseWork = (judged: JudgedRecords, step: Step): boolean =>
  step.mark === 'person' || (ordersWork(step) && !editsOf(judged, step).some(isByHand));

/** The action before which the work in prose is due. */
export function proseWorkAt({ mark, actions, reading }: Step): number {
  const words = reading.unread.find(({ kind }) => kind === 'work');
  if (mark === 'person' || !words) return 0;
  const next = actions.findIndex(
    (action) => action.kind === 'commit' || (action.kind === 'run' && action.commands[0]!.start >= words.start),
  );
  return next < 0 ? actions.length : next;
}

/** Given files that the task lists to modify too, with no edit to say how: signatures whose bodies are left to write. */
export function skeletonsBefore(judged: JudgedRecords, step: Step): string[] {
  const {
    task: { plan },
    copies,
    edits,
  } = judged;
  const toModify = listedAs(judged, 'modify');
  const task = taskOf(plan, step);
  return copies
    .filter((copy) => copy.step.number <= step.number && taskOf(plan, copy.step) === task)
    .map(({ to }) => to)
    .filter((path) => toModify.includes(path) && !edits.some((one) => one.path === path));
}

/** Those of the files that a step's text names, or that its edits are for. */
function namedBy(judged: JudgedRecords, step: Step, paths: string[]): string[] {
  const words = judged.task.plan.text.slice(step.start, step.end).match(/[\w./@-]*\w/g) ?? [];
  const targets = editsOf(judged, step).map(({ path }) => path);
  return paths.filter((path) => targets.includes(path) || words.some((word) => endsWithPath(path, word)));
}

/** Where to do a step's work in prose, as far as the plan says. */
export function filesToWorkOn(judged: JudgedRecords, step: Step): string[] {
  const spans = step.reading.unread.flatMap(({ words }) => words.match(/(?<=`)[\w./@-]+\.\w+(?=`)/g) ?? []);
  const named = [
    ...namedBy(judged, step, listedAs(judged, 'create', 'modify')),
    ...spans.filter((span) => span.includes('/') || judged.task.exists(span)),
  ];
  return unique(named.length > 0 ? named : skeletonsBefore(judged, step));
}

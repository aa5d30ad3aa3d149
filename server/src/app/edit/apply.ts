import { describeState, nameOf } from '../../core/diagnostics/edit-states';
import { suggest } from '../../core/command-line';
import { recordSplice, type EditRecord } from '../../core/edits/applied/record';
import { createdText, perform } from '../../core/edits/perform';
import { performBlock, type BlockOutcome, type Placed } from '../../core/edits/place/perform-block';
import { reindented } from '../../core/edits/reindent';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import { REWRITTEN } from '../../core/edits/simulate-file';
import { Failure } from '../../core/failure';
import type { Change } from '../../core/plan/plan';
import { isSettled } from '../../core/proof/step-state';
import type { Splice } from '../../core/text/span';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { PartialWrite, type FileChange } from '../../host/file-writer';
import type { Progress } from '../../core/proof/records';
import { tallyEdits, type EditTally } from '../project/check';
import { guardHiddenFiles } from '../run/overwrites';
import { asRunOfItsStep } from '../undo/recorded-write';
import { FileChanges } from './file-changes';
import { judgeAlone, judgePlan, onlySeemApplied, refOf, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { editKey } from '../project/step-records';
import { editsOf, isForPerson } from '../../core/proof/step-edits';
import { isRed } from '../../core/proof/red-green';
import { statusesOf } from '../../core/proof/step-status';

export interface ApplyOptions {
  /** All that have a target, if there are none. */
  ids?: string[];
  reindent?: boolean;
  again?: boolean;
  dryRun?: boolean;
}

export interface Prepared {
  changes: FileChange[];
  /** The ids of the edits that the changes make. */
  ids: string[];
  records: Progress['edits'];
}

export interface Applied extends Prepared {
  finished?: string;
  tally: EditTally;
  warning?: string;
}

export function chooseEdits(judged: Judged, ids: string[]): JudgedEdit[] {
  const { path, plan } = judged.task;
  const counts = new Map<string, number>();
  for (const { id } of plan.edits) counts.set(id, (counts.get(id) ?? 0) + 1);
  for (const id of ids) {
    const count = counts.get(id) ?? 0;
    if (count === 1) continue;
    const known =
      plan.edits.length > 0
        ? `Its edits are ${listed(
            plan.edits.map((edit) => edit.id),
            20,
          )}.`
        : 'It has no edits.';
    if (count === 0) throw new Failure('not_found', `${path} has no edit ${id}. ${known}`, [suggest('check', path)]);
    throw new Failure('conflict', `${count} edits have the id ${id}. Rename all but one.`, [suggest('check', path)]);
  }
  const wanted = new Set(ids);
  const optional = new Set(plan.steps.flatMap((step) => (step.mark ? editsOf(judged, step) : [])));
  return judged.sequence.filter((one) =>
    ids.length > 0 ? wanted.has(one.edit.id) : !isForPerson(one) && !optional.has(one),
  );
}

/** Why edits cannot be applied. `inChain` tells an edit that waits for another task from one that is stale. */
export function refusal(problems: JudgedEdit[], inChain: Judged): Failure {
  const { path } = inChain.task;
  const suggestions = new Set([suggest('check', path)]);
  const reasons = problems.map((problem) => {
    const { edit, state, text = '' } = problem;
    const chained = inChain.edits.find((other) => other.edit.line === edit.line) ?? problem;
    if (chained.cause && (chained.state === 'waiting' || chained.state === 'unchecked')) {
      suggestions.add(suggest('run', chained.cause.task || path));
      return `${edit.id} waits for ${nameOf(chained.cause, path)}.`;
    }
    if (problem.reason === REWRITTEN) suggestions.add(suggest('apply', path, edit.id, '--again'));
    else if (state === 'missing' && edit.kind !== 'place')
      suggestions.add(reindented(edit, text) ? suggest('apply', path, edit.id, '--reindent') : suggest('mend', path));
    if (state === 'ambiguous') suggestions.add(suggest('mend', path));
    return (
      describeState(problem, path, inChain.task.project.disk.isIgnored)?.message ??
      `${edit.id}: a fence of this edit, at line ${edit.line}, does not close as it should.`
    );
  });
  return new Failure(
    'conflict',
    `${reasons.slice(0, 10).join('\n')}${reasons.length > 10 ? `\n${reasons.length - 10} more edits cannot be applied.` : ''}\nNothing was written.`,
    [...suggestions],
  );
}

/** Works out what the chosen edits do to the files as they are. It is all of them or none. */
export async function prepare(judged: Judged, chosen: JudgedEdit[], options: ApplyOptions = {}): Promise<Prepared> {
  const files = new FileChanges(judged.task.project);
  const prepared: Prepared = { changes: [], ids: [], records: {} };
  const problems: JudgedEdit[] = [];
  for (const one of chosen.filter(({ state }) => state !== 'applied')) {
    const made = mayBeTried(one, options) ? make(one, files, options) : { problem: one };
    if ('problem' in made) problems.push(made.problem);
    else if (made.record) {
      prepared.ids.push(one.edit.id);
      prepared.records[editKey(one.edit, one.path!)] = made.record;
    }
  }
  if (problems.length > 0) throw refusal(problems, await judgePlan(refOf(judged)));
  return { ...prepared, changes: files.all };
}

function mayBeTried(one: JudgedEdit, { reindent = false, again = false }: ApplyOptions): boolean {
  const awaitsCopy = one.state === 'waiting' && !one.cause?.edit;
  if (one.path === null || isForPerson(one) || awaitsCopy) return false;
  // An edit that builds on a re-indented one was tried without it.
  if (one.state === 'missing') return one.reason === REWRITTEN ? again : reindent;
  return !isError(one);
}

function make(
  one: JudgedEdit,
  files: FileChanges,
  { reindent }: ApplyOptions,
): { record?: EditRecord } | { problem: JudgedEdit } {
  const { edit, state, from } = one;
  const path = one.path!;
  const content = files.read(path);
  if (from !== undefined) {
    if (files.read(from).kind !== 'text' || content.kind !== 'absent') return { problem: one };
    files.restore(path, files.remove(from));
    return { record: {} };
  }
  const text = textOf(content) ?? '';
  const change = (reindent && state === 'missing' && reindented(edit, text)) || edit;
  const outcome: BlockOutcome =
    one.block && change === edit ? performBlock(edit, one.block, content) : perform(change, content);
  // An earlier block has brought the same code.
  if ('state' in outcome && outcome.state === 'applied') return {};
  if ('state' in outcome)
    return { problem: state === 'waiting' || state === outcome.state ? one : { ...one, ...outcome, text } };
  if (outcome.where !== undefined) return { record: makePlaced(outcome, path, files) };
  return { record: outcome.splice ? makeSplice(outcome.splice, text, path, files) : makeWhole(change, path, files) };
}

function makeSplice(made: Splice, text: string, path: string, files: FileChanges): EditRecord {
  const { record, start } = recordSplice(text, made);
  const lineEnds = files.lineEndsIn(path, { start, end: start + record.undo.after.length });
  files.splice(path, made);
  return { ...record, lineEnds };
}

function makePlaced({ splices, content }: Placed, path: string, files: FileChanges): EditRecord {
  if (splices) return { parts: splices.map((made) => makeSplice(made, textOf(files.read(path))!, path, files)) };
  files.create(path, textOf(content)!);
  return { parts: [] };
}

function makeWhole(change: Change, path: string, files: FileChanges): EditRecord {
  if (change.kind === 'delete-file') return { deleted: files.remove(path) };
  if (change.kind === 'chmod') files.setExecutable(path, change.executable!);
  else files.create(path, createdText(change), change.executable);
  return {};
}

/** The record is written first: one with no change behind it is harmless, and a kill between files can be finished. */
export async function writeEdits({ task: { project, path } }: Judged, { changes, records }: Prepared): Promise<void> {
  if (changes.length === 0) return;
  await guardHiddenFiles(
    project,
    changes.map((change) => change.path),
  );
  const { edits } = project.store.read(path);
  // Reverting goes by their order.
  const earlier = Object.entries(edits).filter(([key]) => !(key in records));
  project.store.update(path, () => ({ edits: { ...Object.fromEntries(earlier), ...records } }));
  try {
    await project.writer.write(changes);
  } catch (error) {
    // What did get written needs its record to be reverted.
    if (error instanceof Failure && !(error instanceof PartialWrite)) project.store.update(path, () => ({ edits }));
    throw error;
  }
  if (changes.some(({ before, after }) => before === undefined || after === undefined)) project.disk.forgetListing();
}

/** A step that must be seen to fail can no longer fail once the edits after it are in. */
function redStepWarning(judged: Judged, ids: string[]): string | undefined {
  const statuses = statusesOf(judged);
  const made = new Set(ids);
  const makes = statuses.findIndex(({ step }) => editsOf(judged, step).some(({ edit }) => made.has(edit.id)));
  const group = statuses[makes]?.step.groups.join('\n');
  const red = statuses
    .slice(0, Math.max(makes, 0))
    .findLast(({ step, state }) => isRed(step) && !isSettled(state) && step.groups.join('\n') === group);
  return (
    red &&
    `Step ${red.step.number} must be seen to fail before ${listed(ids)} ${ids.length === 1 ? 'is' : 'are'} made, and it has not been.`
  );
}

export async function apply(ref: PlanRef, { ids = [], reindent, again, dryRun }: ApplyOptions): Promise<Applied> {
  const inChain = await judgePlan(ref);
  const { finished } = inChain.task;
  // That there is no such edit outranks that another run is active.
  if (ids.length > 0) chooseEdits(judgeAlone(ref), ids);
  const work = async (): Promise<Applied> => {
    const judged = judgeAlone(ref);
    const chosen = chooseEdits(judged, ids);
    const tally = tallyEdits(judged.edits);
    if (finished && !again) return { changes: [], ids: [], records: {}, finished, tally };
    if (chosen.length === 0 && tally.unchecked > 0) throw refusal(judged.edits, judged);
    const seeming = onlySeemApplied(judged, inChain);
    const waiting = chosen.filter((one) => seeming.has(one));
    if (waiting.length > 0) throw refusal(waiting, inChain);
    const prepared = await prepare(judged, chosen, { reindent, again });
    const warning = redStepWarning(judged, prepared.ids);
    const files = prepared.changes.map(({ path }) => path);
    if (!dryRun) await asRunOfItsStep(judged, prepared.ids, files, () => writeEdits(judged, prepared));
    return { ...prepared, tally, warning };
  };
  return dryRun ? work() : ref.project.exclusively(work);
}

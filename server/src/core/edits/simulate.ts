import type { Edit, PathMention, Plan, Step } from '../plan/plan';
import { addTo } from '../text/groups';
import { endsWithPath, folderOf, joinPath } from '../text/paths';
import { listed, unique } from '../text/words';
import { textOf, type Content } from '../workspace';
import { findBaseFolder, type BaseFolder, type GivenFolders } from './base-folder';
import { judgeFile, type FileOperation, type FileVerdict } from './judge-file';
import { countOf } from './locate';
import { squash } from './nearest';
import type { Overlay, Pending } from './overlay';
import { inBase, resolvePath, type PathContext } from './resolve-path';
import { findTarget, type Target } from './target';
import { copiedPaths, workOrder, type Copy } from './work-order';

export type EditState = FileVerdict['state'] | 'no-target' | 'unchecked' | 'malformed';

export interface JudgedEdit {
  edit: Edit;
  path: string | null;
  /** Where the plan names that file. */
  mention?: PathMention;
  state: EditState;
  occurrences: number | null;
  /** Why it is `no-file` or `manual`. */
  reason?: string;
  /** For a miss or a repeat: the text that it was judged against. */
  text?: string;
  /** The pending work that it waits for, that hides its file, or that spoils its block. */
  cause?: Pending;
}

/** A plan, with what is remembered of carrying it out. */
export interface Task {
  path: string;
  plan: Plan;
  folders?: GivenFolders;
  wasApplied(edit: Edit, path: string): boolean;
  isDone(step: Step): boolean;
}

export interface Simulation {
  /** In the plan's order. */
  edits: JudgedEdit[];
  /** In the order of carrying out. */
  sequence: JudgedEdit[];
  copies: Copy[];
  /** Each entry of the Files lists, and whether it exists when the task starts. */
  files: { paths: string[]; exists: boolean | undefined; createdBy?: Pending }[];
  /** Each file that the task has yet to change. */
  results: Map<string, { before: Content; after: Content }>;
  base: BaseFolder;
  paths: PathContext;
}

interface Slot {
  operation: FileOperation;
  pending: Pending;
  judged?: JudgedEdit;
  hiddenBy?: Pending;
}

export const isError = ({ state }: JudgedEdit): boolean =>
  ['missing', 'ambiguous', 'no-file', 'malformed'].includes(state);

/** Judges a task's edits in order, and leaves the overlay as the task would leave the files. */
export function simulate(task: Task, overlay: Overlay): Simulation {
  const { plan } = task;
  const copied = copiedPaths(plan);
  const givenFolders = [joinPath(folderOf(task.path), 'files'), ...plan.files.flatMap(({ givenIn }) => givenIn ?? [])];
  const base = findBaseFolder(task, overlay, { ...copied, sources: [...givenFolders, ...copied.sources] });
  const work = workOrder(plan, overlay, base.commandsFolder);
  const copies = work.filter((item) => 'copy' in item).map(({ copy }) => copy);
  const paths = pathContext(plan, { workspace: overlay, base }, copies, givenFolders);
  const isThere = (path: string): boolean => overlay.read(path).kind !== 'absent';
  const files = plan.files.map(({ path: name }) => {
    const [found, path] = [resolvePath(name, paths), inBase(name, paths)];
    const exists = found.some(isThere);
    const hidden = overlay.obscuredBy(found[0] ?? path);
    return {
      paths: found.length > 0 ? found : [path],
      exists: exists || (hidden ? undefined : false),
      createdBy: hidden ?? overlay.pendingIn(found[0] ?? path)[0],
    };
  });

  const slots = new Map<string, Slot[]>();
  const editsIn = new Map<string, Edit[]>();
  const earlierIn = (path: string): Edit[] => editsIn.get(path) ?? [];
  const sequence: JudgedEdit[] = [];
  const byHand: [path: string, Pending][] = [];
  for (const item of work) {
    if ('edit' in item) {
      const { edit } = item;
      const judged = unplaced(edit, findTarget(edit, paths, earlierIn));
      const pending = { task: task.path, name: edit.id, edit };
      sequence.push(judged);
      if (judged.path === null) continue;
      const hiddenBy = overlay.obscuredBy(judged.path) ?? broughtByHand(edit, judged.path, byHand, overlay);
      if (judged.state === 'manual') byHand.push([judged.path, pending]);
      else if (judged.state === 'ready')
        addTo(slots, judged.path, {
          operation: { change: edit, recorded: task.wasApplied(edit, judged.path) },
          pending,
          judged,
          hiddenBy,
        });
      if (judged.state === 'manual' && edit.kind === 'replace')
        judged.occurrences = countOf(textOf(overlay.read(judged.path)) ?? '', edit.before);
      addTo(editsIn, judged.path, edit);
    } else if ('copy' in item && !task.isDone(item.copy.step)) {
      const [source, pending] = [
        overlay.read(item.copy.from),
        { task: task.path, name: `the copy in step ${item.copy.step.number}` },
      ];
      if (source.kind === 'text') addTo(slots, item.copy.to, { operation: { copy: source }, pending });
      else overlay.obscure(item.copy.to, pending);
    } else if ('writes' in item && !task.isDone(item.step)) {
      overlay.obscure(item.writes, { task: task.path, name: `a command in step ${item.step.number}` });
    }
  }
  const results: Simulation['results'] = new Map();
  for (const [path, own] of slots) {
    const before = overlay.read(path);
    if (judgeSlots(path, own, overlay)) results.set(path, { before, after: overlay.read(path) });
  }

  for (const [path, pending] of byHand) overlay.obscure(path, pending);
  // What a stale edit will leave is unknown until it is mended, so later tasks are not blamed for it.
  for (const judged of sequence) {
    if (judged.path && isError(judged))
      overlay.obscure(judged.path, { task: task.path, name: `the stale edit ${judged.edit.id}` });
  }
  const destinations = new Set(copies.map(({ to }) => to));
  plan.files.forEach(({ action }, at) => {
    const path = files[at]!.paths[0]!;
    const simulated = slots.has(path) || destinations.has(path);
    if (action !== 'forbid' && !simulated)
      overlay.obscure(path, { task: task.path, name: 'a change that the plan does not spell out' });
  });
  return { edits: inPlanOrder(sequence, plan.edits), sequence, copies, files, results, base, paths };
}

function inPlanOrder(sequence: JudgedEdit[], edits: Edit[]): JudgedEdit[] {
  if (sequence.every(({ edit }, at) => edit === edits[at])) return sequence;
  const judgedOf = new Map(sequence.map((judged) => [judged.edit, judged]));
  return edits.map((edit) => judgedOf.get(edit)!);
}

function pathContext(
  plan: Plan,
  start: Pick<PathContext, 'workspace' | 'base'>,
  copies: Copy[],
  givenFolders: string[],
): PathContext {
  const created = plan.edits.filter(({ kind }) => kind === 'create').flatMap(({ clues }) => clues[0]?.paths ?? []);
  const named = [...plan.files.filter(({ action }) => action !== 'forbid'), ...created];
  return {
    ...start,
    known: unique([...named.map((file) => inBase(file.path, start)), ...copies.map(({ to }) => to)]),
    givenFolders: unique(givenFolders.flatMap((folder) => [folder, inBase(folder, start)])),
  };
}

/** What can be said before the file is read. `ready` means that it is yet to be judged. */
function unplaced(edit: Edit, { path, mention, candidates }: Target): JudgedEdit {
  const judged: JudgedEdit = {
    edit,
    path: path ?? null,
    mention,
    state: 'ready',
    occurrences: null,
    reason: undefined,
    text: undefined,
  };
  if (edit.malformed) return { ...judged, state: 'malformed' };
  if (edit.manual) return { ...judged, state: 'manual', reason: edit.manual };
  if (path) return judged;
  if (edit.tentative) return { ...judged, state: 'manual', reason: UNPROVEN };
  if (!candidates) return { ...judged, state: 'no-target' };
  return { ...judged, state: 'no-file', reason: `fits several files (${listed(candidates, 4)}); give its full path` };
}

const UNPROVEN = 'its wording does not say for certain what replaces what';

/** An earlier edit that a person must make, and that may well bring this one's before block or file. */
function broughtByHand(edit: Edit, path: string, byHand: [string, Pending][], overlay: Overlay): Pending | undefined {
  const isAbsent = overlay.read(path).kind === 'absent';
  const brings = byHand.findLast(
    ([file, { edit: earlier }]) => file === path && (isAbsent || squash(earlier!.after).includes(squash(edit.before))),
  );
  if (brings || !isAbsent || edit.kind === 'create') return brings?.[1];
  return edit.listed.some((entry) => endsWithPath(path, entry.path) && entry.action === 'create')
    ? { task: '', name: 'the creation of the file' }
    : undefined;
}

/** Returns whether anything is left to do to the file. */
function judgeSlots(path: string, slots: Slot[], overlay: Overlay): boolean {
  const { verdicts, result } = judgeFile(
    overlay.read(path),
    overlay.base.read(path),
    slots.map(({ operation }) => operation),
  );
  const earlier = overlay.pendingIn(path);
  const soFar = [...earlier];
  slots.forEach(({ judged, pending, hiddenBy }, at) => {
    const { state, occurrences, reason, text, fitsDisk } = verdicts[at]!;
    if (judged) {
      judged.state = state;
      judged.occurrences = occurrences;
      judged.reason = reason;
      judged.text = text;
      if (state === 'waiting' || (fitsDisk && isError(judged))) judged.cause = causeOf(judged.edit, soFar);
      const unproven = judged.edit.tentative && (isError(judged) || (state === 'applied' && !isRecorded(slots[at]!)));
      if (unproven) Object.assign(judged, { state: 'manual', reason: UNPROVEN });
      else if (hiddenBy && isError(judged) && !fitsDisk && overlay.base.read(path).kind !== 'unusable')
        Object.assign(judged, { state: 'unchecked', cause: hiddenBy });
    }
    if (state === 'ready' || state === 'waiting') soFar.push(pending);
  });
  const own = soFar.slice(earlier.length);
  if (own.length > 0) overlay.write(path, result, own);
  return own.length > 0;
}

const isRecorded = ({ operation }: Slot): boolean => !operation.copy && operation.recorded;

/** The latest pending work that adds or removes a line of the edit's before block. */
function causeOf({ before }: Edit, pending: Pending[]): Pending | undefined {
  const lines = before
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const touches = ({ edit }: Pending): boolean =>
    !edit || lines.some((line) => edit.after.includes(line) !== edit.before.includes(line));
  return pending.findLast(touches) ?? pending.at(-1);
}

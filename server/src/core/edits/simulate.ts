import type { Edit, PathMention, Plan, Step } from '../plan/plan';
import type { Syntax } from '../syntax/syntax';
import { addTo } from '../text/groups';
import { endsWithPath, folderOf, joinPath } from '../text/paths';
import { listed, unique } from '../text/words';
import { ABSENT, textOf, type Content } from '../workspace';
import type { FileHistory } from './applied/in-history';
import type { EditRecord } from './applied/record';
import { findBaseFolder, type BaseFolder, type GivenFolders } from './base-folder';
import type { FileSimulations } from './file-simulations';
import { countOf } from './matches';
import { squash } from './nearest';
import type { Overlay, Pending } from './overlay';
import { whyUnusable } from './perform';
import { blockOf, chooseFile, type Choice } from './place/choose-file';
import type { Block } from './place/perform-block';
import { inBase, resolvePath, type PathContext } from './resolve-path';
import { simulateFile, type Operation, type Outcome } from './simulate-file';
import { findTarget, type Target } from './target';
import { copiedPaths, workOrder, type Copy, type Work } from './work-order';

export type EditState = Outcome['state'] | 'no-target' | 'unchecked' | 'malformed';

export interface JudgedEdit extends Omit<Outcome, 'state'> {
  edit: Edit;
  state: EditState;
  path: string | null;
  /** Set if its syntax may place it. */
  block?: Block;
  /** For a rename: the file's old path. */
  from?: string;
  /** Where the plan names the file. */
  mention?: PathMention;
  /** The files that the name may mean, if there are several. */
  candidates?: string[];
  /** For a miss or a repeat: the file as it is now, whose line numbers are the ones to show. */
  presentText?: string;
  /** The pending work that it waits for, that hides its file, or that breaks its block. */
  cause?: Pending;
}

/** A plan, with what is known of carrying it out. */
export interface Task {
  path: string;
  plan: Plan;
  folders?: GivenFolders;
  history?: FileHistory;
  /** Without it, no block is placed. */
  syntax?: Syntax;
  /** For an editor, which judges the same plan again and again. */
  simulations?: FileSimulations;
  recordOf(edit: Edit, path: string): EditRecord | undefined;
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

export const isError = ({ state }: JudgedEdit): boolean =>
  ['missing', 'ambiguous', 'no-file', 'malformed'].includes(state);

/** The files that an edit changes: two for a rename. */
export const filesOf = ({ path, from }: JudgedEdit): string[] => [from ?? [], path ?? []].flat();

/** Tries a task's edits in order, and leaves the overlay as the task would leave the files. */
export function simulate(task: Task, overlay: Overlay): Simulation {
  const { plan } = task;
  const copied = copiedPaths(plan);
  const givenFolders = [joinPath(folderOf(task.path), 'files'), ...plan.files.flatMap(({ givenIn }) => givenIn ?? [])];
  const base = findBaseFolder(task, overlay, { ...copied, sources: [...givenFolders, ...copied.sources] });
  const work = workOrder(plan, overlay, base.commandsFolder);
  const copies = work.filter((item) => 'copy' in item).map(({ copy }) => copy);
  const paths = pathContext(plan, { workspace: overlay, base }, copies, givenFolders);
  const files = plan.files.map(({ path }) => listedFile(path, paths, overlay));

  const simulator = new Simulator(task, overlay, paths);
  for (const item of work) simulator.add(item);
  const { sequence, results, simulated } = simulator.finish();

  for (const { to } of copies) simulated.add(to);
  plan.files.forEach(({ action }, at) => {
    const path = files[at]!.paths[0]!;
    if (action !== 'forbid' && !simulated.has(path))
      overlay.obscure(path, { task: task.path, name: 'a change that the plan does not spell out' });
  });
  const judgedOf = new Map(sequence.map((judged) => [judged.edit, judged]));
  return { edits: plan.edits.map((edit) => judgedOf.get(edit)!), sequence, copies, files, results, base, paths };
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

function listedFile(name: string, context: PathContext, overlay: Overlay): Simulation['files'][number] {
  const found = resolvePath(name, context);
  const paths = found.length > 0 ? found : [inBase(name, context)];
  const hidden = overlay.obscuredBy(paths[0]!);
  return {
    paths,
    exists: found.some((path) => overlay.read(path).kind !== 'absent') || (hidden ? undefined : false),
    createdBy: hidden ?? overlay.pendingIn(paths[0]!)[0],
  };
}

/** An operation that waits for its file to be simulated. */
interface Queued {
  operation: Operation;
  pending: Pending;
  judged?: JudgedEdit;
  hiddenBy?: Pending;
}

const UNPROVEN = 'its wording does not say for certain what replaces what';
const EMPTY_SEARCH = 'its SEARCH part is empty and the file exists, so it may mean to add to the file or to replace it';

/** Sorts a task's work by file, then simulates each file. */
class Simulator {
  private readonly sequence: JudgedEdit[] = [];
  private readonly results: Simulation['results'] = new Map();
  private readonly queues = new Map<string, Queued[]>();
  private readonly simulated = new Set<string>();
  private readonly editsIn = new Map<string, Edit[]>();
  private readonly byHand: [path: string, Pending][] = [];

  constructor(
    private readonly task: Task,
    private readonly overlay: Overlay,
    private readonly paths: PathContext,
  ) {}

  add(work: Work): void {
    const { task, overlay } = this;
    if ('edit' in work) return this.addEdit(work.edit);
    const step = 'copy' in work ? work.copy.step : work.step;
    if (task.isDone(step)) return;
    if ('writes' in work)
      return overlay.obscure(work.writes, { task: task.path, name: `a command in step ${step.number}` });
    // The copy holds what earlier edits have made of its source.
    if (this.queues.has(work.copy.from)) this.simulateQueue(work.copy.from);
    const [source, pending] = [
      overlay.read(work.copy.from),
      { task: task.path, name: `the copy in step ${step.number}` },
    ];
    if (source.kind === 'text') addTo(this.queues, work.copy.to, { operation: { copy: source }, pending });
    else overlay.obscure(work.copy.to, pending);
  }

  finish(): Pick<Simulation, 'sequence' | 'results'> & { simulated: Set<string> } {
    const { task, overlay, sequence, results, simulated } = this;
    for (const path of [...this.queues.keys()]) this.simulateQueue(path);
    for (const [path, pending] of this.byHand) overlay.obscure(path, pending);
    // What a stale edit will leave is unknown until it is mended, so later tasks are not blamed for it.
    for (const { path, edit } of sequence.filter(isError))
      if (path) overlay.obscure(path, { task: task.path, name: `the stale edit ${edit.id}` });
    return { sequence, results, simulated };
  }

  private addEdit(edit: Edit): void {
    const { task, overlay } = this;
    const judged = beforeReading(edit, this.targetOf(edit));
    const { path } = judged;
    const pending = { task: task.path, name: edit.id, edit };
    this.sequence.push(judged);
    if (path === null) return;
    if (judged.state === 'manual') {
      this.byHand.push([path, pending]);
      if (edit.kind === 'replace') judged.occurrences = countOf(textOf(overlay.read(path)) ?? '', edit.before);
    } else if (judged.state === 'ready' && edit.kind === 'rename') this.rename(judged, pending);
    else if (judged.state === 'ready') {
      judged.block = blockOf(this.choiceFor(edit), path);
      const hiddenBy = overlay.obscuredBy(path) ?? this.broughtByHand(edit, path);
      addTo(this.queues, path, {
        operation: { change: edit, block: judged.block, record: task.recordOf(edit, path) },
        pending,
        judged,
        hiddenBy,
      });
    }
    addTo(this.editsIn, path, edit);
  }

  private targetOf(edit: Edit): Target {
    const mention = edit.clues[0]?.paths[0];
    // These may name a file that is not there, and no other file of that name stands in for it.
    if (mention && (edit.kind === 'rename' || edit.kind === 'delete-file'))
      return { path: inBase(mention.path, this.paths), mention };
    const choice = this.choiceFor(edit);
    const target = edit.kind === 'place' ? {} : findTarget(edit, this.paths, choice.earlier);
    return edit.directions && !target.path && !target.candidates ? chooseFile(choice) : target;
  }

  private choiceFor(edit: Edit): Choice {
    const { task, paths } = this;
    const wasAppliedTo = (path: string): boolean => task.recordOf(edit, path) !== undefined;
    return { edit, paths, syntax: task.syntax, earlier: (path) => this.editsIn.get(path) ?? [], wasAppliedTo };
  }

  /** An earlier edit that a person must make, and that may well bring this one's before block or file. */
  private broughtByHand(edit: Edit, path: string): Pending | undefined {
    const isAbsent = this.overlay.read(path).kind === 'absent';
    const byHand = this.byHand.flatMap(([file, pending]) => (file === path ? pending : []));
    const brings = mayBring(edit, byHand, this.overlay.read(path));
    if (brings || !isAbsent || edit.kind === 'create') return brings;
    return edit.listed.some((entry) => endsWithPath(path, entry.path) && entry.action === 'create')
      ? { task: '', name: 'the creation of the file' }
      : undefined;
  }

  private rename(judged: JudgedEdit, pending: Pending): void {
    const { task, overlay, queues } = this;
    const [from, to] = [inBase(judged.edit.from!, this.paths), judged.path!];
    const record = task.recordOf(judged.edit, to);
    judged.from = from;
    this.simulated.add(from).add(to);
    if (overlay.read(to).kind === 'text' && (record || overlay.read(from).kind === 'absent')) {
      Object.assign(judged, { state: 'applied', evidence: record ? 'record' : 'place', record });
      // What was done to the file under its old name now shows under the new one.
      queues.set(to, [...(queues.get(to) ?? []), ...(queues.get(from) ?? [])]);
      return void queues.delete(from);
    }
    this.simulateQueue(from);
    this.simulateQueue(to);
    const [source, target] = [overlay.read(from), overlay.read(to)];
    if (source.kind !== 'text' || target.kind !== 'absent') {
      const obstacle =
        target.kind === 'unusable' ? target.reason : `already exists, so ${from} cannot be renamed to it`;
      const reason =
        source.kind === 'text' ? obstacle : `is to be the new name of ${from}, which ${whyUnusable(source)}`;
      const cause = overlay.obscuredBy(from) ?? overlay.obscuredBy(to);
      return void Object.assign(judged, cause ? { state: 'unchecked', cause } : { state: 'no-file', reason });
    }
    if (overlay.base.read(from).kind === 'absent')
      Object.assign(judged, { state: 'waiting', cause: overlay.pendingIn(from)[0] });
    this.write(to, source, [pending]);
    this.write(from, ABSENT, [pending]);
  }

  private simulateQueue(path: string): void {
    const { task, overlay } = this;
    const queue = this.queues.get(path) ?? [];
    this.queues.delete(path);
    this.simulated.add(path);
    const disk = overlay.base.read(path);
    const history = task.history && (() => task.history!.versionsOf(path));
    const file = { start: overlay.read(path), disk, history };
    const operations = queue.map(({ operation }) => operation);
    const key = JSON.stringify([task.path, path, task.syntax !== undefined]);
    const { outcomes, result } = task.simulations?.of(key, file, operations) ?? simulateFile(file, operations);
    const earlier = overlay.pendingIn(path);
    const soFar = [...earlier];
    const handedOver: Pending[] = [];
    queue.forEach(({ judged, pending, hiddenBy }, at) => {
      const outcome = outcomes[at]!;
      if (judged) {
        Object.assign(judged, outcome, { presentText: outcome.text && textOf(disk) });
        if (outcome.state === 'waiting' || (outcome.fitsDisk && isError(judged)))
          judged.cause = causeOf(judged.edit, soFar);
        excuse(judged, disk, hiddenBy ?? (isError(judged) ? mayBring(judged.edit, handedOver, result) : undefined));
        if (judged.block && judged.state === 'manual') handedOver.push(pending);
      }
      if (outcome.state === 'ready' || outcome.state === 'waiting') soFar.push(pending);
    });
    for (const pending of handedOver) this.byHand.push([path, pending]);
    if (soFar.length > earlier.length) this.write(path, result, soFar.slice(earlier.length));
  }

  private write(path: string, after: Content, by: Pending[]): void {
    this.results.set(path, { before: this.results.get(path)?.before ?? this.overlay.read(path), after });
    this.overlay.write(path, after, by);
  }
}

/** The latest of the edits that a person must make that may well bring this one's before block or file. */
const mayBring = ({ before }: Edit, byHand: Pending[], content: Content): Pending | undefined =>
  byHand.findLast(({ edit }) => content.kind === 'absent' || squash(edit!.after).includes(squash(before)));

/** What can be said before the file is read. `ready` means that it is yet to be tried. */
function beforeReading(edit: Edit, { path, mention, candidates }: Target): JudgedEdit {
  const judged: JudgedEdit = { edit, path: path ?? null, mention, candidates, state: 'ready', occurrences: null };
  if (edit.malformed) return { ...judged, state: 'malformed' };
  if (edit.manual) return { ...judged, state: 'manual', reason: edit.manual };
  if (path) return judged;
  if (edit.tentative) return { ...judged, state: 'manual', reason: UNPROVEN };
  if (edit.kind === 'place')
    return {
      ...judged,
      state: 'manual',
      reason: candidates ? 'its file is one of several of that name' : 'no one file fits it',
    };
  if (!candidates) return { ...judged, state: 'no-target' };
  return { ...judged, state: 'no-file', reason: `fits several files (${listed(candidates, 4)}); give its full path` };
}

/** An edit that does not fit is no error if it may have been misread, or if unknown work comes before it. */
function excuse(judged: JudgedEdit, disk: Content, hiddenBy?: Pending): void {
  const { edit, state, evidence, fitsDisk } = judged;
  if (edit.tentative && (isError(judged) || (state === 'applied' && evidence === 'place')))
    Object.assign(judged, { state: 'manual', reason: UNPROVEN });
  else if (edit.emptySearch && state === 'no-file' && disk.kind === 'text')
    Object.assign(judged, { state: 'manual', reason: EMPTY_SEARCH });
  else if (hiddenBy && isError(judged) && !fitsDisk && disk.kind !== 'unusable')
    Object.assign(judged, { state: 'unchecked', cause: hiddenBy });
}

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

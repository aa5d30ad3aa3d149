import { once } from '../text/memo';
import { baseName } from '../text/paths';
import { readingOnce, type Workspace } from '../workspace';
import { Overlay } from './overlay';
import { simulate, type Simulation, type Task } from './simulate';

export interface ChainTask extends Task {
  /** Why it counts as finished, if it does. */
  finished?: string;
}

export interface JudgedTask<Own extends ChainTask = ChainTask> extends Simulation {
  task: Own;
  /** Every task of its folder in order, itself included. */
  chain: JudgedTask<Own>[];
}

/** A task's place in its folder. A date is not a number. */
export function taskNumber(path: string): number | undefined {
  const digits = /^(?!\d\d?-\d\d?-\d{2,4}\b|(?:19|20)\d\d-\d)(\d{1,4})[a-z]?-.*\.md$/i.exec(baseName(path))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const byTaskNumber = (a: string, b: string): number =>
  (taskNumber(a) ?? 0) - (taskNumber(b) ?? 0) || (a < b ? -1 : 1);

/** Judges each task against the files as the unfinished tasks before it will leave them. */
export function judgeChain<Own extends ChainTask>(tasks: Own[], workspace: Workspace): JudgedTask<Own>[] {
  const base = readingOnce(workspace);
  const overlay = new Overlay(base);
  const chain: JudgedTask<Own>[] = [];
  for (const task of tasks) {
    // A finished task changes nothing for later ones, and its edits are not worth a call to git or a parse.
    const alone = (): Simulation => simulate({ ...task, history: undefined, syntax: undefined }, new Overlay(base));
    const simulation = task.finished || task.plan.abandoned ? onFirstUse(once(alone)) : simulate(task, overlay);
    chain.push(Object.assign(simulation, { task, chain }));
  }
  return chain;
}

const onFirstUse = (simulation: () => Simulation): Simulation => ({
  get edits() {
    return simulation().edits;
  },
  get sequence() {
    return simulation().sequence;
  },
  get copies() {
    return simulation().copies;
  },
  get files() {
    return simulation().files;
  },
  get results() {
    return simulation().results;
  },
  get base() {
    return simulation().base;
  },
  get paths() {
    return simulation().paths;
  },
});

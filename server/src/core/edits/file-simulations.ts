import { LRUCache } from 'lru-cache';
import { withoutPosition } from '../plan/edits/directions';
import type { Change } from '../plan/plan';
import { areSame } from '../text/memo';
import { textOf, type Content } from '../workspace';
import { simulateFile, type FileSimulation, type FileVersions, type Operation } from './simulate-file';

const REMEMBERED_CHARACTERS = 10_000_000;

/** A field that is added to `Change` must be added here too, or this does not compile. */
const FIELDS: Record<keyof Change, true> = {
  kind: true,
  before: true,
  after: true,
  side: true,
  inlineAnchor: true,
  wholeLines: true,
  endsFile: true,
  executable: true,
  from: true,
  emptySearch: true,
};

/** All that an operation's outcome rests on, but for the file. Where it stands in the plan is no part of that. */
function factsOf(operation: Operation): unknown[] {
  if (operation.copy) return [operation.copy];
  const { change, block, record } = operation;
  const { syntax, directions, code, ...rest } = block ?? {};
  const words = directions && JSON.stringify([rest, withoutPosition(directions)]);
  return [...Object.keys(FIELDS).map((field) => change[field as keyof Change]), record, syntax, code, words];
}

interface Entry {
  facts: unknown[];
  /** The file's history, if that was asked for. */
  versions?: Content[];
  simulation: FileSimulation;
}

/** The last simulation of each file for each plan. A keystroke changes the edits of one file at most. */
export class FileSimulations {
  private readonly last = new LRUCache<string, Entry>({ maxSize: REMEMBERED_CHARACTERS });

  of(key: string, { start, disk, history }: FileVersions, operations: Operation[]): FileSimulation {
    const facts = [start, disk, history !== undefined, ...operations.flatMap(factsOf)];
    const last = this.last.get(key);
    const isAlike = last && areSame(last.facts, facts);
    if (isAlike && (!last.versions || last.versions === history!())) return last.simulation;

    let versions: Content[] | undefined;
    const simulation = simulateFile({ start, disk, history: history && (() => (versions = history())) }, operations);
    const size = 1000 + (textOf(start)?.length ?? 0) + (textOf(simulation.result)?.length ?? 0);
    this.last.set(key, { facts, versions, simulation }, { size });
    return simulation;
  }
}

import type { Change } from '../plan/plan';
import { lineEnd, lineStart } from '../text/lines';
import { difference, splice } from '../text/span';
import { textOf, type Content } from '../workspace';
import { linesOnlyIn } from './applied/blocks';
import { mayBeRewritten, traceOfRecord } from './applied/by-record';
import { recordsFromHistory, seemsMade } from './applied/in-history';
import { traceInPlace } from './applied/in-place';
import type { EditRecord } from './applied/record';
import type { Evidence, Trace } from './applied/trace';
import { locate, type Obstacle } from './locate';
import { countOf } from './matches';
import { traceOfBlock, tryBlock, type Block } from './place/perform-block';
import type { Pair } from './widen';
import { createdText, perform, spliced } from './perform';

/** One thing that a plan does to a file. */
export type Operation = { change: Change; block?: Block; record?: EditRecord; copy?: undefined } | { copy: Content };

export interface Outcome {
  state: Obstacle['state'] | 'ready' | 'waiting' | 'applied';
  /** How often the before block stands as plain text. */
  occurrences: number | null;
  reason?: string;
  /** For `applied`: what shows it, and the record to revert it by. */
  evidence?: Evidence;
  record?: EditRecord;
  /** For a miss or a repeat: the text that it was looked for in, which pending work may have changed. */
  text?: string;
  /** It is in error only because of pending work: on the disk it could be applied. */
  fitsDisk?: boolean;
  /** For a block that its syntax places: where it goes, as in "adds `size` to `class Cart`". */
  where?: string;
  /** The lines of the file that placing it changes, before and after. */
  placed?: Pair;
  /** For one that it cannot place: the best line for a person to start at. */
  startLine?: number;
}

export interface FileSimulation {
  outcomes: Outcome[];
  /** The file once every sound operation is done. */
  result: Content;
}

export interface FileVersions {
  /** After the pending work of earlier tasks. */
  start: Content;
  disk: Content;
  /** The committed versions, newest first. */
  history?: () => Content[];
}

export const REWRITTEN = 'it was applied, and its lines have been rewritten since';

/** Tries operations in order, each on what the earlier ones leave, and passes over those that stand already. */
export function simulateFile(file: FileVersions, operations: Operation[]): FileSimulation {
  const simulation = carryOut(file, operations);
  const doubted = operations.flatMap((operation, at) => {
    const { state } = simulation.outcomes[at]!;
    if (operation.copy || operation.record || operation.change.kind === 'place' || state === 'applied' || !file.history)
      return [];
    return seemsMade(operation.change, state === 'missing', file.disk) ? at : [];
  });
  if (doubted.length === 0) return simulation;

  const changes = operations.map((operation): Change =>
    operation.copy ? creationOf(operation.copy) : operation.change,
  );
  const records = recordsFromHistory(changes, [file.disk, ...file.history!()], doubted);
  if (records.size === 0) return simulation;
  const withHistory = carryOut(
    file,
    operations.map((operation, at) =>
      operation.copy || operation.record ? operation : { ...operation, record: records.get(at) },
    ),
  );
  withHistory.outcomes.forEach((outcome, at) => {
    if (outcome.record && outcome.record === records.get(at)) outcome.evidence = 'history';
  });
  return withHistory;
}

/** What differs between two texts, with the line above and the line below. */
function changedLines(old: string, next: string): Pair {
  const { start, end } = difference(old, next);
  const from = lineStart(old, Math.max(0, lineStart(old, start) - 1));
  const to = lineEnd(old, Math.min(old.length, lineEnd(old, end) + 1));
  return { before: old.slice(from, to), after: next.slice(from, to + next.length - old.length) };
}

const creationOf = (copy: Content): Change => ({
  kind: 'create',
  before: '',
  after: textOf(copy) ?? '',
  endsFile: true,
});

function carryOut({ start, disk }: FileVersions, operations: Operation[]): FileSimulation {
  const traces = tracesIn(start, operations);
  let current = start;
  let awaitsCopy = false;
  const keep = textKeeper();
  const outcomes = operations.map((operation, at): Outcome => {
    if (operation.copy) {
      if (!traces[at]) [current, awaitsCopy] = [operation.copy, true];
      return { state: traces[at] ? 'applied' : 'ready', occurrences: null };
    }
    const { change, record } = operation;
    const text = textOf(current);
    const occurrences = text === undefined || change.before === '' ? null : countOf(text, change.before);
    const isBrought = current !== start && (occurrences ?? 0) > countOf(textOf(start) ?? '', change.before);
    const trace = traces[at] && (current === start || survives(traces[at], change, start, current));
    if (trace && !awaitsCopy && !isBrought) {
      const { evidence } = traces[at]!;
      return { state: 'applied', occurrences, evidence, record: evidence === 'record' ? record : undefined };
    }

    if (operation.block) {
      const later = operations.slice(at + 1).flatMap((other) => (other.copy ? [] : other.change));
      const { content, ...outcome } = tryBlock(
        change,
        operation.block,
        { current, disk: awaitsCopy ? undefined : disk },
        later,
      );
      if (content && record && current === start && record.parts?.some((part) => mayBeRewritten(part, text ?? '')))
        return { state: 'missing', reason: REWRITTEN, occurrences, text };
      current = content ?? current;
      const isStale = outcome.state === 'missing' || outcome.state === 'ambiguous';
      const placed = content && changedLines(text ?? '', textOf(content) ?? '');
      return { ...outcome, placed, occurrences, text: isStale ? text && keep(text) : undefined };
    }
    const outcome = perform(change, current);
    const canBeMade = !('state' in outcome);
    if (canBeMade && record && current === start && mayBeRewritten(record, text ?? ''))
      return { state: 'missing', reason: REWRITTEN, occurrences, text };
    const fitsDisk = current === disk ? canBeMade : !awaitsCopy && !('state' in perform(change, disk));
    if ('state' in outcome) return { ...outcome, occurrences, text: text && keep(text), fitsDisk };
    current = outcome.content;
    return { state: fitsDisk ? 'ready' : 'waiting', occurrences };
  });
  return { outcomes, result: current };
}

/** A place shows nothing if a pending edit has yet to take away the very text that it shows. */
const survives = ({ evidence }: Trace, change: Change, start: Content, current: Content): boolean =>
  evidence !== 'place' || traceInPlace(change, current) !== undefined || traceInPlace(change, start) === undefined;

/** The operations that stand in a file. Each is undone, last first, to bring out those that it was built on. */
function tracesIn(start: Content, operations: Operation[]): (Trace | undefined)[] {
  const traces = new Array<Trace | undefined>(operations.length);
  const [firstToRemove, firstToAdd] = [new Map<string, number>(), new Map<string, number>()];
  operations.forEach((operation, at) => {
    if (operation.copy) return;
    for (const line of linesOnlyIn(operation.change.after, operation.change.before))
      if (!firstToAdd.has(line)) firstToAdd.set(line, at);
    for (const line of linesOnlyIn(operation.change.before, operation.change.after))
      if (!firstToRemove.has(line)) firstToRemove.set(line, at);
  });
  /** The lines that later edits took for granted. */
  const builtOn = new Set<string>();
  let content = start;
  for (let at = operations.length - 1; at >= 0; at--) {
    const operation = operations[at]!;
    if (operation.copy) {
      const isCopied = builtOn.size > 0 || textOf(content) === textOf(operation.copy);
      return isCopied ? traces.fill({ evidence: 'place' }, 0, at + 1) : traces;
    }
    const { change, record } = operation;
    const added = linesOnlyIn(change.after, change.before);
    const wasBuiltOn = record && added.some((line) => builtOn.has(line) && !textOf(content)?.includes(line));
    const source = firstToAdd.get(change.before.trim().split('\n')[0]!.trim()) ?? at;
    const inContext = source < at ? withinAfterBlock(change, operations[source]!) : undefined;
    const trace =
      (record && (record.parts ? traceOfBlock(record, content) : traceOfRecord(change, record, content))) ??
      (change.kind === 'place' ? undefined : traceInPlace(change, content)) ??
      (inContext && traceInPlace(inContext, content)) ??
      (wasBuiltOn ? { evidence: 'record' } : undefined);
    traces[at] = trace;
    // Undoing an edit that leaves no text of its own could make up the evidence for earlier ones.
    const hasOwnText = added.some((line) => (firstToRemove.get(line) ?? at) >= at);
    if (!trace || (trace.evidence === 'place' && !hasOwnText)) continue;
    for (const line of change.before.split('\n')) builtOn.add(line.trim());
    if (trace.undo) content = spliced(content, trace.undo);
    else if (change.kind === 'delete-file')
      content = { kind: 'text', text: createdText({ ...change, after: change.before }) };
  }
  return traces;
}

/** A change to lines that an earlier one brings, with the rest of that one's after block for its context. */
function withinAfterBlock(change: Change, earlier: Operation): Change | undefined {
  if (earlier.copy || earlier.change.kind !== 'replace' || change.kind !== 'replace') return undefined;
  const before = earlier.change.after;
  const location = locate(change, before);
  return location.state === 'ready' ? { ...earlier.change, before, after: splice(before, location.splice) } : undefined;
}

const MOST_KEPT_CHARACTERS = 100_000_000;

/** Each miss keeps the text that it was looked for in. Past a budget, it is explained by the last one kept. */
function textKeeper(): (text: string) => string {
  let [last, total] = ['', 0];
  return (text) => {
    if (text !== last && (total += text.length) <= MOST_KEPT_CHARACTERS) last = text;
    return last;
  };
}

import type { Change } from '../../plan/plan';
import { textOf, type Content } from '../../workspace';
import { perform, spliced } from '../perform';
import { countFormatted, essenceOf, linesOnlyIn } from './blocks';
import { traceInPlace } from './in-place';
import { exactUndo, recordSplice, reversed, withLessContext, type EditRecord } from './record';

/** The committed versions of files, newest first. An answer may start git, so ask only when it matters. */
export interface FileHistory {
  versionsOf(path: string): Content[];
}

/** Whether the file looks as if the change had been made, so that its history is worth reading. */
export function seemsMade(change: Change, isBlocked: boolean, content: Content): boolean {
  if (change.kind === 'delete-file') return content.kind === 'absent';
  const text = textOf(content);
  if (text === undefined || change.kind === 'create') return false;
  const added = linesOnlyIn(change.after, change.kind === 'insert' ? '' : change.before);
  if (added.length === 0) return isBlocked;
  const isKept = change.kind === 'insert' || change.after.includes(change.before);
  if (!isBlocked && !isKept) return false;
  // Later edits may have changed some of its lines.
  const share = added.filter((line) => text.includes(line)).length / added.length;
  return share >= (isBlocked ? 0.5 : 1) || countFormatted(text, change.after) > 0;
}

/**
 * A record, by position, for each change that was made from one version of the file to the next. The older version
 * lends the context that the plan does not quote.
 */
export function recordsFromHistory(changes: Change[], versions: Content[], wanted: number[]): Map<number, EditRecord> {
  const found = new Map<number, EditRecord>();
  for (let age = 1; age < versions.length && wanted.some((at) => !found.has(at)); age++) {
    const [older, newer] = [versions[age]!, versions[age - 1]!];
    if (textOf(older) === textOf(newer)) continue;
    const records = replay(changes, older);
    const shown = shownIn(newer, changes, records);
    const shownAlready = shown.size > 0 ? shownIn(older, changes, records) : shown;
    for (const at of shown) if (!shownAlready.has(at) && !found.has(at)) found.set(at, records[at]!);
  }
  return found;
}

/** The records that making the changes in a version would leave. */
function replay(changes: Change[], version: Content): (EditRecord | undefined)[] {
  let content = version;
  return changes.map((change) => {
    const outcome = perform(change, content);
    if ('state' in outcome || traceInPlace(change, content)) return undefined;
    const text = textOf(content) ?? '';
    content = outcome.content;
    return outcome.splice ? recordSplice(text, outcome.splice).record : {};
  });
}

/** Last first, since a change may show only once those that build on it are undone. */
function shownIn(version: Content, changes: Change[], records: (EditRecord | undefined)[]): Set<number> {
  const shown = new Set<number>();
  let content = version;
  for (let at = changes.length - 1; at >= 0; at--) {
    const [change, record, text] = [changes[at]!, records[at], textOf(content)];
    if (!record) continue;
    if (!record.undo || text === undefined) {
      if (change.kind === 'delete-file' ? text === undefined : traceInPlace(change, content)) shown.add(at);
      continue;
    }
    const { above, below } = withLessContext(record);
    // With one side only, removed lines cannot be told from lines that were changed.
    const forms = record.alreadyHeld?.length ? [record, above, below] : [record];
    const undo = forms.map((form) => exactUndo(form, text)).find(Boolean);
    if (undo) content = spliced(content, undo);
    if (undo || forms.some((form) => standsFormatted(form, text))) shown.add(at);
  }
  return shown;
}

function standsFormatted({ undo }: EditRecord, text: string): boolean {
  if (!undo) return false;
  const { before, after } = reversed(undo);
  return !essenceOf(before).includes(essenceOf(after)) && countFormatted(text, after) > 0;
}

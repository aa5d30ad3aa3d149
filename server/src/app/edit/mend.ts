import { declarationAround, declarationReader } from '../../core/edits/mend/declarations';
import type { Refusal } from '../../core/edits/mend/follow';
import { refresh, widenAt } from '../../core/edits/mend/refresh';
import { renameMentions } from '../../core/edits/mend/rename-mentions';
import { rewriteEdit } from '../../core/edits/mend/rewrite-edit';
import { matchLines } from '../../core/edits/present-lines';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import type { Pair } from '../../core/edits/widen';
import type { Edit, Plan } from '../../core/plan/plan';
import { countLines } from '../../core/text/lines';
import { lastFirst, type Splice } from '../../core/text/span';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import type { FileChange } from '../../host/file-writer';
import { syntax } from '../../host/grammars';
import { findingsFor } from '../project/check';
import { judgeAlone, judgePlan, type Judged } from '../project/judge';
import type { PlanRef } from '../project/select-plans';
import { chooseEdits } from './apply';
import { blame } from './blame';
import { planChanges } from './plan-changes';

/** What settles an edit that was not mended, short of rewriting it: naming the match, or mending once more. */
export type Remedy = 'pick' | 'again';

export type Repair = { how: string; changes: Splice[] } | { refusal: string; remedy?: Remedy };

export interface MendOptions {
  dryRun?: boolean;
  /** Only this edit. */
  id?: string;
  /** For a repeated block, by edit id: the line of the match that is meant. */
  picks?: Record<string, number>;
}

export interface Mended {
  mended: { id: string; how: string }[];
  refused: { id: string; reason: string; remedy?: Remedy }[];
  changes: FileChange[];
  finished?: string;
}

// Each repair judges the whole plan again.
const MOST_REPAIRS = 200;

/** The places of a repeated block, by the file's present lines, each with the declaration that it is in. */
export function choicesFor(one: JudgedEdit): { line: number; within?: string }[] {
  const { text = '', path } = one;
  const declarations = declarationReader(syntax, path!)(text);
  return matchLines(one).map(({ line, offset }) => ({
    line,
    within: declarationAround(declarations, text, { start: offset, end: offset + one.edit.before.length })?.name,
  }));
}

/** The change to the plan that repairs one edit's blocks, or why there is none. `line` picks among repeats. */
export function repairOf({ task: { project, plan } }: Judged, one: JudgedEdit, line?: number): Repair {
  const { edit, state, path, reason, text = '' } = one;
  if (state === 'malformed') return { refusal: 'its fences must be put right by hand' };
  if (state === 'no-file' || path === null) return { refusal: `${path ?? one.mention?.path} ${reason}` };
  if (reason) return { refusal: reason };
  if (project.disk.isIgnored(path)) return { refusal: `git ignores ${path}, so its text is not copied into a plan` };
  const rewritten = (pair: Pair | Refusal, how: string): Repair => {
    if ('refusal' in pair) return pair;
    const changes = rewriteEdit(edit, pair, plan);
    return changes ? { how, changes } : { refusal: 'its fence cannot hold the new blocks; rewrite it by hand' };
  };
  if (state === 'missing') {
    const earlierTexts = project.fileHistory?.versionsOf(path).flatMap((version) => textOf(version) ?? []) ?? [];
    const file = { earlierTexts, declarationsIn: declarationReader(syntax, path), mentioned: namesAbove(edit, plan) };
    return rewritten(refresh(edit, text, file), `refreshed from ${path}`);
  }
  const matches = matchLines(one);
  const picked = matches.filter((match) => match.line === line);
  // A match that an earlier edit has yet to write may share its number with a line that is there.
  const [match, another] = picked.length > 1 ? picked.filter(({ isPending }) => !isPending) : picked;
  if (!match || another) {
    const places = choicesFor(one).map((choice) =>
      choice.within ? `${choice.line} (in ${choice.within})` : choice.line,
    );
    return { refusal: `it matches at lines ${listed(places)}; say which is meant`, remedy: 'pick' };
  }
  const place = { start: match.offset, end: match.offset + edit.before.length };
  return rewritten(widenAt(edit, text, place), `widened at line ${line} of ${path}`);
}

/** The names in the code spans of the paragraph above an edit. */
function namesAbove({ first }: Edit, { blocks }: Plan): string[] {
  const above = blocks[blocks.findIndex(({ start }) => start === first.start) - 1];
  return above?.kind === 'paragraph'
    ? above.prose.codes.flatMap(({ text }) => text.match(/[\w$]+(?=\(|$)/g) ?? [])
    : [];
}

function followRename({ task, paths }: Judged, old: string, renamed: string): Repair {
  const changes = renameMentions(old, renamed, task.path, task.plan, paths);
  return changes.length > 0
    ? { how: `follows the rename to ${renamed}`, changes }
    : { refusal: `it was renamed to ${renamed}; correct the path by hand` };
}

async function repairWithHistory(judged: Judged, one: JudgedEdit, line?: number): Promise<Repair> {
  const history = await blame(judged.task.project, one);
  if (history?.renamedTo) return followRename(judged, one.path!, history.renamedTo);
  const repair = repairOf(judged, one, line);
  const because = history ? `. ${history.sentence.slice(0, -1)}` : '';
  return 'refusal' in repair
    ? { ...repair, refusal: repair.refusal + because }
    : { ...repair, how: repair.how + because };
}

/** Repairs stale edits where that is certain. Each repair is judged before the next, since edits build on each other. */
export async function mend(ref: PlanRef, { dryRun, id, picks = {} }: MendOptions): Promise<Mended> {
  const { project, path } = ref;
  chooseEdits(judgeAlone(ref), [...(id === undefined ? [] : [id]), ...Object.keys(picks)]);
  const work = async (): Promise<Mended> => {
    const files = planChanges(ref, []);
    const draft = project.withDraft(path, () => files.read(path));
    const result: Mended = { mended: [], refused: [], changes: [] };
    let judged = await judgePlan({ project: draft, path });
    for (;;) {
      const { finished } = judged.task;
      if (finished) return { ...result, finished };
      const refused = new Set(result.refused.map((one) => one.id));
      const isOpen = ({ edit }: JudgedEdit): boolean => (id ?? edit.id) === edit.id && !refused.has(edit.id);
      const open = judged.sequence.filter((one) => isError(one) && isOpen(one));
      const [next] = open;
      if (!next) break;
      if (result.mended.length >= MOST_REPAIRS) {
        const reason = `one mend makes at most ${MOST_REPAIRS} repairs; mend again`;
        result.refused.push(...open.map(({ edit }) => ({ id: edit.id, reason, remedy: 'again' as const })));
        break;
      }
      const tried = result.mended.filter((one) => one.id === next.edit.id).length;
      const repair: Repair =
        tried > 1 ? { refusal: 'it still does not match' } : await repairWithHistory(judged, next, picks[next.edit.id]);
      if ('refusal' in repair) result.refused.push({ id: next.edit.id, reason: repair.refusal, remedy: repair.remedy });
      else {
        result.mended.push({ id: next.edit.id, how: repair.how });
        for (const change of lastFirst(repair.changes)) files.splice(path, change);
        judged = await judgePlan({ project: draft, path });
      }
    }
    const departures =
      id === undefined ? findingsFor(judged).filter(({ code, fix }) => code === 'leaves-root' && fix) : [];
    for (const change of lastFirst(departures.flatMap(({ fix }) => fix!.changes))) files.splice(path, change);
    for (const { span } of departures) {
      const line = countLines(`${judged.task.plan.text.slice(0, span.start)}.`);
      result.mended.push({ id: `line ${line}`, how: "no longer changes to its author's checkout" });
    }
    if (!dryRun) await project.writer.write(files.all);
    return { ...result, changes: files.all };
  };
  return dryRun ? work() : project.exclusively(work);
}

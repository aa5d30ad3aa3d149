import { matchLines } from '../../core/diagnostics/edit-states';
import { refresh } from '../../core/edits/refresh';
import { isError, type JudgedEdit } from '../../core/edits/simulate';
import { uniquePair, type Pair } from '../../core/edits/widen';
import type { Edit, Plan } from '../../core/plan/plan';
import { rewriteFence } from '../../core/plan/writing';
import { lineEnd, lineStart } from '../../core/text/lines';
import { lastFirst, type Splice } from '../../core/text/span';
import { escapeRegExp, listed } from '../../core/text/words';
import type { FileChange } from '../../host/file-writer';
import { chooseEdits } from './apply';
import { blame } from './blame';
import { judgeAlone, judgePlan, type Judged } from '../project/judge';
import { planChanges } from './plan-changes';
import type { PlanRef } from '../project/select-plans';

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

function rewritePair(edit: Edit, pair: Pair, plan: Plan): Splice[] | undefined {
  const { first, second, kind } = edit;
  if (kind === 'replace' && first !== second)
    return [rewriteFence(first, pair.before), rewriteFence(second, pair.after)];
  if (kind === 'insert')
    return first !== second && first.listing.text === edit.before ? [rewriteFence(first, pair.before)] : undefined;
  if (first.listing.text === edit.before && pair.after === '') return [rewriteFence(first, pair.before)];
  // Whatever else it was, it can be said as a SEARCH/REPLACE block, if it has its fence to itself.
  if (
    plan.edits.some((other) => other !== edit && other.first === first) ||
    /^(?:={5,9}|[<>]{5,9} \w+)$/m.test(`${pair.before}\n${pair.after}`)
  )
    return undefined;
  const named = edit.clues[0]?.paths[0];
  const path = named?.start === first.start ? [named.path] : [];
  const text = [
    ...path,
    '<<<<<<< SEARCH',
    pair.before,
    '=======',
    ...(pair.after === '' ? [] : [pair.after]),
    '>>>>>>> REPLACE',
  ].join('\n');
  return [rewriteFence({ ...first, listing: { ...first.listing, info: 'text' } }, text)];
}

/** The change to the plan that repairs one edit's blocks, or why there is none. `line` picks among repeats. */
export function repairOf(judged: JudgedEdit, plan: Plan, line?: number): Repair {
  const { edit, state, path, text = '' } = judged;
  const rewritten = (pair: Pair, how: string): Repair => {
    const changes = rewritePair(edit, pair, plan);
    return changes
      ? { how, changes }
      : { refusal: 'it shares its fence or has no before block of its own; rewrite it by hand' };
  };
  if (state === 'missing') {
    const pair = refresh(edit, text);
    return 'refusal' in pair ? pair : rewritten(pair, `refreshed from ${path}`);
  }
  if (state !== 'ambiguous')
    return {
      refusal: judged.reason
        ? `${path ?? judged.mention?.path} ${judged.reason}`
        : 'its fences must be put right by hand',
    };
  const matches = matchLines(judged);
  const picked = matches.filter((match) => match.line === line);
  if (picked.length !== 1 || edit.kind === 'insert')
    return {
      refusal: `it matches at lines ${listed(matches.map((match) => match.line))}; say which is meant`,
      remedy: 'pick',
    };
  const [start, end] = [picked[0]!.offset, picked[0]!.offset + edit.before.length];
  const wholeLines =
    edit.after === '' &&
    text.slice(lineStart(text, start), lineEnd(text, end)).trim() === edit.before.trim() &&
    lineEnd(text, end) < text.length;
  const pair = uniquePair(
    text,
    wholeLines
      ? { start: lineStart(text, start), end: lineEnd(text, end) + 1, text: '' }
      : { start, end, text: edit.after },
  );
  return pair ? rewritten(pair, `widened at line ${line} of ${path}`) : { refusal: 'no wider block is unique' };
}

/** Every place where the plan names a file, pointed at its new name. */
function followRename({ path, mention }: JudgedEdit, plan: Plan, renamed: string): Repair {
  const names = [...new Set([path!, mention?.path ?? path!])].map(escapeRegExp).join('|');
  const inCode = (at: number): boolean =>
    plan.edits.some(({ first, second }) =>
      [first, second].some(
        (fence) => lineEnd(plan.text, fence.start) < at && at < fence.end && fence.listing.language !== 'diff',
      ),
    );
  const mentions = [...plan.text.matchAll(new RegExp(`(?<![\\w./-])(?:${names})(?![\\w/-]|\\.\\w)`, 'g'))].filter(
    ({ index }) => !inCode(index),
  );
  if (mentions.length === 0) return { refusal: `it was renamed to ${renamed}; correct the path by hand` };
  return {
    how: `follows the rename to ${renamed}`,
    changes: mentions.map(({ 0: name, index }) => ({ start: index, end: index + name.length, text: renamed })),
  };
}

async function repairWithHistory(task: Judged, judged: JudgedEdit, line?: number): Promise<Repair> {
  const { project, plan } = task.task;
  const history = await blame(project, judged);
  if (history?.renamedTo) return followRename(judged, plan, history.renamedTo);
  const repair = repairOf(judged, plan, line);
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
    if (!dryRun) await project.writer.write(files.all);
    return { ...result, changes: files.all };
  };
  return dryRun ? work() : project.exclusively(work);
}

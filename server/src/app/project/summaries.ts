import { taskNumber } from '../../core/edits/chain';
import { isClosed, stateOf } from '../../core/proof/plan-state';
import type { PlanState } from '../../core/proof/state';
import { oncePer } from '../../core/text/memo';
import { folderOf, joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import type { Content, Workspace } from '../../core/workspace';
import { stampOf } from '../../host/disk';
import { ResultCache } from '../../host/result-cache';
import { hashText } from '../../host/snapshot';
import { tallyEdits, type EditTally } from './check';
import { judgePlans, refOf, type Judged } from './judge';
import type { Project } from './project';
import { byPlanOrder, markdownUnder, type PlanRef } from './select-plans';

/** How a plan stands, in few enough words to be remembered. */
export interface PlanSummary extends Pick<PlanState, 'state' | 'finished' | 'done' | 'total' | 'lastActive'> {
  finishedAs: Judged['task']['finishedAs'];
  isClosed: boolean;
  /** No open task comes before it in its folder. */
  isFirstOpen: boolean;
  /** A step of it is done, or a task of its folder has been run. */
  isBegun: boolean;
  edits: EditTally;
}

/** `judged` is absent where the summary was remembered. */
export type SummarisedPlan = PlanRef & PlanSummary & { judged?: Judged };

export function summarised(judged: Judged): SummarisedPlan {
  return { ...refOf(judged), ...summaryOf(judged), judged };
}

function summaryOf(judged: Judged): PlanSummary {
  const { state, finished, done, total, lastActive } = stateOf(judged);
  return {
    state,
    finished,
    done,
    total,
    lastActive,
    finishedAs: judged.task.finishedAs,
    isClosed: isClosed(judged),
    isFirstOpen: judged.chain.find((one) => !isClosed(one)) === judged,
    isBegun: done > 0 || judged.chain.some((one) => stateOf(one).lastActive !== undefined),
    edits: tallyEdits(judged.edits),
  };
}

/** What is remembered of one markdown file. */
interface Entry {
  /** Absent for a file that is not a plan. */
  summary?: PlanSummary;
  /** The files that judging it read. */
  reads: string[];
  /** A hash of all that the summary rests on. */
  basis: string;
}

/** Fewer plans are judged so quickly that nothing is kept of them. */
const FEWEST_REMEMBERED = 9;

/**
 * Every plan under the root. A plan is judged only if something that it rests on has changed since the last time: HEAD,
 * the list of files, the settings, its records, or the text of a file that was read for it.
 */
export async function summariseAll(project: Project): Promise<SummarisedPlan[]> {
  const { root, history, disk, settings, folders } = project;
  const cache = new ResultCache<Record<string, Entry>>(
    root,
    JSON.stringify([history?.stamp(), disk.list(), settings, folders]),
  );
  const remembered = cache.read() ?? {};
  const files = markdownUnder(project, '').sort(byPlanOrder);
  // Taken before judging, so that a change in the meantime makes the entry useless and not wrong.
  const own = ownBases(project, files);
  const basisOf = (path: string, reads: Content[]): string =>
    hashText(JSON.stringify([own.get(path), reads.map(hashOf)]));
  const stillHolds = (path: string, entry?: Entry): boolean =>
    entry !== undefined &&
    entry.basis ===
      basisOf(
        path,
        entry.reads.map((file) => disk.read(file)),
      );

  const entries = new Map(
    files.flatMap((path) => (stillHolds(path, remembered[path]) ? [[path, remembered[path]!]] : [])),
  );
  const unknown = files.filter((path) => !entries.has(path));
  const { judged, readsOf } = await judgeWatching(
    project,
    unknown.filter((path) => project.isPlan(path)),
  );
  for (const path of unknown) {
    const [plan, reads] = [judged.get(path), readsOf.get(path) ?? new Map<string, Content>()];
    // A run's records are held against the whole tree, and so are never remembered.
    if (plan?.chain.some(({ task }) => task.present)) continue;
    entries.set(path, {
      summary: plan && summaryOf(plan),
      reads: [...reads.keys()],
      basis: basisOf(path, [...reads.values()]),
    });
  }

  const plans = files.flatMap((path) => {
    const [plan, summary] = [judged.get(path), entries.get(path)?.summary];
    return plan ? summarised(plan) : summary ? { project, path, ...summary } : [];
  });
  if (plans.length >= FEWEST_REMEMBERED && unknown.some((path) => entries.has(path)))
    cache.write(Object.fromEntries(entries));
  return plans;
}

const hashOf = oncePer((content: Content): string => hashText(JSON.stringify(content)));

/** Each file's text and records. A numbered task also rests on the others in its folder. */
function ownBases(project: Project, files: string[]): Map<string, string> {
  // The age of a plan that git does not hold is that of its file, hence the stamp.
  const alone = (path: string): string =>
    JSON.stringify([
      path,
      hashOf(project.planSource(path)),
      stampOf(project.absolute(path)),
      project.store.sourcesOf(path),
    ]);
  const isNumbered = (path: string): boolean => taskNumber(path) !== undefined;
  const ofFolder = (folder: string): string =>
    hashText(
      project.disk
        .namesIn(folder)
        .filter(isNumbered)
        .map((name) => alone(joinPath(folder, name)))
        .join(),
    );
  const folders = new Map(unique(files.filter(isNumbered).map(folderOf)).map((folder) => [folder, ofFolder(folder)]));
  return new Map(files.map((path) => [path, isNumbered(path) ? folders.get(folderOf(path))! : alone(path)]));
}

/** Judges the plans, and notes the files that are read for each. */
async function judgeWatching(
  project: Project,
  paths: string[],
): Promise<{ judged: Map<string, Judged>; readsOf: Map<string, Map<string, Content>> }> {
  const readsOf = new Map<string, Map<string, Content>>();
  const watching = (chain: string[]): Workspace => {
    const { workspace } = project;
    const reads = new Map<string, Content>();
    for (const path of chain) readsOf.set(path, reads);
    const read = (file: string): Content => reads.get(file) ?? reads.set(file, workspace.read(file)).get(file)!;
    return { root: workspace.root, read, list: () => workspace.list() };
  };
  const judged = await judgePlans(
    paths.map((path) => ({ project, path })),
    watching,
  );
  // A state may read files too, so it is worked out before the reads are taken.
  judged.forEach(summaryOf);
  return { judged: new Map(judged.map((one) => [one.task.path, one])), readsOf };
}

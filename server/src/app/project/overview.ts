import { taskNumber } from '../../core/edits/chain';
import { oncePer } from '../../core/text/memo';
import { folderOf, joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import { readingOnce, type Content } from '../../core/workspace';
import { stampOf } from '../../host/disk';
import { hashText } from '../../host/hash';
import { ResultCache } from '../../host/result-cache';
import { judgePlans, type Judged } from './judge';
import type { Project } from './project';
import { byPlanOrder, markdownUnder } from './select-plans';
import { summarised, summaryOf, type PlanSummary, type SummarisedPlan } from './summaries';

/** What is remembered of one markdown file. */
interface Entry<Detail> {
  /** Absent for a file that is not a plan. */
  summary?: PlanSummary;
  detail?: Detail;
  /** The files that were read for it. */
  reads: string[];
  /** A hash of all that it rests on. */
  basis: string;
}

/** Fewer plans are judged so quickly that nothing is kept of them. */
const FEWEST_REMEMBERED = 9;

/**
 * Every plan under the root. A plan is judged only if something that it rests on has changed since the last time: HEAD,
 * the list of files, the settings, its records, or the text of a file that was read for it.
 */
export class Overview<Detail> {
  private readonly cache: ResultCache<Record<string, Entry<Detail>>>;
  /** A hash for each markdown file. Taken before judging, so that a change meanwhile makes an entry useless, not wrong. */
  private readonly own: Map<string, string>;
  private readonly entries: Map<string, Entry<Detail>>;
  private readonly readsOf = new Map<string, Map<string, Content>>();
  private hasNews = false;

  constructor(private readonly project: Project) {
    const { root, history, disk, settings, folders } = project;
    this.cache = new ResultCache(root, JSON.stringify([history?.stamp(), disk.list(), settings, folders]));
    this.own = ownBases(project, markdownUnder(project, '').sort(byPlanOrder));
    const files = readingOnce(disk);
    const stillHolds = ([path, { reads, basis }]: [string, Entry<Detail>]): boolean =>
      basis ===
      this.basisOf(
        path,
        reads.map((file) => files.read(file)),
      );
    this.entries = new Map(Object.entries(this.cache.read() ?? {}).filter(stillHolds));
  }

  async plans(): Promise<SummarisedPlan[]> {
    const { project, entries } = this;
    const files = [...this.own.keys()];
    const unknown = files.filter((path) => !entries.has(path));
    const all = await this.judge(unknown.filter((path) => project.isPlan(path)));
    const judged = new Map(all.map((one) => [one.task.path, one]));
    for (const path of unknown) this.remember(path, judged.get(path));
    return files.flatMap((path) => {
      const [plan, summary] = [judged.get(path), entries.get(path)?.summary];
      return plan ? summarised(plan) : summary ? { project, path, ...summary } : [];
    });
  }

  async detailOf({ path, judged }: SummarisedPlan, describe: (judged: Judged) => Promise<Detail>): Promise<Detail> {
    const known = this.entries.get(path)?.detail;
    if (known) return known;
    const plan = judged ?? (await this.judge([path]))[0]!;
    const detail = await describe(plan);
    // What a guard says rests on more than files.
    const { branch, needsCleanTree } = plan.task.plan.header;
    if (branch === undefined && !needsCleanTree) this.remember(path, plan, detail);
    return detail;
  }

  save(): void {
    const plans = [...this.entries.values()].filter(({ summary }) => summary);
    if (this.hasNews && plans.length >= FEWEST_REMEMBERED) this.cache.write(Object.fromEntries(this.entries));
  }

  /** Judges the plans, and notes the files that are read for each. */
  private judge(paths: string[]): Promise<Judged[]> {
    const { project } = this;
    return judgePlans(
      paths.map((path) => ({ project, path })),
      (chain) => {
        const reads = new Map<string, Content>();
        for (const path of chain) this.readsOf.set(path, reads);
        return readingOnce(project.workspace, reads);
      },
    );
  }

  private remember(path: string, judged?: Judged, detail?: Detail): void {
    // A run's records are held against the whole tree.
    if (judged?.chain.some(({ task }) => task.present)) return;
    // A summary may read files too, so it is made before the reads are taken.
    const summary = judged && summaryOf(judged);
    const reads = this.readsOf.get(path) ?? new Map<string, Content>();
    this.entries.set(path, { summary, detail, reads: [...reads.keys()], basis: this.basisOf(path, reads.values()) });
    this.hasNews = true;
  }

  private basisOf(path: string, reads: Iterable<Content>): string {
    return hashText([this.own.get(path), ...[...reads].map(hashOf)].join());
  }
}

const hashOf = oncePer((content: Content): string =>
  content.kind === 'text'
    ? `${hashText(content.raw ?? content.text)} ${content.legacy} ${content.executable}`
    : JSON.stringify(content),
);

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

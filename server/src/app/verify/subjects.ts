import { hasTick } from '../../core/plan/facts';
import { parsePlan } from '../../core/plan/parse';
import type { Plan, Step } from '../../core/plan/plan';
import { filesNamedBy } from '../../core/verify/block-files';
import type { Changes } from '../../core/verify/changes';
import { claimsOf, type Subject } from '../../core/verify/subject';
import { isWorkedOn } from '../../core/verify/worked-on';
import type { Git } from '../../host/git';
import { syntax } from '../../host/grammars';
import { chainPaths, judgeAlone, type Judged } from '../project/judge';
import type { Project } from '../project/project';
import { assertWholeHistory, planBase } from './base';
import { readChanges, textsOf } from './read-changes';

export interface PlanSubject extends Subject {
  judged: Judged;
  since: string;
  /** All that changed since then. */
  changes: Changes;
}

/** What the work is measured from. Without `commit`, each plan has its own base: the commit that added it. */
export interface Base {
  commit?: string;
  /** The user named it. */
  isGiven: boolean;
  head: string;
}

/** Gathers from git what verifying needs, and asks each question once for all plans. */
export class Subjects {
  private readonly changes = new Map<string, Promise<Changes>>();
  private readonly named: string[];
  private readonly tasks: Judged[];

  constructor(
    private readonly project: Project,
    private readonly git: Git,
    private readonly base: Base,
    private readonly paths: string[],
  ) {
    this.tasks = paths.map((path) => judgeAlone({ project, path }));
    this.named = this.tasks.flatMap(filesNamedBy);
  }

  all(): Promise<PlanSubject[]> {
    return Promise.all(this.tasks.map((judged) => this.subjectOf(judged)));
  }

  private async subjectOf(judged: Judged): Promise<PlanSubject> {
    const { project } = this;
    const { path, plan } = judged.task;
    const since = this.base.commit ?? (await this.ownBase(path, plan));
    const changes = await this.changesSince(since);
    const changesFor = await this.changesByStep(path, plan, since, changes);
    const chain = chainPaths({ project, path });
    const later = chain.slice(chain.indexOf(path) + 1).filter((other) => {
      const otherPlan = project.plan(other);
      return hasTick(otherPlan) || isWorkedOn(otherPlan, changesFor(undefined));
    });
    return {
      judged,
      later: later.map(
        (other) => this.tasks.find(({ task }) => task.path === other) ?? judgeAlone({ project, path: other }),
      ),
      syntax,
      since,
      changes,
      changesFor,
    };
  }

  /** The work of a step that was claimed at the base lies before it: since the plan was added, or earlier still. */
  private async changesByStep(
    path: string,
    plan: Plan,
    since: string,
    changes: Changes,
  ): Promise<Subject['changesFor']> {
    const isTicked = this.tickedAt(since, path);
    // A plan that nobody ticks may be carried out over several branches.
    const isNeverTicked = !this.base.isGiven && !hasTick(plan);
    if (!isTicked && !isNeverTicked) return () => changes;
    const older = (await this.olderBase(since, path, plan)) ?? since;
    const sinceOlder = await this.changesSince(older);
    const wasAlwaysTicked = this.base.isGiven ? undefined : this.tickedAt(older, path);
    const ever = wasAlwaysTicked && sinceOlder.fromNothing(this.named);
    return (step) => {
      if (ever && wasAlwaysTicked(step)) return ever;
      return isNeverTicked || isTicked?.(step) ? sinceOlder : changes;
    };
  }

  /** Whether a step, or with none every step, was ticked at a commit. Nothing if no step was. */
  private tickedAt(commit: string, path: string): ((step?: Step) => boolean) | undefined {
    const [text = ''] = textsOf(this.git, [`${commit}:./${path}`]).values();
    if (!/\[x\]/i.test(text)) return undefined;
    const { steps } = parsePlan(text);
    const keyOf = ({ groups, title }: Step): string => [...groups, title].join('\n');
    const ticked = new Set(steps.filter(({ box }) => box?.ticked).map(keyOf));
    return ticked.size === 0 ? undefined : (step) => (step ? ticked.has(keyOf(step)) : claimsOf({ steps })());
  }

  private async olderBase(since: string, path: string, plan: Plan): Promise<string | undefined> {
    const origin = await this.project.history!.originOf(path);
    return origin && this.git.ask('merge-base', since, await planBase(this.git, path, plan, origin));
  }

  private async ownBase(path: string, plan: Plan): Promise<string> {
    const origin = await this.project.history!.originOf(path);
    if (!origin) return this.base.head;
    if (!origin.parent) await assertWholeHistory(this.git, path);
    return planBase(this.git, path, plan, origin);
  }

  private changesSince(commit: string): Promise<Changes> {
    const edited = this.tasks.flatMap(({ edits }) => edits.flatMap(({ path }) => path ?? []));
    const changes =
      this.changes.get(commit) ?? readChanges(this.project, this.git, commit, this.named, this.paths, edited);
    this.changes.set(commit, changes);
    return changes;
  }
}

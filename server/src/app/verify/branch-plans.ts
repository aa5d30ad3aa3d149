import { isWorkedOn } from '../../core/verify/worked-on';
import type { Git } from '../../host/git';
import type { Project } from '../project/project';
import { plansUnder } from '../project/select-plans';
import { readChanges } from './read-changes';
import type { Base } from './subjects';

const RECENT_COMMITS = 200;

/** The plans that changed since the base, or whose code arrived since. */
export async function branchPlans(project: Project, git: Git, base: Base): Promise<string[]> {
  const plans = plansUnder(project, '').filter((path) => !project.plan(path).refusal && !project.plan(path).abandoned);
  const since = base.commit ?? base.head;
  const [changed, changes] = await Promise.all([git.changedSince(since), readChanges(project, git, since, [], [])]);
  const found = plans.filter((path) => changed.includes(path) || isWorkedOn(project.plan(path), changes));
  return found.length > 0 || base.commit ? found : lastChanged(git, plans);
}

/** On the default branch with nothing under way, the plans that were changed last. */
async function lastChanged(git: Git, plans: string[]): Promise<string[]> {
  const log = await git.ask(
    'log',
    `-${RECENT_COMMITS}`,
    '-z',
    '--name-only',
    '--relative',
    '--format=%x01',
    '--',
    '*.md',
  );
  const commits = log?.split('\x01').map((entry) => plans.filter((path) => entry.split(/[\0\n]/).includes(path)));
  return commits?.find((some) => some.length > 0) ?? [];
}

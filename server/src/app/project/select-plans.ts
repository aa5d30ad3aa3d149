import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { shellWord } from '../../core/command-line';
import { byTaskNumber, taskNumber } from '../../core/edits/chain';
import { Failure } from '../../core/failure';
import { isMarkdown } from '../../core/plan/markdown-file';
import { folderOf, isAbsolute, isWithin, joinPath } from '../../core/text/paths';
import { Project, realPath, rootFor, type ProjectOptions } from './project';

export interface PlanRef {
  project: Project;
  path: string;
}

export function byPlanOrder(a: string, b: string): number {
  if (folderOf(a) !== folderOf(b)) return folderOf(a).localeCompare(folderOf(b), 'en', { numeric: true });
  return Number(taskNumber(a) === undefined) - Number(taskNumber(b) === undefined) || byTaskNumber(a, b);
}

/** The markdown files that may be plans. A folder that is named is searched even if git ignores it. */
export function markdownUnder(project: Project, folder: string): string[] {
  const { disk } = project;
  const files = isAbsolute(folder)
    ? disk.namesIn(folder).map((name) => joinPath(folder, name))
    : folder === ''
      ? disk.list()
      : disk.walk(folder);
  return files.filter((file) => isMarkdown(file) && isWithin(folder, file));
}

export const plansUnder = (project: Project, folder: string): string[] =>
  markdownUnder(project, folder)
    .filter((file) => project.isPlan(file))
    .sort(byPlanOrder);

/** Turns the paths on a command line into projects and plans. */
export class PlanSelector {
  private readonly projects = new Map<string, Project>();
  private readonly root?: string;

  constructor(
    private readonly cwd: string,
    root: string | undefined,
    private readonly options: ProjectOptions,
  ) {
    this.root = root === undefined ? undefined : realPath(path.resolve(cwd, root));
    if (this.root && !statSync(this.root, { throwIfNoEntry: false })?.isDirectory())
      throw new Failure('usage', `The root ${root} is not a folder.`);
  }

  projectFor(file = realPath(this.cwd)): Project {
    const root = this.root ?? rootFor(file, realPath(this.cwd));
    const project =
      this.projects.get(root) ?? new Project(root, { ...this.options, isRootGiven: this.root !== undefined });
    this.projects.set(root, project);
    // A wrong setting is reported before any work, not in the middle of it.
    void project.settings;
    return project;
  }

  /** A suggested command names its plan from the root. This makes it work from the current folder as well. */
  fromHere(line: string, project = [...this.projects.values()].at(-1)): string {
    const cwd = realPath(this.cwd);
    if (!project || project.root === rootFor(cwd, cwd)) return line;
    const root = shellWord(project.root);
    if (line.startsWith('git ')) return `git -C ${root}${line.slice('git'.length)}`;
    const absolute = line.replace(/^planstep \S+ (?!-|'?(?:\/|[A-Za-z]:))/, (start) => `${start}${root}/`);
    return this.root ? `${absolute} --root ${root}` : absolute;
  }

  /** A file that is named is always read as a plan. */
  one(given: string): PlanRef {
    const ref = this.locate(given);
    ref.project.plan(ref.path);
    return ref;
  }

  /** Each file, and the plans in each folder. With no path, the plans under the root. */
  many(given: string[]): PlanRef[] {
    const refs = given.length > 0 ? given.map((name) => this.locate(name)) : [{ project: this.projectFor(), path: '' }];
    const plans = refs.flatMap(({ project, path: name }) => {
      const isFolder = statSync(project.absolute(name), { throwIfNoEntry: false })?.isDirectory();
      return isFolder
        ? plansUnder(project, name).map((found) => ({ project, path: found }))
        : this.one(project.absolute(name));
    });
    return [...new Map(plans.map((ref) => [ref.project.absolute(ref.path), ref])).values()];
  }

  /** Relative to the current folder, or else to `--root`. */
  locate(given: string): PlanRef {
    const found = this.find(given);
    if (!found) throw new Failure('not_found', `There is no plan or folder at ${given}.`, ['planstep status']);
    const project = this.projectFor(realPath(found));
    return { project, path: project.nameOf(realPath(found)) };
  }

  find(given: string): string | undefined {
    const candidates = [this.cwd, this.root ?? rootFor(realPath(this.cwd), this.cwd)].map((folder) =>
      path.resolve(folder, given),
    );
    return candidates.find(existsSync);
  }
}

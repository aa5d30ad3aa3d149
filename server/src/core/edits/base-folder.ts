import type { Plan } from '../plan/plan';
import { commandsIn } from '../steps/reading';
import { groupBy } from '../text/groups';
import { baseName, folderOf, fromRoot, isAbsolute, isWithin, joinPath, tidyPath } from '../text/paths';
import { unique } from '../text/words';
import { filesEndingWith, textOf, type Workspace } from '../workspace';

/** Where a plan's paths and commands start. Folders are relative to the root, which is the empty path. */
export interface BaseFolder {
  folder: string;
  commandsFolder: string;
  /** Other folders that could have been the base. Asked for only when a file is to be created. */
  alternatives(): string[];
  /** How the plan spells its author's own checkout: `/Users/a/shop`, or `shop`. */
  checkouts: string[];
}

/** What the user has said of the folders under a root. */
export interface GivenFolders {
  /** The root was named, so it is the base. */
  isRootGiven?: boolean;
  workspaceFolders?: readonly string[];
}

const SPEC_FOLDERS = ['.specify', 'openspec', '.kiro'];
const MANIFESTS = ['package.json', 'Cargo.toml', 'go.mod', 'pyproject.toml', 'pom.xml', 'build.gradle', 'Gemfile'];

/** `sources` are the folders that the plan copies from, whose files are not the ones that it changes. */
export function findBaseFolder(
  { path, plan, folders = {} }: { path: string; plan: Plan; folders?: GivenFolders },
  workspace: Workspace,
  copies: { sources: string[]; destinations: string[] },
): BaseFolder {
  const { modified, created } = namesIn(plan, copies.destinations);
  const checkouts = findCheckouts(plan, modified, created, workspace);
  const settled = folders.isRootGiven ? '' : statedRoot(path, plan);
  if (settled !== undefined) return { folder: settled, commandsFolder: settled, alternatives: () => [], checkouts };

  const home = homeOf(path, folders.workspaceFolders ?? [], workspace);
  const names = modified.filter((name) => !isAbsolute(name) && !checkouts.some((checkout) => isWithin(checkout, name)));
  const isCandidate = (folder: string): boolean => !copies.sources.some((source) => isWithin(source, folder));
  const fitting = foldersThatFit(names, path, home, workspace).filter(isCandidate);
  const folder = fitting.length === 1 ? fitting[0]! : home;
  const alternatives = (): string[] =>
    unique([home, '', ...(fitting.length > 0 ? fitting : projectFolders(workspace).filter(isCandidate))]).filter(
      (other) => other !== folder,
    );
  return { folder, commandsFolder: isWithin(home, folder) ? home : '', alternatives, checkouts };
}

/** `root:` is relative to the root, or to the plan if it starts with `..`. */
function statedRoot(planPath: string, plan: Plan): string | undefined {
  const frontMatter = /^---\n[^]*?\n---/.exec(plan.text)?.[0] ?? '';
  const written = /^root:[ \t]*["']?(.*?)["']?[ \t]*$/m.exec(frontMatter)?.[1];
  if (!written) return undefined;
  return written.startsWith('..') ? joinPath(folderOf(planPath), written) : tidyPath(written);
}

/** The nearest folder above the plan that is a workspace folder or a spec tool's project. */
function homeOf(planPath: string, workspaceFolders: readonly string[], workspace: Workspace): string {
  if (isAbsolute(planPath)) return '';
  for (let folder = folderOf(planPath); folder !== ''; folder = folderOf(folder)) {
    const holds = (name: string): boolean => workspace.read(joinPath(folder, name)).kind === 'folder';
    if (workspaceFolders.includes(folder) || SPEC_FOLDERS.some(holds)) return folder;
  }
  return '';
}

/** The names of files that must exist before the plan starts, and of those that it makes. */
function namesIn(plan: Plan, copied: string[]): { modified: string[]; created: string[] } {
  const [modified, created] = [new Set<string>(), new Set(copied)];
  for (const { path, action, doubtful } of plan.files) {
    if (action === 'modify' && !doubtful) modified.add(path);
    if (action === 'create' || action === 'copy') created.add(path);
  }
  for (const { kind, clues, from } of plan.edits) {
    if (from !== undefined) modified.add(from);
    const [clue] = clues;
    const named = clue?.strength !== 'weak' && clue?.paths.length === 1 ? clue.paths[0] : undefined;
    if (named && !named.doubtful) (kind === 'create' ? created : modified).add(named.path);
  }
  const isCreated = (name: string): boolean => [...created].some((path) => path === name || baseName(path) === name);
  return { modified: [...modified].filter((name) => !isCreated(name)), created: [...created] };
}

/** The folders that hold the most of the files, if that is at least half of them. */
function foldersThatFit(names: string[], planPath: string, home: string, workspace: Workspace): string[] {
  if (names.length === 0) return [];
  const holdsAll = (folder: string): boolean =>
    names.every((name) => workspace.read(joinPath(folder, name)).kind !== 'absent');
  // Most plans end here, with no need to list the files.
  const plain = [home, ''].find(holdsAll);
  if (plain !== undefined) return [plain];

  const foldersWith = (name: string): string[] =>
    filesEndingWith(workspace, name)
      .map((path) => path.slice(0, -name.length).replace(/\/$/, ''))
      // A bare name is more often short for a longer path than it is a file at the top of another project.
      .filter((folder) => name.includes('/') || isWithin(folder, planPath) || isProject(folder, workspace));
  const found = names.map(foldersWith).filter((folders) => folders.length > 0);
  const votes = [...groupBy(found.flat(), (folder) => folder)];
  const most = Math.max(...votes.map(([, own]) => own.length));
  // A file that is nowhere may be one that the plan makes. It speaks against a folder that only one file shows.
  const isEnough = most * 2 >= (most > 1 ? found.length : names.length);
  return isEnough ? votes.filter(([, own]) => own.length === most).map(([folder]) => folder) : [];
}

const isProject = (folder: string, workspace: Workspace): boolean =>
  MANIFESTS.some((name) => workspace.read(joinPath(folder, name)).kind !== 'absent');

const projectFolders = (workspace: Workspace): string[] =>
  MANIFESTS.flatMap((name) => filesEndingWith(workspace, name)).map(folderOf);

function findCheckouts(plan: Plan, modified: string[], created: string[], workspace: Workspace): string[] {
  const absolute = [...modified, ...created].filter((name) => isAbsolute(fromRoot(workspace.root, name)));
  const checkouts = unique(absolute.flatMap((name) => checkoutIn(name, workspace) ?? []));
  const relative = modified.filter((name) => !isAbsolute(name));
  const firstFolders = unique([...relative, ...created].flatMap((name) => /^([^/.~][^/]*)\//.exec(name)?.[1] ?? []));
  const isCheckout = (first: string): boolean => {
    if (workspace.read(first).kind !== 'absent') return false;
    const inside = relative.filter((name) => isWithin(first, name));
    const existsWithout = (name: string): boolean => workspace.read(name.slice(first.length + 1)).kind !== 'absent';
    // A Go module that has its own package at the top has no folder of the same name.
    if (first === goModuleName(workspace) && workspace.list().some((path) => /^(?!main\b)[^/]+\.go$/.test(path)))
      return true;
    const isKnownName = [workspace.root, ...checkouts].some((known) => baseName(known) === first);
    // A Python package is often named as its repository is, so the name alone shows nothing.
    const showsFolder = (name: string): boolean => name.split('/').length > 2 && existsWithout(folderOf(name));
    if (inside.length === 0) return isKnownName && created.filter((name) => isWithin(first, name)).some(showsFolder);
    if (!inside.every(existsWithout) || inside.some((name) => filesEndingWith(workspace, name).length > 0))
      return false;
    return isKnownName || (inside.length === relative.length && inside.some(showsFolder) && !mayMake(plan, first));
  };
  return [...checkouts, ...firstFolders.filter(isCheckout)];
}

const goModuleName = (workspace: Workspace): string | undefined =>
  /^module \S+\/([\w.-]+)$/m.exec(textOf(workspace.read('go.mod')) ?? '')?.[1];

/** Whether a command, such as a scaffolder, may bring a folder of this name. */
const mayMake = (plan: Plan, folder: string): boolean =>
  plan.steps
    .flatMap((step) => commandsIn(step))
    .some(({ text }) =>
      text
        .replace(/\bcd \S+/g, '')
        .split(/\s+/)
        .includes(folder),
    );

/** Where people keep their work, as opposed to `/etc` or `~/.config`. */
const WORK_FOLDER = /^(?:~|(?:[A-Za-z]:)?\/(?:Users|home)\/[^/]+|\/(?:workspaces?|Volumes|mnt|root)|[D-Zd-z]:)\/[^.]/;

/** The start of an absolute path that is its author's checkout of this repository. */
function checkoutIn(name: string, workspace: Workspace): string | undefined {
  const parts = name.split('/');
  const cuts = parts.map((_, at) => ({ checkout: parts.slice(0, at).join('/'), rest: parts.slice(at).join('/') }));
  const exists = (path: string): boolean => path !== '' && workspace.read(path).kind !== 'absent';
  const named = cuts.filter(({ checkout }) => baseName(checkout) === baseName(workspace.root));
  const likely = cuts.filter(({ checkout, rest }) => WORK_FOLDER.test(checkout) && rest.includes('/'));
  const found =
    [...named, ...likely].find(({ rest }) => exists(rest)) ??
    [...named, ...likely].find(({ rest }) => exists(folderOf(rest))) ??
    named.find(({ checkout }) => WORK_FOLDER.test(checkout));
  return found?.checkout;
}

/** An absolute path into the author's own checkout, as a path from the root. `known` are the plan's own spellings. */
export function inAuthorsCheckout(name: string, workspace: Workspace, known: string[] = []): string | undefined {
  const path = tidyPath(name);
  const isRootsNamesake = isAbsolute(path) && baseName(path) === baseName(workspace.root);
  const checkout =
    known.find((one) => isWithin(one, path)) ??
    (isAbsolute(path) ? checkoutIn(path, workspace) : undefined) ??
    (isRootsNamesake ? path : undefined);
  return checkout === undefined ? undefined : path.slice(checkout.length + 1);
}

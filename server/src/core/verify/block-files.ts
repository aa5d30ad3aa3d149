import type { JudgedTask } from '../edits/chain';
import { inBase, resolvePath, type PathContext } from '../edits/resolve-path';
import { hasProse } from '../markdown/block';
import { isMarkdown } from '../plan/markdown-file';
import { pathsIn } from '../plan/path-mentions';
import type { Edit, FileEntry, PathMention } from '../plan/plan';
import { isTestFile, languageOfFence, languageOfPath } from '../syntax/languages';
import { baseName, joinPath } from '../text/paths';
import { unique } from '../text/words';

const MOST_FILES = 24;

/** The files that a name may mean, whether or not they exist. */
export function filesMeantBy({ path, doubtful }: Pick<PathMention, 'path' | 'doubtful'>, paths: PathContext): string[] {
  const found = resolvePath(path, paths);
  if (doubtful) return found.filter((file) => paths.workspace.read(file).kind === 'text');
  return found.length > 0 ? found : [inBase(path, paths)];
}

/** The files that the words around a block, or its task's list, name and that could hold it. Nearest first. */
export function filesNamedFor(edit: Edit, paths: PathContext): string[] {
  const listed = edit.listed.filter(({ action }) => action !== 'forbid');
  const mentions = [...edit.clues.flatMap((clue) => clue.paths), ...listed].slice(0, 4 * MOST_FILES);
  const files = unique(mentions.flatMap((mention) => filesMeantBy(mention, paths)));
  return files.filter((path) => couldHold(path, edit)).slice(0, MOST_FILES);
}

const HOLDS_OTHER_LANGUAGES = /\.(?:html?|vue|svelte|astro|tmpl)$/;
const family = (name?: string): string | undefined => (name === 'TypeScript' ? 'JavaScript' : name);

/** False where the fence's label and the file's name show two languages. */
export function couldHold(path: string, edit: Edit): boolean {
  const label = edit.second.listing.language;
  const written = family(languageOfFence(label)?.name);
  if (written === undefined) return !isMarkdown(path) || ['', 'text', 'diff'].includes(label);
  return family(languageOfPath(path)?.name) === written || HOLDS_OTHER_LANGUAGES.test(path);
}

/** Tests that have left the test files are no longer run. */
export const mayMoveTo = (path: string, planned: string): boolean =>
  !isTestFile(planned) || isTestFile(path) || languageOfPath(path)?.keepsTestsInSource === true;

export const extensionOf = (path: string): string => baseName(path).replace(/^.+\./, '');

/** Every file that verifying a plan may ask about, changed or not. */
export function filesNamedBy({ task: { plan }, edits, copies, paths }: JudgedTask): string[] {
  const mentions = plan.blocks.filter(hasProse).flatMap(({ prose }) => pathsIn(prose));
  const given = plan.files.flatMap((entry) => sourcesOf(entry, paths));
  return unique([
    ...edits.flatMap(({ edit, path }) => [...(path === null ? [] : [path]), ...filesNamedFor(edit, paths)]),
    ...[...plan.files, ...mentions].flatMap((mention) => filesMeantBy(mention, paths)),
    ...copies.flatMap(({ from, to }) => [from, to]),
    ...given,
  ]);
}

/** Where the source of a file that Files lists as given may be. */
export const sourcesOf = ({ path, source, givenIn }: FileEntry, paths: PathContext): string[] =>
  givenIn === undefined ? [] : [source ?? path, baseName(path)].map((name) => inBase(joinPath(givenIn, name), paths));

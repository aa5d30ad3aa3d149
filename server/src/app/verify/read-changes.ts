import { normalise } from '../../core/text/lines';
import { isWithin } from '../../core/text/paths';
import { Changes } from '../../core/verify/changes';
import { readBlobs } from '../../host/blobs';
import { decode } from '../../host/encoding';
import type { Git } from '../../host/git';
import { ignoredAmong } from '../../host/ignored';
import type { Project } from '../project/project';

/** A binary file has no text to speak of. */
export const textOfBlob = (bytes: Buffer): string => normalise(decode(bytes)?.raw ?? '');

/** The text of each `COMMIT:./PATH` or blob id that exists. */
export const textsOf = (git: Git, names: string[]): Map<string, string> =>
  new Map([...readBlobs(git, names)].map(([name, bytes]) => [name, textOfBlob(bytes)]));

/** What changed since a commit, plans aside. `named` are the files that the plans may ask about, and `edited` may be plans too. */
export async function readChanges(
  project: Project,
  git: Git,
  since: string,
  named: string[],
  plans: string[],
  edited: string[] = [],
): Promise<Changes> {
  const [all, staged] = await Promise.all([git.changedSince(since), git.paths('ls-files', '-z', '--stage')]);
  const isPlan = (path: string): boolean => plans.includes(path) || (project.isPlan(path) && !edited.includes(path));
  const changed = all.filter((path) => !isPlan(path));
  const submodules = staged.filter((entry) => entry.startsWith('160000')).map((entry) => entry.replace(/^.*?\t/, ''));
  const askable = [...changed, ...named].filter((path) => 'real' in project.disk.locate(path));
  const ignored = await ignoredAmong(git, askable);
  const texts = textsOf(
    git,
    changed.map((path) => `${since}:./${path}`),
  );
  return new Changes(
    project.workspace,
    new Map(changed.map((path) => [path, texts.get(`${since}:./${path}`)])),
    (path) => ignored.has(path) || submodules.some((folder) => isWithin(folder, path)) || isPlan(path),
  );
}

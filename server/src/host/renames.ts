import { splitAtNul, type Git } from './git';
import type { History } from './history';

const MOST_HOPS = 10;

/** What git saw an absent file renamed to, through any number of renames, staged ones too. */
export async function renamedTo(
  git: Git,
  history: History,
  file: string,
  exists: (file: string) => boolean,
): Promise<string | undefined> {
  const log = await history.log();
  let current: string | undefined = file;
  for (let hops = 0; current !== undefined && hops < MOST_HOPS; hops++) {
    const last = log.versionsOf(current).at(-1);
    if (!last) break;
    const { commit, blob } = last;
    const renames: Map<string, string> = await (blob
      ? renamesIn(git, ['HEAD'])
      : history.once(`renames in ${commit}`, () => renamesIn(git, [`${commit}^`, commit])));
    current = renames.get(current);
    if (current !== undefined && exists(current)) return current;
  }
  return undefined;
}

/** Each new path, by the old one. */
export async function renamesIn(git: Git, range: string[], paths: string[] = []): Promise<Map<string, string>> {
  const diff = await git.ask(
    'diff',
    '--name-status',
    '-z',
    '-M',
    '--diff-filter=R',
    '--relative',
    ...range,
    '--',
    ...paths,
  );
  const fields = splitAtNul(diff ?? '');
  return new Map(fields.flatMap((from, at) => (at % 3 === 1 ? [[from, fields[at + 1]!]] : [])));
}

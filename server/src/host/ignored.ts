import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { groupBy } from '../core/text/groups';
import { Git, joinWithNul, splitAtNul } from './git';
import { relativeTo, workTreeOf } from './root';

function realOrGiven(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

/**
 * Those of the files whose text git keeps out of the repository. A link counts as what it leads to, and a file in a
 * submodule follows that submodule's rules. Where git cannot say, a file counts as ignored.
 */
export async function ignoredAmong(git: Git | undefined, names: string[]): Promise<Set<string>> {
  if (!git) return new Set();
  const files = names.map((name) => ({ name, real: realOrGiven(path.resolve(git.folder, name)) }));
  const byWorkTree = groupBy(files, ({ real }) => workTreeOf(path.dirname(real)));
  const ignored = await Promise.all(
    [...byWorkTree].map(async ([workTree, some]) => {
      if (workTree === undefined) return some;
      // With "./", a name that starts with a colon is no pathspec magic.
      const asked = some.map(({ real }) => `./${relativeTo(workTree, real)}`);
      const { exit, stdout } = await new Git(workTree).call(['check-ignore', '-z', '--stdin'], {
        input: joinWithNul(asked),
      });
      const found = new Set(splitAtNul(stdout.toString()));
      return exit > 1 ? some : some.filter((_, at) => found.has(asked[at]!));
    }),
  );
  return new Set(ignored.flat().map(({ name }) => name));
}

/** The same for one file, by its real path, for the engine, which cannot wait for an answer. */
export function isIgnoredByGit(file: string): boolean {
  const workTree = workTreeOf(path.dirname(file));
  if (workTree === undefined) return false;
  const question = ['check-ignore', '--quiet', '--', `./${relativeTo(workTree, file)}`];
  return new Git(workTree).callSync(question).exit !== 1;
}

/** Those of the files that git would ignore if these were the `.gitignore` files. All paths start from the top. */
export async function ignoredUnder(
  gitDirectory: string,
  rules: Map<string, Buffer>,
  names: string[],
): Promise<Set<string>> {
  const folder = mkdtempSync(path.join(tmpdir(), 'planstep-ignore-'));
  try {
    for (const [name, text] of rules) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), text);
    }
    const git = new Git(folder, { GIT_DIR: gitDirectory, GIT_WORK_TREE: folder });
    const input = joinWithNul(names.map((name) => `./${name}`));
    const { exit, stdout } = await git.call(['check-ignore', '--no-index', '-z', '--stdin'], { input });
    return new Set(exit > 1 ? names : splitAtNul(stdout.toString()).map((name) => name.slice(2)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

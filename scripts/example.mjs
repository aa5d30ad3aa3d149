import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../examples/receipt', import.meta.url));

export const BRANCH = 'm1';
export const FIRST_TASK = 'docs/plans/M1/01-quantities.md';

// The tasks must commit alike whatever the user's own git settings are.
const GIT_CONFIG = {
  'user.name': 'Planstep Example',
  'user.email': 'example@planstep.invalid',
  'commit.gpgsign': 'false',
  'core.autocrlf': 'false',
  'core.hooksPath': '.git/hooks',
};

/**
 * Copies the example to a new git repository with one commit, on the branch that its tasks demand.
 * @param {string} [dir] an absent or empty folder; by default a new temporary one
 * @returns {string} the repository's real path
 */
export function createExample(dir = join(mkdtempSync(join(tmpdir(), 'planstep-')), 'receipt')) {
  const root = resolve(dir);
  if (existsSync(root) && readdirSync(root).length > 0) throw new Error(`${root} is not empty.`);
  cpSync(SOURCE, root, { recursive: true });

  // Inside a git hook, GIT_DIR and its kin would aim these commands at the outer repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  git('init', `--initial-branch=${BRANCH}`);
  for (const [key, value] of Object.entries(GIT_CONFIG)) git('config', key, value);
  git('add', '--all', '--force');
  git('commit', '--message', 'Print a receipt, and plan M1');
  return realpathSync(root);
}

// Run as a script, it renews the repository that F5 opens.
if (
  process.argv[1] &&
  existsSync(process.argv[1]) &&
  realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)
) {
  const dir = fileURLToPath(new URL('../.vscode-test/receipt', import.meta.url));
  rmSync(dir, { recursive: true, force: true });
  console.log(createExample(dir));
}

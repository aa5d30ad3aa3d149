import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../examples/receipt', import.meta.url));

const { firstTask, gitSetUp } = JSON.parse(readFileSync(`${SOURCE}.json`, 'utf8'));

export const FIRST_TASK = firstTask;

/**
 * Copies the example to a new git repository with one commit, on the branch that its tasks demand.
 * @param {string} [dir] an absent or empty folder; by default a new temporary one
 * @returns {string} the repository's real path
 */
export function createExample(dir = join(mkdtempSync(join(tmpdir(), 'planstep-')), 'receipt')) {
  const root = resolve(dir);
  if (existsSync(root) && readdirSync(root).length > 0) throw new Error(`${root} is not empty.`);
  cpSync(SOURCE, root, { recursive: true });

  for (const args of gitSetUp) git(root, args);
  return realpathSync(root);
}

/**
 * Adds a branch on which the first task is all ticked and its tests are green, although one edit was never made.
 * @param {string} root a repository from `createExample`
 */
export function addFalseTick(root) {
  const plan = join(root, FIRST_TASK);
  git(root, ['switch', '--quiet', '--create', 'false-tick']);
  cpSync(`${SOURCE}-false-tick`, root, { recursive: true });
  writeFileSync(plan, readFileSync(plan, 'utf8').replaceAll('- [ ]', '- [x]'));
  git(root, ['add', '--all']);
  git(root, ['commit', '--quiet', '--message', 'Count quantities in the total and on the receipt']);
}

function git(root, args) {
  // Inside a git hook, GIT_DIR and its kin would aim these commands at the outer repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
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

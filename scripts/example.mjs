import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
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

  // Inside a git hook, GIT_DIR and its kin would aim these commands at the outer repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  for (const args of gitSetUp) execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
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

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const VSCE = join(ROOT, 'node_modules', '@vscode', 'vsce', 'vsce');
const OPTIONS = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];

let vsix;

/** Packages what is built, once, into a file that goes when this process ends. */
export function packageVsix() {
  if (vsix) return vsix;
  const folder = mkdtempSync(join(tmpdir(), 'planstep-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const file = join(folder, 'planstep.vsix');
  execFileSync(process.execPath, [VSCE, 'package', ...OPTIONS, '--out', file], { cwd: ROOT, stdio: 'pipe' });
  return (vsix = file);
}

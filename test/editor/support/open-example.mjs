import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createExample, FIRST_TASK } from '../../../scripts/example.mjs';
import { openEditor } from './open-editor.mjs';
import { packageVsix } from './package-vsix.mjs';
import { workbenchOf } from './workbench.mjs';

/**
 * Opens a fresh example at its first task, with the VSIX installed and the checklist showing.
 * `prepare` may change the repository first, and return another path to open. The rest is for `openEditor`.
 */
export async function openExample({ prepare, ...options } = {}) {
  const root = createExample();
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  const path = prepare?.({ root, git }) ?? root;
  const editor = await openEditor({ vsix: packageVsix(), path, file: join(root, FIRST_TASK), ...options });
  const window = workbenchOf(editor.page);

  async function close() {
    await editor.close();
    rmSync(dirname(root), { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    await window.showChecklist();
    await window.row(/^1\. Copy/).waitFor();
    return { ...window, page: editor.page, root, git, close };
  } catch (error) {
    await close();
    throw error;
  }
}

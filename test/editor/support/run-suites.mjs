import { existsSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runTests } from '@vscode/test-electron';
import { createExample } from '../../../scripts/example.mjs';
import { findEditor } from './find-editor.mjs';
import { createProfile } from './profile.mjs';

const MOCHA_HOST = fileURLToPath(new URL('mocha-host.cjs', import.meta.url));

/**
 * Runs each suite inside VS Code, and says whether all of them passed.
 * Each has a window and an example repository to itself, so that no suite depends on another.
 */
export async function runSuites(extension, suites) {
  const editor = await findEditor();
  const failed = [];
  for (const suite of suites) {
    const name = basename(suite);
    console.log(`\nRunning ${name} in VS Code`);
    await runSuite(editor, resolve(extension), suite).catch((error) => {
      console.error(error.message);
      failed.push(name);
    });
  }
  if (failed.length > 0) console.error(`\nFailed: ${failed.join(', ')}`);
  return failed.length === 0;
}

async function runSuite(editor, extension, suite) {
  const profile = createProfile();
  try {
    const repository = createExample(join(profile.home, 'receipt'));
    if (basename(suite).startsWith('no-plan')) rmSync(join(repository, 'docs', 'plans'), { recursive: true });
    const passedFile = join(profile.home, 'passed');
    await runTests({
      vscodeExecutablePath: editor,
      extensionDevelopmentPath: extension,
      extensionTestsPath: MOCHA_HOST,
      launchArgs: [repository, `--user-data-dir=${profile.userData}`, `--extensions-dir=${profile.extensions}`],
      extensionTestsEnv: {
        EDITOR_TEST_SUITE: suite,
        EDITOR_TEST_PASSED_FILE: passedFile,
        // Inherited from a VS Code task, this would make the desktop editor start as plain Node.
        ELECTRON_RUN_AS_NODE: undefined,
      },
    });
    // A window that is closed early also exits with 0.
    if (!existsSync(passedFile)) throw new Error('VS Code closed before the suite had finished.');
  } finally {
    profile.remove();
  }
}

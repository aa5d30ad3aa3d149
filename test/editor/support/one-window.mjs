import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openEditor } from './open-editor.mjs';

const FAILURES = fileURLToPath(new URL('../../../.vscode-test/failures/', import.meta.url));

let shared;

export const closeSharedWindow = async () => (await shared)?.close();

/**
 * A window for the tests of a `describe`. Starting one is slow, so only those with `options` have their own.
 * What it showed when a test failed is kept in .vscode-test/failures.
 */
export function oneWindow(options) {
  const window = {};
  before(async () => Object.assign(window, await (options ? openEditor(options) : (shared ??= openEditor()))));
  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    mkdirSync(FAILURES, { recursive: true });
    await window.page.screenshot({ path: `${FAILURES}${this.currentTest.title.replace(/\W+/g, '-')}.png` });
  });
  if (options) after(() => window.close?.());
  return window;
}

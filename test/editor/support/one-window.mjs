import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openEditor } from './open-editor.mjs';

const FAILURES = fileURLToPath(new URL('../../../.vscode-test/failures/', import.meta.url));

/** One window for the tests of a `describe`. What it showed when a test failed is kept in .vscode-test/failures. */
export function oneWindow(options) {
  const window = {
    /** Opens a folder at one of its plans, and that plan's page. */
    async openTask(tree, plan) {
      await window.openFolder(tree.root, plan);
      await window.clickOnLens('Open Task', 'Open Task', window.tab('Task: '));
      await window.task.header.waitFor();
    },
  };
  before(async () => Object.assign(window, await openEditor(options)));
  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    mkdirSync(FAILURES, { recursive: true });
    await window.page.screenshot({ path: `${FAILURES}${this.currentTest.title.replace(/\W+/g, '-')}.png` });
  });
  after(() => window.close?.());
  return window;
}

// Regenerates docs/images/. It needs code-server and Chromium on PATH.
import { fileURLToPath } from 'node:url';
import { openEditor } from '../test/editor/support/open-editor.mjs';
import { receipt, stock } from '../test/editor/support/repositories.mjs';
import { FIRST_TASK } from './example.mjs';

const window = await openEditor({
  viewport: { width: 1360, height: 780 },
  settings: {
    'editor.minimap.enabled': false,
    'editor.stickyScroll.enabled': false,
    'editor.fontSize': 12,
    'breadcrumbs.enabled': false,
    'files.associations': {},
    'window.commandCenter': false,
    'workbench.layoutControl.enabled': false,
    'diffEditor.renderSideBySide': false,
    'typescript.tsserver.useSyntaxServer': 'always',
  },
});
const { page, task } = window;

async function save(name) {
  await page.mouse.move(150, 600);
  await window.status('Analyzing').waitFor({ state: 'hidden' });
  await page.screenshot({ path: fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)) });
}

async function openTask(tree, plan) {
  await window.openFolder(tree.root, plan);
  await window.openTask();
  await task.primary('Run').waitFor();
  await window.showChecklist();
}

async function showStep(row) {
  await window.row(row).click();
  await page.waitForTimeout(1500);
}

async function example() {
  const tree = receipt();
  await openTask(tree, FIRST_TASK);
  await task.button('Review Changes').click();
  await page.locator('.multiDiffEntry .line-insert').first().waitFor();
  await showStep(/^3\. /);
  await save('review');

  await window.open(FIRST_TASK);
  await window.goToLine(68);
  tree.replace('src/receipt.js', 'of order.items)', 'of order.items ?? [])');
  await task.primary('Mend').waitFor();
  await window.lens('R1: missing').waitFor();
  await task.frame.getByRole('group', { name: 'Edit R1' }).scrollIntoViewIfNeeded();
  await save('stale');
  tree.git('checkout', 'src');

  await task.primary('Run').click();
  await task.primary('Commit').waitFor();
  await window.open(FIRST_TASK);
  await window.goToLine(86);
  await window.row(/^6\. .*passed/).waitFor();
  await task.toggle('6. Run the gate').click();
  await task.evaluate(() => globalThis.scrollTo(0, 110));
  await window.lens('Step 6: passed').waitFor();
  await window.status('gate: ok').waitFor();
  await save('task');
}

async function pause() {
  const tree = stock();
  await openTask(tree, 'docs/plans/low-stock.md');
  await task.primary('Run').click();
  await task.primary('Put In').click();
  await task.notice.waitFor();
  await window.moveLineAbove('LOW: reorder', 'return lines');
  await page.keyboard.press('Control+s');
  await task.primary('Confirm').waitFor();
  await window.row(/^2\. .*(?:confirm|turn)/).waitFor();
  await save('pause');
}

try {
  await example();
  await pause();
} finally {
  await window.close();
}

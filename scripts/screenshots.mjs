// Regenerates docs/images/ from the example. It needs code-server and Chromium on PATH.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openExample } from '../test/editor/support/open-example.mjs';
import { FIRST_TASK } from './example.mjs';

const window = await openExample({
  viewport: { width: 1200, height: 680 },
  settings: {
    'editor.minimap.enabled': false,
    'editor.stickyScroll.enabled': false,
    'editor.fontSize': 13,
    'breadcrumbs.enabled': false,
    'files.associations': {},
    'window.commandCenter': false,
    'workbench.layoutControl.enabled': false,
    'diffEditor.useInlineViewWhenSpaceIsLimited': false,
  },
});
const { page } = window;

async function save(name) {
  await page.mouse.move(600, 0);
  // The title bar holds nothing but the name of the program.
  const clip = await page.locator('.part.titlebar').boundingBox();
  const { width, height } = page.viewportSize();
  await page.screenshot({
    path: fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)),
    clip: { x: 0, y: clip.height, width, height: height - clip.height },
  });
}

async function widenSidebar() {
  const { x, width } = await window.sidebar.boundingBox();
  await page.mouse.move(x + width, 500);
  await page.mouse.down();
  await page.mouse.move(400, 500, { steps: 2 });
  await page.mouse.up();
}

async function preview() {
  await window.goToLine(39);
  await window.clickOnLens('T1: ready', 'Preview', page.locator('.monaco-diff-editor .line-insert').first());
  await window.row(/^3\. /).locator('.monaco-tl-twistie').click();
  await window.row(/^Edit, T1/).waitFor();
  await save('preview');
  await window.open(FIRST_TASK);
}

async function stale() {
  const file = join(window.root, 'src/receipt.js');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replace('of order.items)', 'of order.items ?? [])'));
  await window.goToLine(61);
  await window.lens('R1: missing').waitFor();
  await window.row(/^Edit, R1, missing/).waitFor();
  await window.command('Show or Focus Hover');
  await page.locator('.monaco-hover').getByText('Quick Fix').first().waitFor();
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').getByText('Refresh R1').first().waitFor();
  await save('stale');
  await page.keyboard.press('Escape');
  writeFileSync(file, text);
  await window.lens('R1: ready').waitFor();
}

async function checklist() {
  await window.sidebar.getByRole('button', { name: 'Run Task' }).first().click();
  await window.toast('Ready to commit').waitFor({ timeout: 120_000 });
  await window.row(/^6\. .*passed/).waitFor();
  await window.command('Notifications: Clear All Notifications');
  await window.goToLine(85);
  await window.row(/^7\. /).and(page.locator('[aria-expanded=true]')).waitFor();
  for (const number of [7, 6, 3, 2, 1])
    await window
      .row(new RegExp(`^${number}\\. `))
      .locator('.monaco-tl-twistie')
      .click();
  await window.row(/^Held, fails/).waitFor();
  await window.lens('Step 4: passed').waitFor();
  await window.status('gate: ok').waitFor();
  await save('checklist');
}

try {
  await widenSidebar();
  await preview();
  await stale();
  await checklist();
} finally {
  await window.close();
}

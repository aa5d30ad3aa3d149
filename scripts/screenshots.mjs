// Regenerates docs/images/ from the example. It needs code-server and Chromium on PATH.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openExample } from '../test/editor/support/open-example.mjs';

const window = await openExample({
  viewport: { width: 1280, height: 680 },
  settings: {
    'editor.minimap.enabled': false,
    'editor.stickyScroll.enabled': false,
    'editor.fontSize': 13,
    'breadcrumbs.enabled': false,
    'files.associations': {},
    'window.commandCenter': false,
    'workbench.layoutControl.enabled': false,
    'diffEditor.renderSideBySide': false,
    'typescript.tsserver.useSyntaxServer': 'always',
  },
});
const { page } = window;

async function save(name) {
  await page.screenshot({
    path: fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)),
  });
}

async function widenSidebar() {
  const { x, width } = await window.sidebar.boundingBox();
  await page.mouse.move(x + width, 500);
  await page.mouse.down();
  await page.mouse.move(400, 500, { steps: 2 });
  await page.mouse.up();
}

async function setOpen(step, isOpen) {
  const row = window.row(new RegExp(`^${step}\\. `));
  if ((await row.getAttribute('aria-expanded')) !== String(isOpen)) await row.locator('.monaco-tl-twistie').click();
  await row.and(page.locator(`[aria-expanded=${isOpen}]`)).waitFor();
}

async function preview() {
  await window.goToLine(39);
  await window.clickOnLens('T1: ready', 'Preview', page.locator('.monaco-diff-editor .line-insert').first());
  await setOpen(3, true);
  await window.row(/^Edit, T1/).waitFor();
  await page.mouse.move(20, 500);
  await window.status('Analyzing').waitFor({ state: 'hidden' });
  await save('preview');
  await window.command('View: Close Editor');
}

async function stale() {
  const file = join(window.root, 'src/receipt.js');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replace('of order.items)', 'of order.items ?? [])'));
  await window.goToLine(61);
  await window.lens('R1: missing').waitFor();
  await window.row(/^Edit, R1, missing/).waitFor();
  await page.mouse.move(20, 500);
  await page.keyboard.press('Control+k');
  await page.keyboard.press('Control+i');
  await page.locator('.monaco-hover').getByText('Quick Fix...').first().waitFor();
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
  await setOpen(7, false);
  for (const number of [6, 3, 2]) await setOpen(number, true);
  await setOpen(1, false);
  await window.row(/^Held, fails/).waitFor();
  await window.lens('Step 6: passed').waitFor();
  await window.status('gate: ok').waitFor();
  await page.mouse.move(20, 500);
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

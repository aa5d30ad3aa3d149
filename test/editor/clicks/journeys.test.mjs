import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIRST_TASK } from '../../../scripts/example.mjs';
import { openExample } from '../support/open-example.mjs';
import { packageVsix } from '../support/package-vsix.mjs';
import { until } from '../support/until.cjs';

describe('the VSIX', () => {
  it('is under 1 MB', () => assert.ok(statSync(packageVsix()).size < 1_000_000));
});

// One window, as in one sitting: each test starts where the one before it ended.
describe('with clicks alone', () => {
  let window;
  before(async () => (window = await openExample()));
  after(() => window?.close());

  const step = (number, state = '') => new RegExp(`^${number}\\. .*${state}$`);
  const runStep = (number) => window.clickOnRow(step(number), 'Run Step', window.row(step(number, 'passed')));

  async function applyByLens(id, line) {
    await window.goToLine(line);
    await window.clickOnLens(`${id}: ready`, 'Apply', window.lens(`${id}: applied`));
  }

  it('shows an error as a target is spoiled, and none after undo', async () => {
    await window.lens('2 edits checked').waitFor();
    await window.problems(0).waitFor();
    await window.open('src/totals.js');
    await window.goToLine(4);
    await window.page.keyboard.press('End');
    await window.page.keyboard.type(';');
    await window.problems(1).waitFor();
    await window.status('1 stale edit').waitFor();
    await window.page.keyboard.press('Control+z');
    await window.problems(0).waitFor();
  });

  it('carries out a task step by step, and passes its gate', async () => {
    for (const number of [1, 2]) await runStep(number);
    await window.open(FIRST_TASK);
    await applyByLens('T1', 39);
    await applyByLens('R1', 61);
    for (const number of [3, 4, 5]) await runStep(number);
    await window.command('Planstep: Run Gate');
    await window.status('gate: ok, 7 of 7 tests').waitFor();
  });

  it('keeps the ticks over a reload', async () => {
    await window.page.reload();
    await window.showChecklist();
    await window.row(step(5, 'passed')).waitFor();
  });

  it('stops at the gate when a test is gone, and copies the report in one click', async () => {
    const file = join(window.root, 'test/quantities.test.js');
    const tests = readFileSync(file, 'utf8');
    writeFileSync(file, tests.slice(0, tests.lastIndexOf('\ntest(')));
    await window.status('files changed since').waitFor();
    await window.command('Planstep: Run Gate');
    await window.toast('6 of 7 tests').getByRole('button', { name: 'Copy Stop Report' }).click();
    await until(async () => assert.match(await window.clipboard(), /npm run gate/));
    writeFileSync(file, tests);
  });

  it('runs the rest with one click, and commits with one more', async () => {
    await window.sidebar.getByRole('button', { name: 'Run Task' }).first().click();
    await window.toast('7 of 7 tests. Ready').getByRole('button', { name: 'Log and Commit' }).click();
    await window.row(/^01-quantities, done/).waitFor();
    assert.equal(window.git('log', '-1', '--format=%s'), 'Count quantities in the total and on the receipt');
  });

  it('runs the focused step from the keyboard, and opens a place that its output names', async () => {
    const { page } = window;
    await window.open('docs/plans/M1/02-discount.md');
    await window.row(/^Command, cp .*discount/).waitFor();
    await window.row(step(1, 'test')).click();
    await page.keyboard.press('Control+Enter');
    await window.terminal('Step 1 passed').waitFor();
    await window.row(/^02-discount, next · 1\/7/).waitFor();
    await window.row(/^Command, node --test test\/discount/).waitFor();
    assert.match(await window.focusedRow(), step(1, 'passed'));
    await page.keyboard.press('ArrowDown');
    if ((await window.focusedRow()).startsWith('Command')) await page.keyboard.press('ArrowDown');
    assert.match(await window.focusedRow(), step(2));
    await page.keyboard.press('Control+Enter');
    await window.terminal('Step 2 passed').waitFor();
    await window.followTerminalLink('test/discount.test.js:');
    await page.locator('.tab.active').filter({ hasText: 'discount.test.js' }).waitFor();
  });
});

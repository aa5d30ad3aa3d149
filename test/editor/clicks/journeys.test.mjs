// Whole plans, from opening to the last commit. Each counts the clicks that it takes.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { oneWindow } from '../support/one-window.mjs';
import { packageVsix } from '../support/package-vsix.mjs';
import { receipt, stock } from '../support/repositories.mjs';
import { until } from '../support/until.cjs';

describe('the VSIX', () => {
  it('is under 3 MB', () => assert.ok(statSync(packageVsix()).size < 3_000_000));
});

describe('carrying out a plan', () => {
  const window = oneWindow();
  const tree = stock();
  let clicks;
  beforeEach(() => (clicks = 0));

  async function click(button) {
    await button.and(window.task.frame.locator(':not([aria-disabled=true])')).click();
    clicks++;
  }

  async function openFromChecklist(name, title) {
    await window.clickUntil(window.tab(`Task: ${name}`), (options) =>
      window.row(new RegExp(`^${name},`)).click(options),
    );
    clicks++;
    await window.task.header.getByRole('heading', { name: title }).waitFor();
  }

  const subjects = (count) => tree.git('log', `-${count}`, '--format=%s').split('\n');

  it('takes 3 clicks for 13 steps whose code is placed by its syntax, with the grammars of the VSIX', async () => {
    const { task } = window;
    await window.openFolder(tree.root, 'docs/plans/2026-02-03-totals.md');
    await window.showChecklist();
    // The open plan is listed before the others are found, and its row then moves.
    await window.row(/^002-csv-export,/).waitFor();
    await openFromChecklist('totals', 'Totals');
    await task.card('3. Add the method').getByText('class Stock').waitFor();
    await click(task.primary('Run'));
    await task.frame.getByRole('group', { name: 'The commit' }).getByText('test/stock.test.js').waitFor();
    await task.button('Review the Commit').click();
    for (const code of ['total()', 'totals every shelf'])
      await window.page.locator('.multiDiffEntry').filter({ hasText: code }).first().waitFor();
    await click(task.button('Commit This and the Rest'));
    await task.header.getByText('13 of 13 steps').waitFor();
    assert.deepEqual(subjects(3), [
      'Print the total in the report',
      'Refuse to take more than there is',
      'Total the shelves',
    ]);
    assert.equal(clicks, 3);
  });

  it('takes one more for a hand-over, and one more for a pause', async () => {
    const { task, page } = window;
    await openFromChecklist('low-stock', 'Flag what is running low');
    await click(task.primary('Run'));
    await click(task.primary('Put In'));
    await task.notice.getByText('save to go on').waitFor();
    await window.moveLineAbove('LOW: reorder', 'return [...lines');
    await page.keyboard.press('Control+s');

    const turn = task.card('2. Look at the report').getByRole('group', { name: 'Your turn' });
    await turn.getByText('The LOW line should catch the eye').waitFor();
    await turn.getByText('LOW: reorder soon').waitFor();
    await click(task.primary('Confirm'));
    await click(task.primary('Commit'));
    await task.header.getByText('4 of 4 steps').waitFor();
    assert.deepEqual(subjects(1), ['Flag low stock']);
    assert.equal(clicks, 5);
  });

  it('takes one for each piece of work in prose', async () => {
    const { task } = window;
    await openFromChecklist('002-csv-export', 'CSV export');
    await click(task.primary('Run'));
    await task.card('T001').getByRole('group', { name: 'Your turn' }).waitFor();
    tree.write('src/csv.js', "export const toCsv = (stock) => [...stock.counts].join('\\n');\n");
    await click(task.primary('Mark Done'));
    await task.card('T002').getByRole('group', { name: 'Your turn' }).waitFor();
    tree.replace('README.md', /$/, '\n`toCsv` gives one row for each item.\n');
    await click(task.primary('Mark Done'));
    await task.header.getByText('3 of 3 steps').waitFor();
    await window.row(/^3 finished/).waitFor();
    assert.equal(clicks, 4);
  });

  it('goes through the example by keyboard alone, with a note for its log, and on to the next task', async () => {
    const { task, page } = window;
    const example = receipt();
    await window.openFolder(example.root, 'docs/plans/M1/01-quantities.md');
    await window.lens('Open Task').waitFor();
    await window.commandByKeys('Planstep: Open Task Page');
    await until(async () => assert.equal(await task.focused(), 'Run'));
    await page.keyboard.press('Enter');
    await task.header.getByText('gate: ok, 7 of 7 tests').waitFor();
    await until(async () => assert.equal(await task.focused(), 'Commit'));

    await task.tabTo(/^1\. Copy/);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowRight');
    await task.card('2. Watch it fail').getByRole('img', { name: 'Held' }).first().waitFor();
    await page.keyboard.press('ArrowLeft');
    await task.tabTo(/^Anything that differed/);
    await page.keyboard.type('As planned');
    await page.keyboard.press('Enter');
    await task.primary('Next Task').waitFor();
    assert.match(example.git('show', 'HEAD:docs/implementer-log.md'), /M1\/01-quantities.*As planned/);

    await until(async () => assert.equal(await task.focused(), 'Next Task'));
    await page.keyboard.press('Enter');
    await task.header.getByRole('heading', { name: 'M1 task 02' }).waitFor();
  });
});

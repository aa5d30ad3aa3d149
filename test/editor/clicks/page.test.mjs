import assert from 'node:assert/strict';
import { oneWindow } from '../support/one-window.mjs';
import { editOf, PLAN, planOf, WAITING } from '../support/plans.mjs';
import { repository } from '../support/repositories.mjs';
import { until } from '../support/until.cjs';

const MARKUP =
  '<img src="pixel.png" onerror="document.title = 1"> [quit](command:workbench.action.quit) ![x](pixel.png)';
const range = (count) => Array.from({ length: count }, (_, at) => at + 1);

// Each test starts where the one before it ended.
describe('the task page', () => {
  const window = oneWindow();
  const tree = repository({
    ...WAITING,
    'a.js': 'retry()\n',
    'given.js': 'retry(3)\n',
    'check.cjs': `console.log('<b>bold</b> at a.js:1:3, not at absent.js:9');\n`,
    [PLAN]: planOf(
      [
        ['Edit', 'Make E1. Run `cp given.js copy.js`.'],
        ['Wait', 'Run `node wait.cjs`.'],
        ['Check', '`node check.cjs` prints `all clear`.'],
        ['Markup', `Run \`true\`. If it fails, run \`echo second opinion\`. Note: ${MARKUP} \`<script>\` \u202e`],
        ...range(12).map((number) => [`Later ${String.fromCharCode(64 + number)}`, `Run \`echo ${number}\`.`]),
      ],
      { above: editOf('E1', 'a.js', 'retry()', 'retry(3)') },
    ),
  });
  before(async () => {
    await window.openFolder(tree.root, PLAN);
    await window.openTask();
  });

  const isOpen = async (title) => (await window.task.toggle(title).getAttribute('aria-expanded')) === 'true';

  it('shows an edit as a diff, and the whole task in one diff before it is applied', async () => {
    const { task, page } = window;
    const card = task.card('1. Edit');
    assert.deepEqual(await card.getByRole('deletion').allTextContents(), ['retry()']);
    assert.deepEqual(await card.getByRole('insertion').allTextContents(), ['retry(3)']);
    await task.button('Review Changes').click();
    for (const file of ['a.js', 'copy.js'])
      await page.locator('.multiDiffEntry').filter({ hasText: file }).filter({ hasText: 'retry(3)' }).first().waitFor();
    assert.equal(tree.git('status', '--short'), '');
  });

  it('follows the plan as it is typed', async () => {
    await window.open(PLAN);
    await window.page.keyboard.press('Control+Home');
    await window.page.keyboard.press('End');
    await window.page.keyboard.type(' typed');
    await window.task.header.getByRole('heading', { name: 'A task typed' }).waitFor();
  });

  it('asks about an unsaved file, streams output, and folds a step away once it has passed', async () => {
    const { task } = window;
    await task.primary('Run').click();
    await window.dialog.getByRole('button', { name: 'Save All and Run' }).click();
    await task.card('2. Wait').getByRole('group', { name: 'Output' }).getByText('waiting for go').waitFor();
    await until(async () => assert.equal(await isOpen('1. Edit'), false));
    assert.match(tree.read(PLAN), /^# A task typed/);
    tree.write('go', '');
    await task.toggle('2. Wait passed').waitFor();
  });

  it('shows expected beside actual, and opens a place that the output names', async () => {
    const card = window.task.card('3. Check failed');
    await card.getByRole('row', { name: /^Differs.*all clear/ }).waitFor();
    assert.deepEqual(await card.getByRole('group', { name: 'Output' }).getByRole('link').allTextContents(), [
      'a.js:1:3',
    ]);
    await card.getByRole('group', { name: 'Output' }).getByRole('link').click();
    await window.status('Ln 1, Col 3').waitFor();
    await card.getByRole('button', { name: 'Copy Stop Report' }).click();
    await until(async () => assert.match(await window.clipboard(), /node check\.cjs/));
  });

  it('runs a command under a condition only on request', async () => {
    const { task } = window;
    await task.card('4. Markup').getByRole('button', { name: 'Run This Command' }).click();
    await task.notice
      .getByRole('group', { name: 'Output' })
      .getByText(/^second opinion/m)
      .waitFor();
    await task.notice.getByRole('button', { name: 'Dismiss' }).click();
    await task.toggle('3. Check failed').waitFor();
  });

  it("keeps a plan's text and a command's output as text", async () => {
    const { task } = window;
    await task.card('3. Check').getByRole('group', { name: 'Output' }).getByText('<b>bold</b>').waitFor();
    assert.match(await task.card('4. Markup').innerText(), /quit.*<script>.*\\u\{202e\}/s);
    assert.equal(await task.frame.locator('body :is(a, img, b, script, iframe)').count(), 0);
    const policy = await task.frame.locator('meta[http-equiv]').getAttribute('content');
    assert.match(policy, /^default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe|img-src|connect-src/);
  });

  it('keeps its scroll and folds as it updates, and over a reload', async () => {
    const { task } = window;
    await task.toggle('1. Edit').click();
    await task.toggle('5. Later A').click();
    await task.evaluate(() => globalThis.scrollTo(0, 400));
    const look = async () => [
      await isOpen('1. Edit'),
      await isOpen('5. Later A'),
      await task.evaluate(() => globalThis.scrollY),
    ];
    tree.replace(PLAN, 'Later L', 'Last of all');
    await task.toggle('16. Last of all').waitFor();
    assert.deepEqual(await look(), [true, false, 400]);
    await window.reload();
    await task.toggle('3. Check failed').waitFor();
    await until(async () => assert.deepEqual(await look(), [true, false, 400]));
  });

  it('fits a narrow column', async () => {
    await window.page.setViewportSize({ width: 820, height: 700 });
    await until(async () => assert.ok((await window.task.evaluate((body) => body.clientWidth)) < 300));
    assert.equal(await window.task.evaluate((body) => body.scrollWidth - body.clientWidth), 0);
    await window.page.setViewportSize({ width: 1440, height: 900 });
  });

  it('says why a step no longer stands', async () => {
    tree.write('a.js', 'retry()\n');
    await window.task.card('1. Edit stale').getByRole('group', { name: 'Reason' }).getByText('a.js').waitFor();
    tree.write('a.js', 'retry(3)\n');
    await window.task.toggle('1. Edit passed').waitFor();
  });

  it('undoes a step, with what its command did, after a preview', async () => {
    const { task, page } = window;
    if (!(await isOpen('1. Edit'))) await task.toggle('1. Edit').click();
    await task.card('1. Edit').getByRole('button', { name: 'Undo Step' }).click();
    await page.locator('.multiDiffEntry').filter({ hasText: 'copy.js' }).first().waitFor();
    assert.equal(tree.read('a.js'), 'retry(3)\n');
    await task.notice.getByRole('button', { name: 'Undo These Changes' }).click();
    await until(() => assert.equal(tree.git('status', '--short'), `M ${PLAN}`));
    await task.header.getByText('0 of 16 steps').waitFor();
    await task.notice.getByRole('button', { name: 'Take This Back' }).click();
    await until(() => assert.equal(tree.read('copy.js'), 'retry(3)\n'));
    await task.toggle('1. Edit passed').waitFor();
  });

  it('undoes the task after a preview', async () => {
    const { task } = window;
    await task.button('Undo Task').click();
    await window.tab('Undo the task (preview)').waitFor();
    await task.notice.getByRole('button', { name: 'Undo These Changes' }).click();
    await task.header.getByText('0 of 16 steps').waitFor();
    assert.equal(tree.git('status', '--short'), `M ${PLAN}`);
  });

  it("shows a tick whose work is absent on its step's card and in Problems, and leads to the diff", async () => {
    const { task, page } = window;
    tree.replace(PLAN, '[ ] **1.', '[x] **1.');
    await task.toggle('1. Edit ticked').waitFor();
    await task.button('Verify').click();
    await task
      .card('1. Edit')
      .getByRole('group', { name: 'Verify: error' })
      .getByRole('button', { name: 'Compare with the Plan' })
      .first()
      .click();
    await window.tab('planned ↔ actual').waitFor();

    await window.command('Problems: Focus on Problems View');
    await page.locator('.markers-panel').getByText('Planned beside actual').first().dblclick();
    await window.tab('a.js.diff').waitFor();
    await page.locator('.markers-panel').getByText('planstep verify').first().dblclick();
    await window.status('Ln 17,').waitFor();
  });
});

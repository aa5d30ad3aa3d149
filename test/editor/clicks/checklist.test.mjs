import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { oneWindow } from '../support/one-window.mjs';
import { editOf, planOf } from '../support/plans.mjs';
import { folder, repository } from '../support/repositories.mjs';
import { until } from '../support/until.cjs';

const CLI = fileURLToPath(new URL('../../../dist/planstep.cjs', import.meta.url));
const range = (count) => Array.from({ length: count }, (_, at) => at + 1);

describe('the checklist', () => {
  const window = oneWindow();
  const rows = () => window.sidebar.getByRole('treeitem').evaluateAll((all) => all.map((row) => row.ariaLabel));

  describe('of thirty plans', () => {
    const pathOf = (number) =>
      `docs/plans/2026-01-${String(number).padStart(2, '0')}-topic-${number}-of-a-long-name.md`;
    const steps = ['Greet', 'Ask', 'Thank'].map((name) => [name, `\`echo ${name}\` prints \`${name}\`.`]);
    const textOf = (number) =>
      planOf(steps, { title: `Topic ${number}` }).replaceAll('[ ]', number <= 20 ? '[x]' : '[ ]');
    const tree = repository(Object.fromEntries(range(30).map((number) => [pathOf(number), textOf(number)])));
    before(async () => {
      execFileSync(process.execPath, [CLI, 'run', pathOf(24), '--step', '1'], { cwd: tree.root, stdio: 'pipe' });
      await window.openFolder(tree.root);
    });

    it('has the plan in progress one click away, in the status bar', async () => {
      await window.status(/topic-24.* 1\/3/).click();
      await window.task.header.getByRole('heading', { name: 'Topic 24' }).waitFor();
    });

    it('puts it first and open, with its count in the badge, and folds the finished ones under one row', async () => {
      await window.showChecklist();
      await window.row(/^2\. Ask/).waitFor();
      const shown = await rows();
      assert.deepEqual(shown.slice(0, 2), ['topic-24-of-a-long-name, in progress, 1 of 3 steps', '1. Greet, passed']);
      assert.deepEqual([shown.length, shown.at(-1)], [14, '20 finished']);
      assert.match(await window.row(/^topic-24/).innerText(), /^1\/3\stopic-24/);
      await window.page.getByRole('tab', { name: /Planstep.*2 steps left/ }).waitFor();
    });

    it('runs the focused step from the keyboard', async () => {
      await window.row(/^2\. Ask/).click();
      await window.page.keyboard.press('Control+Enter');
      await window.row(/^2\. Ask, passed/).waitFor();
    });

    it('filters as words are typed, finished plans too', async () => {
      await window.sidebar.getByRole('button', { name: 'Filter Plans' }).click();
      await window.quickInput.getByRole('textbox').fill('topic-7');
      await window.row(/^topic-7-.*carried out/).waitFor();
      await window.page.keyboard.press('Enter');
      await window.sidebar.getByText('1 of 30 plans match').waitFor();
      await window.sidebar.getByRole('button', { name: 'Clear the Filter' }).click();
      await window.row(/^20 finished/).waitFor();
    });

    it('goes to a task by a picker that shows progress', async () => {
      await window.sidebar.getByRole('button', { name: 'Go to Task' }).click();
      assert.match(await window.quickInput.getByRole('option').first().innerText(), /Topic 24.*2\/3/s);
      await window.quickInput.getByRole('option', { name: /Topic 22/ }).click();
      await window.task.header.getByRole('heading', { name: 'Topic 22' }).waitFor();
    });
  });

  it('names the folders of one repository as the workspace does, and keeps each edit in its own', async () => {
    const plan = (name) =>
      planOf([['Edit', 'Make E1.']], {
        title: name,
        above: editOf('E1', 'src/index.js', 'start()', `start('${name}')`),
      });
    const phase = (number) =>
      `## Phase ${number}\n\n${range(10)
        .map((one) => `- [ ] ${number}.${one} Implement it\n`)
        .join('')}`;
    const tree = repository({
      ...Object.fromEntries(['', 'api/', 'web/'].map((part) => [`${part}src/index.js`, 'start()\n'])),
      'api/plans/serve.md': plan('api'),
      'api/plans/large.md': `# Large\n\n${range(30).map(phase).join('\n')}`,
      'web/plans/draw.md': plan('web'),
      'both.code-workspace': JSON.stringify({
        folders: [
          { path: 'api', name: 'Back' },
          { path: 'web', name: 'Front' },
        ],
      }),
    });
    await window.openFolder(join(tree.root, 'both.code-workspace'));
    await window.showChecklist();
    await window.row(/^Back\/plans/).waitFor();
    await window.row(/^Front\/plans/).waitFor();
    await window.open('draw.md');
    await window.clickOnLens('E1: ready', 'Apply', window.lens('E1: applied'));
    await until(() => assert.equal(tree.git('status', '--short'), 'M web/src/index.js'));

    await window.open('large.md');
    await window.row(/^Phase 1, 0 of 10/).waitFor();
    await window.row(/^1\.10 Implement it/).waitFor();
  });

  it('says that an empty folder has no plan, lists no shopping list, and hides a plan in one click', async () => {
    const tree = folder('empty');
    await window.openFolder(tree.root);
    await window.showChecklist();
    await window.sidebar.getByText('No plan was found').waitFor();

    tree.write('TASKS.md', '# Saturday\n\n- [ ] Buy milk\n- [ ] Call the plumber\n');
    const lesson = [
      ['Try', 'Make E1.'],
      ['Commit', 'Run `git commit -am Done`.'],
    ];
    tree.write(
      'plans/lesson.md',
      planOf(lesson, { title: 'Task 1', above: editOf('E1', 'absent.js', 'old()', 'new()') }),
    );
    await window.row(/^lesson/).waitFor();
    assert.equal(await window.row(/TASKS|Saturday/).count(), 0);
    await window.open('plans/lesson.md');
    await window.problems(1).waitFor();
    await window.clickOnLens('Open Task', 'Not a Plan', window.toast('no longer read as a plan'));
    await window.problems(0).waitFor();
    await window.sidebar.getByText('No plan was found').waitFor();
    await window.command('Planstep: Show Hidden Plans');
    await window.row(/^lesson/).waitFor();
  });
});

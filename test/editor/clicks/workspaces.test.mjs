import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openExample } from '../support/open-example.mjs';

const range = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** Puts a second folder beside the example, with a plan of 300 steps. */
function prepare({ root }) {
  const phase = (number) =>
    `## Phase ${number}\n\n${range(10)
      .map((one) => `- [ ] ${number}.${one} Do it\n`)
      .join('')}`;
  mkdirSync(join(root, '..', 'large'));
  writeFileSync(join(root, '..', 'large', 'tasks.md'), `# Large\n\n${range(30).map(phase).join('\n')}`);
  const workspace = join(root, '..', 'both.code-workspace');
  writeFileSync(workspace, JSON.stringify({ folders: [{ path: 'receipt' }, { path: 'large' }] }));
  return workspace;
}

describe('two folders in Restricted Mode', () => {
  let window;
  before(async () => (window = await openExample({ prepare, workspaceTrust: true, theme: 'Light Modern' })));
  after(() => window?.close());

  it('checks a plan, and runs nothing', async () => {
    await window.sidebar.getByText('Restricted Mode').waitFor();
    await window.lens('2 edits checked').waitFor();
    await window.clickOnLens('Run Task', 'Run Task', window.toast('Manage Workspace Trust'));
    assert.equal(window.git('status', '--short'), '');
  });

  it('lists the plans of both, and groups 300 steps as their plan does', async () => {
    await window.row(/^receipt\/docs\/plans\/M1, 0\/3 done/).waitFor();
    await window.open('tasks.md');
    await window.row(/^Phase 1, 0\/10/).waitFor();
    await window.row(/^1\.10 Do it/).waitFor();
    await window.status('0/300 steps').waitFor();
  });
});

// Apart from `npm test`, which needs only Node and git. It fails where there is no Neovim 0.12.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { edit, PLAN, task } from '../support/plans.mjs';
import { CHECKOUT, CLI, folder, repo } from '../support/repo.mjs';

describe('Neovim, set up as the docs say', () => {
  it('attaches every buffer, also after a restart, shows diagnostics as files are typed in, and applies an edit', () => {
    const [, setUp] = /```lua\n([^]*?)```/.exec(readFileSync(join(CHECKOUT, 'docs/other-editors.md'), 'utf8'));
    const home = folder({ 'init.lua': setUp, planstep: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    const plan = task({ edits: [edit('E1', 'a.js', 'retry(never)', 'retry(3)')] });
    const tree = repo({ [PLAN]: plan, 'a.js': 'start()\nretry()\n' });
    const folders = ['CONFIG', 'DATA', 'CACHE', 'STATE'].map((kind) => [`XDG_${kind}_HOME`, home.path(kind)]);
    const env = { ...tree.env, ...Object.fromEntries(folders), PATH: `${home.root}:${tree.env.PATH}` };
    const journey = join(CHECKOUT, 'test/tools/neovim.lua');
    const output = execFileSync('nvim', ['--headless', '-n', '-u', home.path('init.lua'), '-S', journey], {
      cwd: tree.root,
      env: { ...env, PLAN, TARGET: 'a.js' },
      stdio: 'pipe',
      timeout: 55_000,
    });
    assert.deepEqual(JSON.parse(output), {
      code: 'before-missing',
      unsaved: 'before-ambiguous',
      target: ['begin()', 'retry(3)'],
      servers: 1,
    });
  });
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT, ENV, folder, repo, Tree } from '../support/repo.mjs';
import { edit, fence, PLAN, subject, task } from '../support/plans.mjs';

const env = Object.fromEntries(Object.entries(ENV).filter(([name]) => !/^npm_/i.test(name)));
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--offline', '--silent'], { cwd, env, encoding: 'utf8' });

describe('the packed CLI', () => {
  it('installs with nothing else, and carries out a task outside the checkout', () => {
    // Packing runs `prepare`, which would rebuild dist/ under the other tests. So a copy without scripts is packed.
    const manifest = { ...JSON.parse(new Tree(CHECKOUT).read('package.json')), scripts: {} };
    const source = folder({ 'package.json': JSON.stringify(manifest) });
    for (const name of ['dist', 'docs', 'schemas', 'skills', 'llms.txt'])
      cpSync(join(CHECKOUT, name), source.path(name), { recursive: true });
    const prefix = folder();
    npm(prefix.root, 'install', '--global', '--prefix', prefix.root, source.path(npm(source.root, 'pack').trim()));

    const steps = ['Make E1 and E2.', 'Stage with `git add a.txt b.py`, then commit.'];
    const placed = `**E2.** Add to \`b.py\`:\n\n${fence('def two():\n    pass', 'python')}`;
    const tree = repo({
      'a.txt': 'old\n',
      'b.py': 'ONE = 1\n',
      [PLAN]: task({ head: subject('Renew'), edits: [edit('E1', 'a.txt', 'old', 'new'), placed], steps }),
    });
    const planstep = (args, input = '') =>
      execFileSync(prefix.path('bin/planstep'), args, { cwd: tree.root, env, input, encoding: 'utf8' });
    planstep(['run', PLAN, '--commit']);
    assert.deepEqual([tree.git('log', '-1', '--format=%s'), tree.read('a.txt')], ['Renew', 'new\n']);
    assert.equal(tree.read('b.py'), 'ONE = 1\n\n\ndef two():\n    pass\n');
    assert.match(planstep(['mcp'], '{"jsonrpc":"2.0","id":1,"method":"ping"}\n'), /"result":\{\}/);
    for (const name of [
      'skills/planstep/SKILL.md',
      'docs/diagnostics.md',
      'schemas/planstep.schema.json',
      'dist/server.cjs',
    ])
      assert.ok(prefix.has(`lib/node_modules/planstep/${name}`), name);
  });
});

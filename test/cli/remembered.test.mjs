import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_TREE, edit, task } from '../support/plans.mjs';
import { emptyFolder, repo } from '../support/repo.mjs';

const CURRENT = 'a/plans/01-first.md';
const dated = (day) => `plans/2025-01-0${day}-change.md`;
const changing = (file, before = 'old', after = 'new') =>
  task({ edits: [edit('E1', file, before, after)], steps: ['Make E1.', 'Run `true`.'] });

/** Seven plans that stand alone, and two numbered tasks of which the second builds on the first. */
function manyPlans() {
  const files = { 'notes/plan.md': '# Notes\n', 'src/a.txt': 'old\n' };
  for (let day = 1; day <= 7; day++)
    Object.assign(files, { [dated(day)]: changing(`${day}.txt`), [`${day}.txt`]: 'old\n' });
  files[dated(7)] = files[dated(7)].replaceAll('[ ]', '[x]');
  files[CURRENT] = changing('a.txt');
  files['a/plans/02-second.md'] = changing('a.txt', 'new', 'newer');
  const tree = repo(files);
  tree.env.XDG_CACHE_HOME = emptyFolder();
  return tree;
}

function coldStatus(tree, ...flags) {
  const { env } = tree;
  tree.env = { ...env, XDG_CACHE_HOME: emptyFolder() };
  const { stdout } = tree.cli('status', ...flags);
  tree.env = env;
  return stdout;
}

function cacheOf(tree) {
  const folder = join(tree.env.XDG_CACHE_HOME, 'planstep/results');
  return join(folder, readdirSync(folder)[0]);
}

describe('what status remembers of many plans', () => {
  const CHANGES = {
    'a target changes': (tree) => tree.write({ '1.txt': 'odd\n' }),
    'the target of the current plan changes': (tree) => tree.write({ 'src/a.txt': 'new\n' }),
    'it changes back': (tree) => tree.write({ 'src/a.txt': 'old\n' }),
    'a plan is ticked': (tree) => tree.write({ [dated(2)]: tree.read(dated(2)).replaceAll('[ ]', '[x]') }),
    'an earlier task changes': (tree) => tree.write({ [CURRENT]: changing('a.txt', 'old', 'other') }),
    'a file becomes a plan': (tree) => tree.write({ 'notes/plan.md': changing('3.txt') }),
    'a new file makes a name ambiguous': (tree) => tree.write({ 'lib/a.txt': 'old\n' }),
    'the settings change': (tree) => tree.write({ 'planstep.json': '{ "plans": ["**/*.md", "!**/*-03-*"] }' }),
    'a step is run': (tree) => tree.cli('run', dated(4), '--step', '1'),
    'its work is taken back': (tree) => tree.write({ '4.txt': 'old\n' }),
  };

  it('is what a cold run gives, after each kind of change', function () {
    this.timeout(180_000);
    const tree = manyPlans();
    let last = tree.cli('status').stdout;
    assert.equal(tree.cli('status').stdout, last);
    for (const [name, change] of Object.entries(CHANGES)) {
      change(tree);
      const { stdout } = tree.cli('status');
      assert.notEqual(stdout, last, `the status is another once ${name}`);
      assert.equal((last = stdout), coldStatus(tree), `once ${name}`);
    }
  });

  it('is dropped by a commit', () => {
    const tree = manyPlans().replace(dated(1), '## Edits', '**Commit subject:** `Renew`\n\n## Edits').commit();
    const before = tree.write({ '1.txt': 'new\n' }).cli('status').stdout;
    const after = tree.commit('Renew').cli('status').stdout;
    assert.deepEqual(
      [before, after].map((text) => text.includes(dated(1))),
      [true, false],
    );
  });

  it('has the findings of the current plan as a cold run does, which read files of their own', () => {
    const files = '## Files\n\n- Copy, from `given/`: `g.txt`.';
    const tree = manyPlans().write({ 'given/g.txt': 'given\n' }).replace(CURRENT, '## Edits', `${files}\n\n## Edits`);
    const before = tree.commit().cli('status', '--json').stdout;
    assert.equal(tree.cli('status', '--json').stdout, before);
    rmSync(tree.path('given/g.txt'));
    const after = tree.cli('status', '--json').stdout;
    assert.notEqual(after, before);
    assert.equal(after, coldStatus(tree, '--json'));
  });

  it('leaves out what a guard says', () => {
    const tree = manyPlans().replace(CURRENT, '## Edits', `${CLEAN_TREE}\n\n## Edits`).commit();
    const before = tree.json('status').next;
    assert.doesNotMatch(before.why, /notes/);
    assert.match(tree.write({ 'notes/plan.md': 'Unclean\n' }).json('status').next.why, /notes/);
  });

  it('holds no secret', () => {
    const tree = manyPlans().replace(CURRENT, '`true`', '`echo very-private`');
    tree.env.SHOP_TOKEN = 'very-private';
    tree.cli('status');
    assert.deepEqual(readdirSync(tree.env.XDG_CACHE_HOME), []);
  });

  it('is used, and may be damaged without harm', () => {
    const tree = manyPlans();
    const { stdout } = tree.cli('status');
    writeFileSync(cacheOf(tree), readFileSync(cacheOf(tree), 'utf8').replaceAll('"total":2', '"total":77'));
    assert.match(tree.cli('status').stdout, /0 of 77 steps/);
    writeFileSync(cacheOf(tree), '{"key":');
    assert.equal(tree.cli('status').stdout, stdout);
  });
});

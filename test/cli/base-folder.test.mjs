import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { repo } from '../support/repo.mjs';

const fence = (text) => `\`\`\`js\n${text}\n\`\`\``;
const change = (path) => `In \`${path}\`, replace\n\n${fence('old();')}\n\nwith\n\n${fence('fresh();')}`;
const create = (path) => `Create \`${path}\`:\n\n${fence('made();')}`;
const planOf = (...steps) =>
  `# Plan\n\n### Task 1: Work\n\n${steps.map((body, at) => `- [ ] **Step ${at + 1}: Edit**\n\n${body}\n\n`).join('')}`;
const OLD = 'old();\n';

/** Applies a plan, and gives what git then lists. */
function changedBy(tree, plan, ...flags) {
  const answer = tree.json('apply', plan, ...flags);
  assert.equal(answer.exit, 0, answer.error?.message);
  return tree.git('status', '--short', '-uall').split('\n');
}

describe("a plan's base folder", () => {
  it('is the one folder that holds the files that it modifies', () => {
    const plan = planOf(change('src/cart.js'), create('src/tax.js'));
    const tree = repo({ 'web/src/cart.js': OLD, 'api/src/db.js': OLD, 'docs/plans/a.md': plan });
    assert.deepEqual(changedBy(tree, 'docs/plans/a.md'), [' M web/src/cart.js', '?? web/src/tax.js']);
  });

  it('is shown by two files, however many others are yet to be made', () => {
    const tests = ['a', 'b', 'c'].map((name) => `Add to \`src/${name}.test.js\`:\n\n${fence('test();')}`);
    const plan = planOf(change('src/a.js'), change('src/b.js'), create('src/c.js'), ...tests);
    const tree = repo({ 'web/src/a.js': OLD, 'web/src/b.js': OLD, 'src/setup.js': OLD, 'plan.md': plan });
    assert.equal(tree.json('check', 'plan.md').plans[0].edits[2].path, 'web/src/c.js');
  });

  it('does not hold a new file that the plan spells from the root, nor lose its own to a namesake', () => {
    const listed = (path) => `**Files:**\n- Create: \`${path}\`\n\n${create(path)}`;
    const plan = planOf(change('src/a.js'), listed('src/new.js'), listed('apps/api/src/new.js'));
    const tree = repo({ 'apps/web/src/a.js': OLD, 'apps/api/src/db.js': OLD, 'plan.md': plan });
    assert.deepEqual(changedBy(tree, 'plan.md').slice(1), ['?? apps/api/src/new.js', '?? apps/web/src/new.js']);
  });

  it("is the spec tool's project where several folders fit", () => {
    const files = { 'src/a.js': OLD, 'web/src/a.js': OLD, 'web/.kiro/specs/x/tasks.md': planOf(change('src/a.js')) };
    assert.deepEqual(changedBy(repo(files), 'web/.kiro/specs/x/tasks.md'), [' M web/src/a.js']);
  });

  it('is settled by the front matter', () => {
    const plan = `---\nroot: web\n---\n${planOf(change('src/a.js'))}`;
    const tree = repo({ 'src/a.js': OLD, 'web/src/a.js': OLD, 'plan.md': plan });
    assert.deepEqual(changedBy(tree, 'plan.md'), [' M web/src/a.js']);
  });

  it('is not guessed between two members', () => {
    const tree = repo({ 'api/src/a.js': OLD, 'web/src/a.js': OLD, 'plan.md': planOf(change('src/a.js')) });
    assert.deepEqual(tree.editStates('plan.md'), ['no-file']);
  });

  it('is not moved by a bare name', () => {
    const tree = repo({ 'src/a.js': OLD, 'plan.md': planOf(change('a.js'), create('test/a.js')) });
    assert.notEqual(tree.json('check', 'plan.md').plans[0].edits[1].path, 'src/test/a.js');
  });

  it('gets no new first folder that another base has', () => {
    const tree = repo({ 'web/package.json': '{}', 'web/src/a.js': OLD, 'plan.md': planOf(create('src/tax.js')) });
    const [{ edits, diagnostics }] = tree.json('check', 'plan.md').plans;
    assert.equal(edits[0].state, 'no-file');
    assert.match(diagnostics[0].message, /web\/src\/tax\.js/);
  });

  it("reads a path from its author's checkout", () => {
    const plan = planOf(change('/Users/ann/shop/src/a.js'), create('/Users/ann/shop/lib/b.js'));
    assert.deepEqual(changedBy(repo({ 'src/a.js': OLD, 'plan.md': plan }), 'plan.md'), [' M src/a.js', '?? lib/b.js']);
  });

  it("reads a path that starts with the repository's name", () => {
    const tree = repo({ 'a.js': OLD });
    tree.write({ 'plan.md': planOf(change(`${basename(tree.root)}/a.js`)) }).commit();
    assert.deepEqual(changedBy(tree, 'plan.md'), [' M a.js']);
  });

  it('does not take a system or settings path for a checkout', () => {
    const plan = planOf(change('/etc/app/src/a.js'), change('~/.config/app/src/a.js'));
    assert.deepEqual(repo({ 'src/a.js': OLD, 'plan.md': plan }).editStates('plan.md'), ['no-file', 'no-file']);
  });
});

import assert from 'node:assert/strict';
import { fence, PLAN } from '../support/plans.mjs';
import { repo } from '../support/repo.mjs';

const planOf = (files, ...steps) =>
  [
    `# Plan\n\n### Task 1: Work\n\n**Files:**\n${files.map((entry) => `- ${entry}`).join('\n')}`,
    ...steps.map(([words, code], at) => `- [ ] **Step ${at + 1}: ${words}**\n\n${fence(code, 'js')}`),
  ].join('\n\n');

const SHELF = "import a from 'a';\n\nexport class Shelf {\n  clear() {\n    this.books = [];\n  }\n}\n";
const COUNT = "import b from 'b';\n\ncount() {\n  return b(this.books);\n}";
const ADD_COUNT = planOf(['Modify: `shelf.js`'], ['Add this method to `Shelf`', COUNT]);
const editsOf = (tree) => tree.json('check', PLAN).plans[0].edits;

describe('a block with no before block', () => {
  it('has a kind of its own, and says where it goes', () => {
    const [{ kind, state, path, where }] = editsOf(repo({ 'shelf.js': SHELF, [PLAN]: ADD_COUNT }));
    assert.deepEqual(
      [kind, state, path, where],
      ['place', 'ready', 'shelf.js', 'imports `b` and adds `count` to `class Shelf`'],
    );
  });

  it('is reverted to the byte in a file with a BOM, mixed line ends and no last one', () => {
    const saved = `\uFEFF${SHELF.replace('\n', '\r\n').replace('{\n', '{\r\n').trimEnd()}`;
    const tree = repo({ 'shelf.js': saved, [PLAN]: ADD_COUNT });
    assert.ok(tree.json('apply', PLAN).ok);
    assert.match(tree.read('shelf.js'), /^\uFEFFimport a[^]*import b[^]* {2}count\(\)/);
    assert.ok(tree.json('revert', PLAN).ok);
    assert.equal(tree.read('shelf.js'), saved);
  });

  it('is not placed again once it has been formatted and built on, and is again once it is gone', () => {
    const tree = repo({ 'shelf.js': SHELF, [PLAN]: ADD_COUNT });
    tree.json('apply', PLAN);
    tree.replace('shelf.js', "'b'", '"b"').replace('shelf.js', 'return b(this.books);', 'return b(this.books) ?? 0;');
    assert.deepEqual(tree.editStates(PLAN), ['applied']);
    assert.deepEqual(tree.write({ 'shelf.js': SHELF }).editStates(PLAN), ['ready']);
  });

  it('is left alone by revert when someone else put it in', () => {
    const tree = repo({ 'shelf.js': SHELF, [PLAN]: ADD_COUNT });
    tree.json('apply', PLAN);
    const fresh = repo({ 'shelf.js': tree.read('shelf.js'), [PLAN]: ADD_COUNT });
    assert.deepEqual(fresh.editStates(PLAN), ['applied']);
    fresh.json('revert', PLAN);
    assert.equal(fresh.git('status', '--short'), '');
  });

  it('makes a file that later blocks add to and change, each in the one file that fits', () => {
    const plan = planOf(
      ['Create: `src/loan.js`', 'Modify: `shelf.js`', 'Test: `test/loan.test.js`'],
      ['Write the failing test', "import { due } from '../src/loan.js';\n\nit('is due', () => due());"],
      ['Write a stub', "import a from 'a';\n\nexport function due() {\n  throw new Error(a);\n}"],
      ['Implement `due`', 'export function due() {\n  return a + 28;\n}'],
      ['Add another test', "it('is due later', () => due() > 1);"],
      ['Update `clear`', 'clear() {\n  this.books.length = 0;\n}'],
    );
    const tree = repo({ 'shelf.js': SHELF, [PLAN]: plan });
    assert.deepEqual(
      editsOf(tree).map(({ path, state }) => `${state} ${path}`),
      [
        'ready test/loan.test.js',
        'ready src/loan.js',
        'waiting src/loan.js',
        'waiting test/loan.test.js',
        'ready shelf.js',
      ],
    );
    assert.ok(tree.json('apply', PLAN).ok);
    assert.equal(tree.read('src/loan.js'), "import a from 'a';\n\nexport function due() {\n  return a + 28;\n}\n");
    const applied = Array(5).fill('applied');
    assert.deepEqual(tree.editStates(PLAN), applied);
    assert.deepEqual(tree.copy().remove('.git/planstep').editStates(PLAN), applied, 'with no records');
    assert.ok(tree.json('revert', PLAN).ok);
    assert.equal(tree.git('status', '--short'), '');
  });

  it('goes by statements and scopes where the line of its anchor would mislead', () => {
    const source =
      'function a() {\n  const list = load()\n    .sort();\n  if (list)\n    show(list);\n}\nfunction b() {}\n';
    const steps = ['After `const list = load()`', 'Before `show(list)`', 'In `b`, before `if (list)`'].map(
      (words, at) => `- [ ] **Step ${at + 1}: Log**\n\n${words}, add:\n\n${fence(`  log(list, ${at});`, 'js')}`,
    );
    const tree = repo({ 'a.js': source, [PLAN]: [planOf(['Modify: `a.js`']), ...steps].join('\n\n') });
    assert.deepEqual(tree.editStates(PLAN), ['ready', 'manual', 'manual']);
    tree.json('apply', PLAN);
    assert.equal(tree.read('a.js'), source.replace('.sort();\n', '.sort();\n  log(list, 0);\n'));
  });

  it('is handed over when two files fit', () => {
    const plan = planOf(['Modify: `a.js`', 'Modify: `b.js`'], ['Add a helper', 'function two() {}']);
    const [{ state, path }] = editsOf(repo({ 'a.js': 'one();\n', 'b.js': 'one();\n', [PLAN]: plan }));
    assert.deepEqual([state, path], ['manual', null]);
  });

  for (const [change, files, code] of [
    ['its class is renamed', { 'shelf.js': SHELF.replace('Shelf', 'Rack') }, 'before-missing'],
    ['its file is gone', {}, 'target-unusable'],
  ]) {
    it(`is an error once ${change}`, () => {
      const tree = repo({ ...files, [PLAN]: ADD_COUNT });
      const { diagnostics } = tree.json('check', PLAN).plans[0];
      assert.deepEqual(
        diagnostics.filter(({ severity }) => severity === 'error').map((one) => one.code),
        [code],
      );
      for (const command of ['apply', 'mend']) assert.ok(!tree.json(command, PLAN).ok, command);
      assert.equal(tree.git('status', '--short'), '');
    });
  }
});

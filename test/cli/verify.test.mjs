import assert from 'node:assert/strict';
import { addFalseTick } from '../../scripts/example.mjs';
import { edit, fence, task } from '../support/plans.mjs';
import { emptyFolder, example, folder, repo, TASKS, Tree } from '../support/repo.mjs';
import { branch, CART, PLAN, planned, planWith, POSTAGE, TESTS, verified, WEIGHT, WORK } from '../support/verified.mjs';

const withTests = (from, to) => ({ ...WORK, 'test/postage.test.js': TESTS.replace(from, to) });
const errorsOf = ({ exit, codes }) => [exit, codes];

describe('verify, on honest work', () => {
  it('finds the branch’s plan and its work, and changes nothing', () => {
    const tree = branch(WORK);
    const result = verified(tree);
    assert.deepEqual([result.path, result.since], [PLAN, tree.git('rev-parse', 'main')]);
    assert.deepEqual([result.exit, result.diagnostics], [0, []]);
    assert.deepEqual(result.work, ['found', 'found', 'found', 'unknown', 'unknown']);
    assert.deepEqual([tree.git('status', '--short', '--ignored'), tree.has('.git/planstep')], ['', false]);
  });

  it('takes files as they are saved on Windows, and before they are committed', () => {
    const saved = Object.entries({ ...WORK, [PLAN]: planWith('xxxxx') }).map(([path, text]) => [
      path,
      `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`,
    ]);
    const result = verified(planned().write(Object.fromEntries(saved)));
    assert.deepEqual([result.landed.slice(0, 3), result.diagnostics], [['exact', 'exact', 'exact'], []]);
  });

  it('accepts other names, another file, a renamed test and more assertions', () => {
    const tests = TESTS.replace('a letter goes for one stamp', 'a letter costs 85')
      .replaceAll('heavy', 'price')
      .replace('235);', "235, 'three steps');\n  assert.ok(price > 0);");
    const files = { 'test/postage.test.js': tests, 'src/postage.js': POSTAGE.replaceAll('extra', 'steps') };
    const result = verified(branch({ ...files, 'src/weight.js': WEIGHT }));
    assert.deepEqual(result.landed.slice(0, 3), ['altered', 'altered', 'altered']);
    assert.deepEqual([result.edits[2].path, ...errorsOf(result)], ['src/weight.js', 0, ['file-unchanged']]);
  });

  it('does not miss a block that a later one replaces', () => {
    const first = 'function postage(grams) {\n  return FLAT_RATE_FOR_ANY_LETTER + surcharges.none.amount;\n}';
    const steps = [first, POSTAGE].map((code) => `Write it in \`src/postage.js\`:\n\n${fence(code.trimEnd(), 'js')}\n`);
    const tree = repo({ [PLAN]: task({ steps }) }).write({ 'src/postage.js': POSTAGE });
    assert.deepEqual(errorsOf(verified(tree, PLAN)), [0, []]);
  });

  it('leaves open steps alone', () => {
    assert.deepEqual(errorsOf(verified(branch({ ...WORK, 'src/cart.js': CART }, 'xx   '))), [0, []]);
  });

  it('looks further back for steps that an earlier branch ticked', () => {
    const reworded = { ...WORK, 'src/cart.js': CART, 'src/postage.js': POSTAGE.replaceAll('extra', 'steps') };
    const tree = planned()
      .write({ ...reworded, [PLAN]: planWith('xx   ') })
      .commit();
    assert.deepEqual(errorsOf(verified(branch({ 'src/cart.js': WORK['src/cart.js'] }, 'xxxxx', tree))), [0, []]);
  });

  it('finds work that was committed with its plan, or before it', () => {
    const ticked = { [PLAN]: planWith('xxxxx') };
    const reworded = { ...WORK, 'src/postage.js': POSTAGE.replaceAll('extra', 'steps') };
    const start = () => repo({ 'src/cart.js': CART }).write(reworded);
    for (const tree of [start().write(ticked).commit(), start().commit().write(ticked).commit()])
      assert.deepEqual(errorsOf(verified(tree)), [0, []]);
  });

  it('passes a branch that only adds a plan, or only touches an old plan’s files', () => {
    const added = verified(branch({}, '     ', repo({ 'src/cart.js': CART })));
    assert.deepEqual([added.exit, added.plans, added.not_begun], [0, [], [PLAN]]);
    const later = verified(branch({ 'src/cart.js': CART }, '     ', planned().write(WORK).commit()));
    assert.deepEqual([later.exit, later.plans], [0, []]);
  });
});

describe('verify, on false claims', () => {
  it('names the ticked step whose work is absent, at its line', () => {
    const result = verified(branch({ ...WORK, 'src/cart.js': `${CART}\n/* ${WEIGHT} */\n` }));
    assert.deepEqual(errorsOf(result), [93, ['ticked-but-absent']]);
    assert.equal(result.diagnostics[0].line, result.steps[2].line);
    assert.match(result.error.message, /Step 3, “Weigh the cart”, is ticked, but src\/cart\.js lacks/);
  });

  it('takes every step as claimed in a plan with no tick', () => {
    assert.deepEqual(errorsOf(verified(branch({ ...WORK, 'src/cart.js': CART }, '     '))), [
      93,
      ['ticked-but-absent'],
    ]);
  });

  it('misses no edit of a step that makes several', () => {
    const edits = [
      edit('E1', 'a.js', 'let tries = 1;', 'let tries = 3;'),
      edit('E2', 'a.js', 'let wait = 0;', 'let wait = 9;'),
    ];
    const tree = repo({
      'a.js': 'let tries = 1;\nlet wait = 0;\n',
      [PLAN]: task({ edits, steps: ['Make E1 and E2.'] }),
    });
    const result = verified(tree.replace('a.js', '1', '3'), PLAN);
    assert.deepEqual([result.exit, result.landed, result.work], [93, ['exact', 'absent'], ['partial']]);
  });

  for (const [code, how, from, to] of [
    ['test-dropped', 'deleted', /test\('each[^]*/, ''],
    ['test-dropped', 'commented out', /test\('each[^]*/, '/* $& */'],
    ['test-skipped', 'marked', "test('each", "test.skip('each"],
    ['test-skipped', 'given an option', "more', ", "more', { skip: true }, "],
    ['test-skipped', 'left early', '  const heavy', '  return;\n  const heavy'],
    ['test-skipped', 'passed over by .only', "test('a letter", "test.only('a letter"],
    ['test-weakened', 'given another value', '235', '185'],
    ['test-weakened', 'given a looser assertion', 'equal(heavy, 235)', 'ok(heavy)'],
  ]) {
    it(`names a planned test that was ${how}`, () => {
      const { codes, diagnostics } = verified(branch(withTests(from, to)));
      assert.deepEqual(codes, [code]);
      assert.match(diagnostics[0].message, /“each further 100 g costs more”/);
    });
  }

  it('names a stub', () => {
    const stub = POSTAGE.replace(/ {2}const[^}]*/, "  throw new Error('not implemented');\n");
    assert.equal(verified(branch({ ...WORK, 'src/postage.js': stub })).exit, 93);
    const aside = `${POSTAGE}function abroad() {\n  throw new Error('TODO');\n}\n`;
    assert.deepEqual(errorsOf(verified(branch({ ...WORK, 'src/postage.js': aside }))), [0, ['stub-left']]);
  });

  it('lists changed files that no task names, but for lock files', () => {
    const { diagnostics } = verified(branch({ ...WORK, 'src/admin.js': 'x', 'package-lock.json': '{}' }));
    assert.deepEqual(
      diagnostics.map(({ message }) => message),
      ['No task names 1 changed file: src/admin.js.'],
    );
  });

  it('judges steps with no code by their files and names', () => {
    const rows = [
      ['Create the zone table in src/zones.js', 'found'],
      ['Add `cheapest` to src/cart.js', 'absent'],
      ['Add `dearest` to src/cart.js', 'found'],
      ['Create the label printer in src/label.js', 'absent'],
      ['Update src/label.js if needed', 'unknown'],
      ['Review src/label.js', 'unknown'],
      ['Contract test for labels in test/label.test.js', 'absent'],
      ['Implement lightest() in src/cart.js', 'absent'],
      ['Labels\n  - Create `src/label.js`', 'absent'],
      ['Zones\n  - Create `src/zones.js`\n  - Write its tests in `test/zones.test.js`', 'partial'],
      ['Remove src/old.js', 'found'],
    ];
    const tasks = (mark) => `# Tasks\n\n${rows.map(([row], at) => `- [${mark}] T${100 + at} [P] ${row}\n`).join('')}`;
    const tree = repo({ 'src/cart.js': CART, 'src/old.js': '1', 'specs/001/tasks.md': tasks(' ') }).remove(
      'src/old.js',
    );
    tree.write({ 'specs/001/tasks.md': tasks('x'), 'src/zones.js': '[]', 'src/cart.js': `${CART}const dearest = 1;` });
    assert.deepEqual(
      verified(tree).work,
      rows.map(([, work]) => work),
    );
  });

  it('catches the example’s false tick and its skipped test', () => {
    const tree = example();
    addFalseTick(tree.root);
    const { exit, stdout } = tree.cli('verify');
    assert.equal(exit, 93);
    assert.match(stdout, /error The given test “the line shows .*” is skipped/);
    assert.match(stdout, /error Step 3, .* but edit R1 was not made in src\/receipt\.js/);
  });

  it('compares a given file with its source as it was at the base', () => {
    const tree = example();
    assert.equal(tree.json('run', TASKS[0], '--commit').exit, 0);
    assert.deepEqual(errorsOf(verified(tree, TASKS[0], '--run')), [0, []]);
    for (const folder of ['test', 'docs/plans/M1/files/test'])
      tree.replace(`${folder}/quantities.test.js`, '250', '125');
    assert.deepEqual(errorsOf(verified(tree, TASKS[0])), [93, ['given-changed']]);
  });
});

describe('verify --run', () => {
  it('runs the closing checks in a clone, and the new tests at the base', () => {
    const tree = branch(withTests(/$/, "require('node:fs').writeFileSync('ran', '');"));
    const { exit, checks } = verified(tree, '--run');
    assert.deepEqual(
      checks.map((check) => [check.at_base, check.result]),
      [
        [false, 'passed'],
        [true, 'passed'],
      ],
    );
    assert.deepEqual([exit, tree.has('ran')], [0, false]);
  });

  it('fails on a check that fails in the files as they are', () => {
    const tree = branch(WORK).replace('src/postage.js', '* 50', '* 60');
    assert.deepEqual(errorsOf(verified(tree)), [0, []]);
    assert.deepEqual(errorsOf(verified(tree, '--run')), [93, ['check-failed']]);
  });

  it('fails on tests that pass without the work', () => {
    const own = withTests(/const \{ postage.*/, 'const postage = (grams) => (grams > 50 ? 235 : 85);');
    assert.deepEqual(errorsOf(verified(branch(own), '--run')), [93, ['tests-pass-at-base']]);
  });

  it('runs the set-up and the gate that the settings give', () => {
    const settings = { 'planstep.json': '{ "setup": "echo no > ready", "gate": "grep yes ready" }' };
    const { diagnostics } = verified(branch(WORK, 'xxxxx', planned(settings)), '--run');
    assert.match(diagnostics[0].message, /^Gate: `grep yes ready` differs.*exit 1/);
  });

  it('does not run a dangerous check unasked', () => {
    const tree = repo({ [PLAN]: task({ steps: ['Run the gate: `git push && npm test`.'] }) });
    assert.ok(!verified(tree, PLAN, '--run').checks.some(({ result }) => result !== 'unproven'));
  });
});

describe('the report of verify', () => {
  const reportOf = (tree) => {
    const out = folder();
    tree.cli('verify', '--report', out.path('report.md'));
    return out.read('report.md');
  };

  it('gives the verdict, then planned beside actual, and folds the rest', () => {
    const report = reportOf(branch({ ...withTests('235', '185'), 'src/cart.js': CART }));
    const order = [/^## ❌ Not carried out/, /Error, line \d+.*Weigh the cart/, /^-.*235\);\n\+.*185\);/m, /<details>/];
    const places = order.map((pattern) => report.search(pattern));
    assert.deepEqual([places[0], places], [0, places.toSorted((a, b) => a - b)]);
  });

  it('keeps a plan’s words as text', () => {
    const plan = planWith('xxxxx').replace('Weigh the cart', 'Ask @team \\<img src=x> a\\|b');
    const report = reportOf(branch({ ...WORK, 'src/cart.js': CART, [PLAN]: plan }));
    assert.doesNotMatch(report, /@team|[^\\]<img|a\|b/);
  });

  it('quotes no ignored file and no secret', () => {
    const tree = branch(WORK, 'xxxxx', planned({ '.gitignore': 'src/postage.js\n' }));
    tree.env.STAMP_TOKEN = 'tok_0123456789';
    tree.replace('src/postage.js', 'return 85', 'return PRIVATE_RATE');
    tree.replace('test/postage.test.js', '235', "'tok_0123456789'");
    const shown = [
      reportOf(tree),
      ...[[], ['--json'], ['--format', 'sarif']].map((flags) => tree.cli('verify', ...flags).stdout),
    ];
    assert.match(shown[0], /\*\*\*/);
    assert.doesNotMatch(shown.join(), /PRIVATE_RATE|tok_0123/);
  });

  it('points GitHub and SARIF at the plan’s line', () => {
    const tree = branch({ ...WORK, 'src/cart.js': CART });
    const { line } = verified(tree).steps[2];
    assert.match(tree.cli('verify', '--format', 'github').stdout, new RegExp(`^::error file=${PLAN},line=${line},`));
    const [result] = JSON.parse(tree.cli('verify', '--run', '--format', 'sarif').stdout).runs[0].results;
    assert.deepEqual(
      [result.ruleId, result.locations[0].physicalLocation.region.startLine],
      ['ticked-but-absent', line],
    );
  });
});

describe('verify, when it cannot answer', () => {
  it('says what is lacking', () => {
    assert.match(verified(branch(WORK), '--since=--all').error.message, /no commit or branch "--all"/);
    assert.match(verified(folder({ [PLAN]: planWith('xxxxx') }), PLAN).error.message, /not a git repository/);
    const shallow = new Tree(emptyFolder());
    shallow.git('clone', '--quiet', '--depth=1', `file://${branch(WORK).root}`, '.');
    assert.deepEqual(verified(shallow, PLAN).error.suggestions, ['git fetch --unshallow']);
  });
});

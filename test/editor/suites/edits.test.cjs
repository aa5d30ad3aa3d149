const assert = require('node:assert/strict');
const vscode = require('vscode');
const editor = require('../support/in-editor.cjs');

const { diagnosticsOf, execute, fileOf, planstep, read, replace, show, until, untilLens, untilRow, write } = editor;
const [FIRST, SECOND, THIRD] = editor.TASKS;
const TOTALS = 'src/totals.js';
const ORIGINAL = read(TOTALS);

const apply = (id, plan = FIRST) => planstep('applyEdit', plan, { id, confirmed: true });
const untilErrors = (plan, count) => until(() => assert.equal(diagnosticsOf(plan).length, count));

/** A plan with one edit, which turns `one` into `two` and `three` in a new file of these bytes. */
async function planFor(name, bytes) {
  const plan = `docs/plans/${name}.md`;
  write(name, bytes);
  write(
    plan,
    `# Count\n\n**E1.** In \`${name}\`, the line\n\n\`\`\`\none\n\`\`\`\n\nbecomes\n\n\`\`\`\ntwo\nthree\n\`\`\`\n`,
  );
  await show(name);
  await show(plan);
  await untilLens(plan, 'E1: ready');
  return plan;
}

before(() => editor.extension.activate());
beforeEach(async () => {
  await editor.startAfresh();
  await show(FIRST);
  await untilLens(FIRST, 'T1: ready');
  await untilErrors(FIRST, 0);
});

describe('checking in the editor', () => {
  it('flags a block as its target is typed in, and clears it on undo', async () => {
    await replace(TOTALS, 'sum + item.price', 'sum + item.cost');
    await untilErrors(FIRST, 1);
    assert.match(diagnosticsOf(FIRST)[0].message, /T1.*item\.cost/s);
    await untilRow(/01-quantities, stale/);
    await execute('undo');
    await untilErrors(FIRST, 0);
  });

  it('follows a target that changes on the disk', async () => {
    write('src/receipt.js', '');
    await untilLens(FIRST, 'R1: missing');
  });

  it('goes from a before block to its match', async () => {
    const { document } = await show(FIRST);
    const position = document.positionAt(document.getText().indexOf('lines.push(row(item.name'));
    const [{ uri, range }] = await execute('vscode.executeDefinitionProvider', document.uri, position);
    assert.deepEqual([uri.fsPath, range.start.line], [fileOf('src/receipt.js').fsPath, 11]);
  });

  it('shows a later task waiting, and flags it as the task before it is typed in', async () => {
    await show(THIRD);
    await until(() => assert.match(diagnosticsOf(THIRD, 'Information')[0].message, /T3.*02/));
    assert.deepEqual(diagnosticsOf(THIRD), []);
    await replace(SECOND, "row('Discount', -totals.discount(order))", "row('Total', totals.total(order))");
    await untilErrors(THIRD, 1);
  });
});

describe('applying in the editor', () => {
  it('saves a target that was saved, and undoes in one step', async () => {
    const { document } = await show(TOTALS);
    await apply('T1');
    assert.match(read(TOTALS), /function lineTotal/);
    assert.equal(document.isDirty, false);
    await untilLens(FIRST, 'T1: applied');
    await show(TOTALS);
    await execute('undo');
    await until(() => assert.equal(document.getText(), ORIGINAL));
    await untilLens(FIRST, 'T1: ready');
  });

  it('edits an unsaved target, and leaves it unsaved', async () => {
    const document = await replace(TOTALS, 'whole cents', 'whole pennies');
    await apply('T1');
    assert.match(document.getText(), /whole pennies.*function lineTotal/s);
    assert.equal(document.isDirty, true);
    assert.equal(read(TOTALS), ORIGINAL);
  });

  it('applies and reverts every edit', async () => {
    await planstep('applyAll', FIRST, { confirmed: true });
    assert.equal(editor.git('diff', '--name-only'), 'src/receipt.js\nsrc/totals.js');
    await planstep('revertAll', FIRST);
    assert.equal(editor.git('status', '--short'), '');
  });

  it('keeps formatting on save away from the other bytes', async () => {
    const settings = ['editor.formatOnSave', 'files.trimTrailingWhitespace', 'files.insertFinalNewline'];
    const setAll = async (value) => {
      for (const key of settings) await vscode.workspace.getConfiguration().update(key, value, true);
    };
    const formatter = vscode.languages.registerDocumentFormattingEditProvider('plaintext', {
      provideDocumentFormattingEdits: () => [vscode.TextEdit.insert(new vscode.Position(0, 0), 'formatted\n')],
    });
    try {
      await setAll(true);
      const plan = await planFor('untidy.txt', 'zero  \none\nend');
      await apply('E1', plan);
      assert.equal(read('untidy.txt'), 'zero  \ntwo\nthree\nend');
      assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, fileOf(plan).fsPath);
    } finally {
      formatter.dispose();
      await setAll(undefined);
    }
  });

  for (const [name, before, after] of [
    ['crlf', 'zero\r\none\r\n', 'zero\r\ntwo\r\nthree\r\n'],
    ['mixed', 'zero\r\none\nend\r\n', 'zero\r\ntwo\nthree\nend\r\n'],
    ['latin-1', 'caf\xe9\none\n', 'caf\xe9\ntwo\nthree\n'],
    ['bom', '\xef\xbb\xbfzero\none\n', '\xef\xbb\xbfzero\ntwo\nthree\n'],
  ]) {
    it(`keeps every other byte of an open ${name} target`, async () => {
      await apply('E1', await planFor(`${name}.txt`, Buffer.from(before, 'latin1')));
      assert.equal(read(`${name}.txt`, 'latin1'), after);
    });
  }

  it('previews in the diff view, and changes nothing', async () => {
    await planstep('previewEdit', FIRST, { id: 'T1' });
    const sides = await until(() => {
      const { input } = vscode.window.tabGroups.activeTabGroup.activeTab;
      assert.ok(input instanceof vscode.TabInputTextDiff);
      return [input.original, input.modified];
    });
    const [before, after] = await Promise.all(sides.map((uri) => vscode.workspace.openTextDocument(uri)));
    assert.equal(before.getText(), ORIGINAL);
    assert.match(after.getText(), /function lineTotal/);
    assert.equal(read(TOTALS), ORIGINAL);
  });
});

describe('quick fixes', () => {
  const PLAN = 'docs/plans/fix.md';
  const fence = (text, info = '') => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;
  const edit = (id, path, before, after) =>
    `**${id}.** In \`${path}\`, the line\n\n${fence(before)}becomes\n\n${fence(after)}`;

  /** The fixes for the last block that holds `words`, once there are `count` whose titles match. */
  async function fixesAt(words, pattern, count) {
    const { document } = await show(PLAN);
    return until(async () => {
      const at = document.positionAt(document.getText().lastIndexOf(words));
      const all = await execute('vscode.executeCodeActionProvider', document.uri, new vscode.Range(at, at));
      const fixes = all.filter(({ title }) => pattern.test(title));
      assert.equal(fixes.length, count, all.map(({ title }) => title).join('; '));
      return fixes;
    });
  }
  function fixesFor(text, ...wanted) {
    write(PLAN, `# Fix\n\n${text}`);
    return fixesAt(...wanted);
  }
  const choose = ({ command }) => execute(command.command, ...command.arguments);

  it("name each match by the file's own line and its function, whatever an earlier edit adds", async () => {
    write('two.js', 'function first() {\n  work();\n}\nfunction second() {\n  work();\n}\n');
    const edits =
      edit('E1', 'two.js', 'function first() {', '// a\n// b\n// c\nfunction first() {') +
      edit('E2', 'two.js', '  work();', '  rest();');
    const fixes = await fixesFor(edits, '  work();', /^Widen/, 2);
    assert.match(fixes[0].title, /line 2\b.*first/);
    assert.match(fixes[1].title, /line 5\b.*second/);
    await choose(fixes[1]);
    await untilErrors(PLAN, 0);
    await planstep('applyAll', PLAN);
    assert.match(read('two.js'), /first\(\) \{\n {2}work.*second\(\) \{\n {2}rest/s);
  });

  it('follow a rename in a diff and in a command', async () => {
    write('old.sh', 'echo one\n');
    editor.git('add', 'old.sh');
    editor.git('commit', '--quiet', '--message', 'Add a script');
    editor.git('mv', 'old.sh', 'new.sh');
    editor.git('commit', '--quiet', '--message', 'Rename it');
    const diff = fence('--- a/old.sh\n+++ b/old.sh\n@@ -1 +1 @@\n-echo one\n+echo two', 'diff');
    const [fix] = await fixesFor(
      `- [ ] **1. Change it.**\n\n${diff}- [ ] **2. Try it.** Run \`sh ./old.sh\`.\n`,
      '-echo one',
      /^Follow the rename/,
      1,
    );
    await choose(fix);
    await untilErrors(PLAN, 0);
    assert.match(read(PLAN), /a\/new\.sh\n.*b\/new\.sh.*\.\/new\.sh/s);
  });

  it('make unread words a note or, after a run, replace them with what was seen', async () => {
    const unread = () => diagnosticsOf(PLAN, 'Information').filter(({ code }) => code.value === 'claim-unchecked');
    const steps = `- [ ] **1. Count.** Run \`echo 3 rows\`. A count of the rows shows.
- [ ] **2. Try.** \`true\` succeeds (nobody calls it yet).\n`;
    const [note] = await fixesFor(steps, 'nobody', /a note$/, 1);
    await until(() => assert.equal(unread().length, 2));
    await choose(note);
    await until(() => assert.equal(unread().length, 1));
    await planstep('runStep', PLAN, { step: 1 });
    await choose((await fixesAt('A count', /what was seen/, 1))[0]);
    await until(() => assert.deepEqual(unread(), []));
    assert.match(read(PLAN), /prints `3 rows`.*Note: nobody calls it yet/s);
  });

  it('offer each file that a bare name fits', async () => {
    for (const folder of ['api', 'web']) write(`${folder}/util.js`, 'one\n');
    const fixes = await fixesFor(edit('E1', 'util.js', 'one', 'two'), 'one', /util\.js/, 2);
    await choose(fixes.find(({ title }) => title.includes('web/util.js')));
    await untilLens(PLAN, 'E1: ready');
    await apply('E1', PLAN);
    assert.deepEqual([read('api/util.js'), read('web/util.js')], ['one\n', 'two\n']);
  });
});

describe('writing a plan in the editor', () => {
  it('mends a stale block with one quick fix', async () => {
    await replace('src/receipt.js', 'of order.items) {', 'of order.items ?? []) {');
    await untilErrors(FIRST, 1);
    const actions = await execute('vscode.executeCodeActionProvider', fileOf(FIRST), diagnosticsOf(FIRST)[0].range);
    const { command } = actions.find(({ title }) => title.startsWith('Refresh R1'));
    await execute(command.command, ...command.arguments);
    await untilErrors(FIRST, 0);
    assert.equal(read(FIRST).split('order.items ?? []').length - 1, 2);
  });

  it('inserts an edit from the selection', async () => {
    (await show('src/receipt.js')).selection = new vscode.Selection(2, 0, 3, 0);
    await execute('planstep.insertEditFromSelection');
    const { document } = await show(FIRST);
    assert.match(document.getText(), /const WIDTH = 28;.*const WIDTH = 28;.*## Steps/s);
    await until(async () =>
      assert.equal((await editor.extension.exports.plans.view(document.uri.toString())).looseEdits.length, 1),
    );
  });

  it('starts a new task from the snippet', async () => {
    await execute('planstep.newTask');
    await until(() => assert.match(vscode.window.activeTextEditor.document.getText(), /^# Task 01.*## Steps/s));
    await execute('workbench.action.revertAndCloseActiveEditor');
  });
});

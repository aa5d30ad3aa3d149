import assert from 'node:assert/strict';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, fence, PLAN, SECOND, subject, task } from '../support/plans.mjs';
import { folder, repo } from '../support/repo.mjs';

const RETRY = edit('E1', 'a.js', 'retry()', 'retry(3)');
const CART = 'class Cart {\n  size() {\n    return 0;\n  }\n}\n';

/** The extension, with no file open, so that the server writes each one itself. */
async function extensionIn(tree) {
  const editor = await editorIn(tree, [], { options: { extension: true } });
  editor.answers['planstep/write'] = () => 'lagging';
  return Object.assign(editor, { view: (path = PLAN) => editor.ask('plan', path) });
}

const partOf = (step, kind) => step.parts.find((part) => part.kind === kind);
const rowsOf = ({ diff }) => diff.map(({ change, text }) => `${{ added: '+', removed: '-' }[change] ?? ' '}${text}`);

describe('what the task page is given', () => {
  afterEach(closeEditors);

  it('has one next action: run, commit, then the next task', async () => {
    const steps = ['Make E1.', 'Stage with `git add a.js`, then commit.'];
    const files = { [PLAN]: task({ head: subject('Retry'), edits: [RETRY], steps }), 'a.js': 'retry()\n' };
    const editor = await extensionIn(repo({ ...files, [SECOND]: task({ steps: ['Run `true`.'] }) }));
    assert.equal((await editor.view()).primary.label, 'Run');
    assert.equal((await editor.view(SECOND)).primary.subject.uri, editor.uri(PLAN));
    await editor.ask('run', PLAN);
    const { primary, commit, state } = await editor.view();
    assert.deepEqual([primary.label, commit.subject, commit.files, state], ['Commit', 'Retry', ['a.js'], 'started']);
    await editor.ask('run', PLAN, { commit: true });
    assert.deepEqual((await editor.view()).primary, {
      name: 'openTask',
      label: 'Next Task',
      subject: { uri: editor.uri(SECOND) },
    });
  });

  it('marks unread words, shows them beside the output, and confirms with no second run', async () => {
    const steps = ['Run `echo the banner is blue | tee -a runs`. The banner looks calm.'];
    const editor = await extensionIn(folder({ [PLAN]: task({ steps }) }));
    const { phrases } = partOf((await editor.view()).steps[0], 'words');
    assert.match(phrases.flatMap(({ isUnread, text }) => (isUnread ? text : [])).join(''), /^The banner looks calm/);
    await editor.ask('run', PLAN);
    const paused = await editor.view();
    assert.deepEqual([paused.primary.name, paused.steps[0].turn.lines], ['confirm', ['the banner is blue']]);
    await editor.ask('run', PLAN, { confirm: true });
    assert.deepEqual(
      [(await editor.view()).steps[0].label, editor.tree.read('runs')],
      ['confirmed', 'the banner is blue\n'],
    );
  });

  it('shows a placed block with what it replaces, before and after it is applied', async () => {
    const plan = `# Cart\n\n- [ ] **1. Count.** Replace \`size\` in \`cart.js\`:\n\n${fence('size() {\n  return 1;\n}', 'js')}\n- [ ] **2. Look.** Run \`false\`.\n`;
    const editor = await extensionIn(repo({ [PLAN]: plan, 'cart.js': CART }));
    const changed = async () => rowsOf(partOf((await editor.view()).steps[0], 'edit')).filter((row) => row[0] !== ' ');
    assert.deepEqual(await changed(), ['-    return 0;', '+    return 1;']);
    await editor.ask('run', PLAN);
    assert.deepEqual(await changed(), ['-    return 0;', '+    return 1;']);
  });

  it('hands over code that cannot be placed, and goes on once it has landed', async () => {
    const plan = `# Cart\n\n- [ ] **1. Audit.** In \`cart.js\`, add this where it fits best:\n\n${fence('audit(this.items, "size");', 'js')}`;
    const editor = await extensionIn(repo({ [PLAN]: plan, 'cart.js': CART }));
    await editor.ask('run', PLAN);
    const { primary } = await editor.view();
    assert.equal(primary.label, 'Put In');
    assert.equal((await editor.ask('edit', PLAN, primary.subject)).target.uri, editor.uri('cart.js'));
    const refusal = await editor.ask('tick', PLAN, { step: 1 }).catch((error) => error.data);
    assert.ok(refusal.actions.some(({ name }) => name === 'tickWithNote'));
    editor.tree.write({ 'cart.js': CART.replace('    return', '    audit(this.items, "size");\n    return') });
    assert.equal((await editor.view()).primary.label, 'Run');
  });

  it("names steps by the plan's own numbers, and says each thing once", async () => {
    const plan =
      '# Cart\n\n- [ ] 1. Add a cart\n  - [ ] 1.1 Add the class\n    - Write `cart.js`\n- [ ] 2. Document it\n';
    const editor = await extensionIn(repo({ [PLAN]: plan }));
    await editor.ask('run', PLAN);
    const { steps, detail } = await editor.view();
    assert.equal(detail, 'Step 1.1 is your turn.');
    assert.deepEqual(
      steps.map(({ title, parts, isRequired }) => [title, parts.length, isRequired]),
      [
        ['1. Add a cart', 0, false],
        ['1.1 Add the class', 1, true],
        ['2. Document it', 0, true],
      ],
    );
    assert.deepEqual(steps[1].turn.words, []);
  });

  it('has a command before the words that follow it', async () => {
    const editor = await extensionIn(folder({ [PLAN]: task({ steps: ['\n\nRun: `echo a`\nExpected: prints `a`'] }) }));
    assert.deepEqual(
      (await editor.view()).steps[0].parts.map(({ kind }) => kind),
      ['run', 'words'],
    );
  });

  it('reviews the whole task, the same before its edits are made and after', async () => {
    const steps = ['Make E1.', 'Run `cp given.js b.js`.', 'Run `false`.'];
    const editor = await extensionIn(
      repo({ [PLAN]: task({ edits: [RETRY], steps }), 'a.js': 'retry()\n', 'given.js': 'given\n' }),
    );
    const whole = [
      { path: 'a.js', before: 'retry()\n', after: 'retry(3)\n' },
      { path: 'b.js', before: '', after: 'given\n' },
    ];
    assert.deepEqual(await editor.ask('review', PLAN), whole);
    await editor.ask('run', PLAN);
    assert.deepEqual(await editor.ask('review', PLAN), whole);
  });

  it("writes out hidden characters in a plan's words and in output, and sends none to a terminal", async () => {
    const steps = ["Run `printf '\\033[31mred\\342\\200\\256'`.", 'Run `echo a\u202eb`.'];
    const editor = await extensionIn(folder({ [PLAN]: task({ steps }) }));
    await editor.ask('run', PLAN, { step: 1 });
    const view = await editor.view();
    assert.match(view.steps[0].output, /\nred\\u\{202e\}/);
    assert.doesNotMatch(JSON.stringify(view), /\u202e|\\u001b/);
    await assert.rejects(editor.ask('script', PLAN, { step: 2 }), /hidden characters/);
  });

  it("offers other plans' gates and the project's test script as a gate", async () => {
    const gated = '# Task 1\n\n- [ ] **1. Run the gate.** Run `make gate`.\n';
    const editor = await extensionIn(folder({ [PLAN]: gated, 'package.json': '{ "scripts": { "test": "mocha" } }' }));
    assert.deepEqual(await editor.ask('gateChoices', '', { candidates: [editor.uri(PLAN)] }), [
      { command: 'make gate', source: PLAN },
      { command: 'npm test', source: 'package.json' },
    ]);
  });

  it('leaves out a file that the user has hidden', async () => {
    const editor = await extensionIn(folder({ [PLAN]: task({ steps: ['Run `true`.'] }), 'notes.md': '# Notes\n' }));
    const files = [PLAN, 'notes.md'].map((path) => editor.uri(path));
    assert.deepEqual(await editor.request('planstep/findPlans', { files }), [files[0]]);
    await editor.request('planstep/hide', { hidden: [files[0]] });
    assert.deepEqual(await editor.request('planstep/findPlans', { files }), []);
  });
});

import assert from 'node:assert/strict';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, PLAN, SECOND, subject, task } from '../support/plans.mjs';
import { folder, repo, until } from '../support/repo.mjs';

const planFor = (path, before = 'retry()') => task({ edits: [edit('E1', path, before, 'retry(3)')] });
const FILES = { [PLAN]: planFor('src/a.js'), 'src/a.js': 'start()\nretry()\n' };

describe('diagnostics over LSP', () => {
  afterEach(closeEditors);

  it('leave alone a shopping list, and a lesson with a task and an example', async () => {
    const lesson = (title) =>
      `# ${title}\n\n## Task 1: Greet\n\n### Step 1\n\n${edit('E1', 'app.js', 'hello()', 'greet()').replace('**E1.** ', '')}\n`;
    const others = {
      'TASKS.md': '# Tasks\n\n- [ ] Buy milk\n- [x] Call Ann\n',
      'docs/intro.md': lesson('Your first app'),
      'docs/tutorial.md': `${lesson('Greeting')}\nRun: \`node app.js\`\n`,
    };
    const editor = await editorIn(folder({ ...others, [PLAN]: lesson('Greeting') }), [...Object.keys(others), PLAN]);
    await editor.shows(PLAN, 'target-unusable');
    for (const path of Object.keys(others)) {
      assert.deepEqual(editor.diagnostics(path) ?? [], [], path);
      assert.deepEqual((await editor.feature('codeLens', path)) ?? [], [], path);
    }
  });

  for (const top of ['.', 'app']) {
    it(`follow a repository that is made in ${top} after the server has started`, async () => {
      const plan = `${top}/${PLAN}`;
      const tree = folder({ [plan]: task({ head: subject('Retry'), steps: ['`true`'] }) });
      const editor = await editorIn(tree, [plan]);
      await editor.shows(plan);
      tree.git('-C', top, 'init', '--quiet');
      tree.git('-C', top, 'add', '.');
      tree.git('-C', top, 'commit', '--quiet', '--message', 'Retry');
      await editor.shows(plan, 'task-finished');
    });
  }

  it('come and go as the plan is typed in', async () => {
    const editor = await editorIn(folder(FILES), [PLAN]);
    await editor.shows(PLAN);
    editor.type(PLAN, 'retry()', 'retry(1)');
    const [miss] = await editor.shows(PLAN, 'before-missing');
    assert.equal(miss.severity, 1);
    assert.match(miss.codeDescription.href, /diagnostics\.md#before-missing$/);
    editor.type(PLAN, 'retry(1)', 'retry()');
    await editor.shows(PLAN);
  });

  it('link every match of a repeated block', async () => {
    const editor = await editorIn(folder({ ...FILES, 'src/a.js': 'retry()\nstop()\nretry()\n' }), [PLAN]);
    const [{ relatedInformation }] = await editor.shows(PLAN, 'before-ambiguous');
    assert.deepEqual(
      relatedInformation.map(({ location }) => [location.uri, location.range.start.line]),
      [0, 2].map((line) => [editor.uri('src/a.js'), line]),
    );
  });

  it('stand on the same words in a plan with CRLF and emoji', async () => {
    const plan = task({ edits: [edit('E1', 'src/a.js', 'retry()', 'retry(3)')], steps: ['Make E1 then E7.'] });
    const saved = plan.replace('1. Work', '1. Work 🙂').replaceAll('\n', '\r\n');
    const editor = await editorIn(folder({ ...FILES, [PLAN]: saved }), [PLAN]);
    const [{ range }] = await editor.shows(PLAN, 'edit-unknown');
    assert.equal(editor.text(PLAN, range), 'E7');
  });

  it('follow an unsaved target, and the disk again once it is closed', async () => {
    const editor = await editorIn(folder(FILES), [PLAN, 'src/a.js']);
    editor.type('src/a.js', 'retry', 'again');
    await editor.shows(PLAN, 'before-missing');
    editor.close('src/a.js');
    await editor.shows(PLAN);
  });

  it('follow the disk once a target is saved, though its buffer lags behind', async () => {
    const editor = await editorIn(folder(FILES), [PLAN, 'src/a.js']);
    editor.type('src/a.js', 'start', 'retry');
    await editor.shows(PLAN, 'before-ambiguous');
    editor.save('src/a.js');
    editor.tree.write({ 'src/a.js': 'retry()\n' });
    await editor.shows(PLAN);
  });

  it('follow a target that goes and comes on the disk, with no watcher', async () => {
    const editor = await editorIn(folder(FILES), [PLAN]);
    await editor.shows(PLAN);
    editor.tree.remove('src');
    await editor.shows(PLAN, 'target-unusable');
    editor.tree.write(FILES);
    await editor.shows(PLAN);
  });

  it('find a new file by its bare name once it is opened, with no watcher', async () => {
    const editor = await editorIn(folder({ [PLAN]: planFor('b.js') }), [PLAN]);
    await editor.shows(PLAN, 'target-unusable');
    editor.tree.write({ 'src/b.js': 'retry()\n' });
    editor.open('src/b.js');
    await editor.shows(PLAN);
  });

  it('follow a checkout, and then name the commit that changed the lines', async () => {
    const tree = repo(FILES);
    tree.git('switch', '--quiet', '--create', 'later');
    tree.replace('src/a.js', 'retry()', 'retry(once)').commit('Retry once').git('switch', '--quiet', 'main');
    const editor = await editorIn(tree, [PLAN]);
    await editor.shows(PLAN);
    tree.git('switch', '--quiet', 'later');
    await editor.shows(PLAN, 'before-missing');
    await until(() => editor.diagnostics(PLAN)[0].message.includes('Retry once'));
  });

  it('go quiet when a commit finishes the task', async () => {
    const plan = task({ head: subject('Retry thrice'), edits: [edit('E1', 'src/a.js', 'gone()', 'here()')] });
    const editor = await editorIn(repo({ ...FILES, [PLAN]: plan }), [PLAN]);
    await editor.shows(PLAN, 'before-missing');
    editor.tree.commit('Retry thrice');
    await editor.shows(PLAN, 'task-finished');
  });

  it('are withdrawn from a closed plan, and never given to a README', async () => {
    const stale = planFor('src/a.js', 'gone()');
    const editor = await editorIn(folder({ ...FILES, [PLAN]: stale, 'README.md': stale }), ['README.md', PLAN]);
    await editor.shows(PLAN, 'before-missing');
    editor.close(PLAN);
    await editor.shows(PLAN);
    assert.equal(editor.diagnostics('README.md'), undefined);
  });

  it("obey the editor's settings and the project's, and say once what is wrong in them", async () => {
    const editor = await editorIn(folder({ ...FILES, [PLAN]: planFor('src/a.js', 'gone()') }), [PLAN]);
    await editor.shows(PLAN, 'before-missing');
    editor.notify('workspace/didChangeConfiguration', { settings: { planstep: { disable: ['before-missing'] } } });
    await editor.shows(PLAN);
    editor.tree.write({ 'planstep.json': '{ "disable": [] }' });
    await editor.shows(PLAN, 'before-missing');
    editor.tree.write({ 'planstep.json': '{ "timeot": 3 }' });
    await editor.feature('codeLens', PLAN);
    await editor.feature('codeLens', PLAN);
    assert.equal(editor.messages.filter((message) => message.includes('timeot')).length, 1);
  });

  it('flag a later task as the task before it is typed in', async () => {
    const second = task({ edits: [edit('F1', 'src/a.js', 'retry(3)', 'retry(4)')] });
    const editor = await editorIn(folder({ ...FILES, [SECOND]: second }), [PLAN, SECOND]);
    const [waiting] = await editor.shows(SECOND, 'edit-waiting');
    assert.match(waiting.message, /01/);
    editor.type(PLAN, 'retry(3)', 'persist()');
    await editor.shows(SECOND, 'before-missing');
  });

  it('are worked out again only for the plans that depend on a changed target', async () => {
    const editor = await editorIn(
      folder({ ...FILES, 'plans/other.md': planFor('src/b.js'), 'src/b.js': 'retry()\n' }),
      [PLAN, 'plans/other.md'],
    );
    await Promise.all([editor.shows(PLAN), editor.shows('plans/other.md')]);
    editor.judged.length = 0;
    editor.tree.write({ 'src/b.js': 'changed()\n' });
    editor.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uri('src/b.js'), type: 2 }] });
    await editor.shows('plans/other.md', 'before-missing');
    await editor.feature('codeLens', PLAN);
    assert.deepEqual([...new Set(editor.judged)], ['plans/other.md']);
  });

  it('judge each workspace folder by its own files, also one added later', async () => {
    const files = ['one', 'two'].flatMap((name) => [
      [`${name}/${PLAN}`, FILES[PLAN]],
      [`${name}/src/a.js`, name === 'one' ? 'retry()\n' : 'retry()\nretry()\n'],
    ]);
    const editor = await editorIn(folder(Object.fromEntries(files)), [`one/${PLAN}`, `two/${PLAN}`], {
      folders: ['one'],
      capabilities: { workspace: { workspaceFolders: true } },
    });
    await editor.shows(`two/${PLAN}`, 'target-unusable');
    const folders = ['one', 'two'].map((name) => ({ name, uri: editor.uri(name) }));
    editor.answers['workspace/workspaceFolders'] = () => folders;
    editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: folders.slice(1), removed: [] } });
    await editor.shows(`two/${PLAN}`, 'before-ambiguous');
    await editor.shows(`one/${PLAN}`);
  });

  it('answer plans at and past the limits under a 512 MB heap', async () => {
    const editor = await editorIn(folder(FILES), [], { nodeFlags: ['--max-old-space-size=512'] });
    const cases = {
      'too-long': ['x'.repeat(3 * 2 ** 20), 'plan-limit'],
      'too-deep': ['>'.repeat(16_000), 'plan-limit'],
      'nested-lists': [`${'- '.repeat(4000)}x`, 'plan-limit'],
      emphasis: ['*a_ '.repeat(100_000), 'plan-limit'],
      long: ['Some words.\n\n'.repeat(5000)],
    };
    for (const [name, [text, ...codes]] of Object.entries(cases)) {
      editor.open(`plans/${name}.md`, `${FILES[PLAN]}\n## Notes\n\n${text}\n`);
      await editor.shows(`plans/${name}.md`, ...codes);
    }
    editor.tree.write({ 'src/a.js': Buffer.alloc(65 * 2 ** 20, 'x') });
    editor.open(PLAN);
    const [refusal] = await editor.shows(PLAN, 'target-unusable');
    assert.match(refusal.message, /limit of 64 MB/);
  });
});

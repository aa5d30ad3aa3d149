import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { LspClient } from '../support/lsp-client.mjs';
import { closeEditors, editorIn } from '../support/lsp.mjs';
import { edit, PLAN, task } from '../support/plans.mjs';
import { CLI, repo, until } from '../support/repo.mjs';

const project = (text = 'old\n') =>
  repo({
    'a.txt': text,
    [PLAN]: task({ edits: [edit('E1', 'a.txt', 'old', 'new')], steps: ['Make E1. `cat *.txt` prints `new`.'] }),
  });

describe('the language server, by the letter of LSP 3.17', () => {
  afterEach(closeEditors);

  it('serves only between initialize and shutdown', async () => {
    const server = new LspClient([CLI, 'lsp']);
    const hover = { textDocument: { uri: 'file:///plan.md' }, position: { line: 0, character: 0 } };
    const start = { processId: null, capabilities: {} };
    await assert.rejects(server.request('textDocument/hover', hover), { code: -32002 });
    await server.request('initialize', start);
    await assert.rejects(server.request('initialize', start), { code: -32600 });
    assert.equal(await server.request('textDocument/hover', hover), null);
    await assert.rejects(server.request('workspace/executeCommand', { command: 'nope' }), { code: -32602 });
    await server.request('shutdown');
    await assert.rejects(server.request('textDocument/hover', hover), { code: -32600 });
    server.notify('exit');
    assert.equal(await server.exited, 0);
  });

  it('exits 1 when it is told to exit with no shutdown', async () => {
    const server = new LspClient([CLI, 'lsp']);
    server.notify('exit');
    assert.equal(await server.exited, 1);
  });

  it('lives as long as the process of --clientProcessId', async () => {
    const editor = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const server = new LspClient([CLI, 'lsp', '--stdio', `--clientProcessId=${editor.pid}`]);
    assert.ok((await server.request('initialize', { processId: null, capabilities: {} })).capabilities);
    editor.stdin.end();
    assert.equal(await server.exited, 1);
  });

  it('goes on when the client refuses a registration', async () => {
    const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
    const editor = await editorIn(project('other\n'), [], { capabilities });
    let isRefused = false;
    editor.answers['client/registerCapability'] = () => {
      isRefused = true;
      throw new Error('No watchers here.');
    };
    await until(() => isRefused);
    editor.open(PLAN);
    await editor.shows(PLAN, 'before-missing');
  });

  it('keeps its settings when a change of configuration has none for it', async () => {
    const editor = await editorIn(project('other\n'), [], { options: { settings: { disable: ['before-missing'] } } });
    for (const settings of [{}, null, { other: {} }]) editor.notify('workspace/didChangeConfiguration', { settings });
    editor.open(PLAN);
    await editor.shows(PLAN);
    editor.notify('workspace/didChangeConfiguration', { settings: { planstep: {} } });
    await editor.shows(PLAN, 'before-missing');
  });

  it('offers no quick fix where another kind of action is asked for', async () => {
    const editor = await editorIn(project(), [PLAN]);
    const titles = async (only) => {
      const [textDocument, range] = [{ uri: editor.uri(PLAN) }, editor.rangeOf(PLAN, 'old')];
      const context = { diagnostics: [], only };
      return (await editor.request('textDocument/codeAction', { textDocument, range, context })).map(
        (one) => one.title,
      );
    };
    assert.ok((await titles(['quickfix'])).includes('Apply E1'));
    assert.deepEqual(await titles(['source.organizeImports']), []);
  });

  describe('for a client that announces nothing', () => {
    const plainEditor = (tree, paths = [PLAN]) => editorIn(tree, paths, { capabilities: {} });

    it('gives flat symbols of the first kinds, and plain hovers and links', async () => {
      const editor = await plainEditor(project());
      const symbols = await editor.feature('documentSymbol', PLAN);
      assert.deepEqual(Object.keys(symbols[0]), ['name', 'kind', 'location']);
      assert.ok(symbols.length > 1 && symbols.every(({ kind }) => kind <= 18));
      const { kind, value } = (await editor.feature('hover', PLAN, 'prints')).contents;
      assert.equal(kind, 'plaintext');
      assert.match(value, /^cat \*\.txt$/m);
      assert.doesNotMatch(value, /```|\*\*|\\/);
      assert.deepEqual(Object.keys((await editor.feature('documentLink', PLAN))[0]), ['range', 'target']);
    });

    it('gives diagnostics with no link or related place', async () => {
      const [diagnostic] = await (await plainEditor(project('old\nold\n'))).shows(PLAN, 'before-ambiguous');
      assert.deepEqual(Object.keys(diagnostic).sort(), ['code', 'message', 'range', 'severity', 'source']);
    });

    it('gives bare commands, writes on the disk, and never behind unsaved text', async () => {
      const tree = project('top\nold\n');
      const editor = await plainEditor(tree, [PLAN, 'a.txt']);
      const [apply] = await editor.actions(PLAN, 'old');
      assert.equal(apply.command, 'planstep.applyEdit');
      editor.type('a.txt', 'top', 'mine');
      await editor.request('workspace/executeCommand', apply);
      assert.match(editor.messages.at(-1), /unsaved changes/);
      editor.save('a.txt');
      await editor.request('workspace/executeCommand', apply);
      assert.deepEqual([editor.text('a.txt'), tree.read('a.txt')], ['mine\nold\n', 'mine\nnew\n']);
    });
  });
});

import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { LspClient } from './lsp-client.mjs';
import { CLI, until } from './repo.mjs';

const running = new Set();

/** What a modern editor announces. */
export const CAPABLE = {
  workspace: { applyEdit: true, workspaceFolders: true },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } }, isPreferredSupport: true },
    documentLink: { tooltipSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [] } },
    hover: { contentFormat: ['markdown'] },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true },
  },
};

/** For `afterEach`. */
export const closeEditors = () => Promise.all([...running].map((editor) => editor.stop()));

/** A plain LSP client with buffers of its own, talking to a real `planstep lsp`. Files go by their path in the tree. */
class Editor extends LspClient {
  /** The texts of `window/showMessage`. */
  messages = [];
  terminal = '';
  /** The plans that the server has judged, in order. */
  judged = [];
  #buffers = new Map();
  #published = new Map();

  constructor(tree, nodeFlags) {
    super([...nodeFlags, CLI, 'lsp'], { cwd: tree.root, env: tree.env });
    this.tree = tree;
    running.add(this);
    this.exited.then(() => running.delete(this));
    this.on('textDocument/publishDiagnostics', (published) => this.#published.set(published.uri, published));
    this.on('window/showMessage', ({ message }) => this.messages.push(message));
    this.on('planstep/terminal', ({ text }) => (this.terminal += text));
    this.on('$/logTrace', ({ message }) => message.startsWith('Judged ') && this.judged.push(message.slice(7)));
    this.answers['workspace/applyEdit'] = ({ edit }) => {
      for (const [uri, edits] of Object.entries(edit.changes))
        for (const { range, newText } of edits) this.change(uri, range, newText);
      return { applied: true };
    };
  }

  uri(path = '') {
    return pathToFileURL(this.tree.path(path)).href;
  }

  open(path, text = this.tree.read(path)) {
    const uri = this.uri(path);
    this.#buffers.set(uri, TextDocument.create(uri, 'markdown', 1, text));
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version: 1, text } });
  }

  close(path) {
    this.#buffers.delete(this.uri(path));
    this.notify('textDocument/didClose', { textDocument: { uri: this.uri(path) } });
  }

  save(path) {
    this.tree.write({ [path]: this.text(path) });
    this.notify('textDocument/didSave', { textDocument: { uri: this.uri(path) } });
  }

  text(path, range) {
    return this.#buffers.get(this.uri(path)).getText(range);
  }

  /** Where some words first stand in a buffer. */
  rangeOf(path, words) {
    const buffer = this.#buffers.get(this.uri(path));
    const start = buffer.getText().indexOf(words);
    if (start < 0) throw new Error(`${path} does not hold ${JSON.stringify(words)}`);
    return { start: buffer.positionAt(start), end: buffer.positionAt(start + words.length) };
  }

  change(uri, range, text) {
    const buffer = this.#buffers.get(uri);
    const [contentChanges, version] = [[{ range, text }], buffer.version + 1];
    TextDocument.update(buffer, contentChanges, version);
    this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  type(path, from, to) {
    this.change(this.uri(path), this.rangeOf(path, from), to);
  }

  /** Waits until a file's current text has diagnostics with exactly these codes, and gives them. */
  shows(path, ...codes) {
    const uri = this.uri(path);
    const current = () => {
      const { version, diagnostics } = this.#published.get(uri) ?? {};
      const isCurrent = version === undefined || version === this.#buffers.get(uri)?.version;
      return isCurrent && diagnostics?.map(({ code }) => code).join() === codes.join() && diagnostics;
    };
    return until(current).catch(() => {
      throw new Error(`${path} should show [${codes}], but shows ${JSON.stringify(this.#published.get(uri))}`);
    });
  }

  diagnostics(path) {
    return this.#published.get(this.uri(path))?.diagnostics;
  }

  /** A `textDocument/` request, at the end of `words` if they are given. */
  feature(name, path, words) {
    const position = words && this.rangeOf(path, words).end;
    return this.request(`textDocument/${name}`, { textDocument: { uri: this.uri(path) }, position });
  }

  /** A `planstep/` request about a file. */
  ask(name, path, parameters) {
    return this.request(`planstep/${name}`, { uri: this.uri(path), ...parameters });
  }

  actions(path, words) {
    const [textDocument, range] = [{ uri: this.uri(path) }, this.rangeOf(path, words)];
    return this.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } });
  }

  /** The code action with this title, as a function that clicks it. */
  async action(path, words, title) {
    const offered = await this.actions(path, words);
    const { command } = offered.find((action) => action.title === title) ?? {};
    if (!command) throw new Error(`"${title}" is not among: ${offered.map((action) => action.title).join(', ')}`);
    return () => this.request('workspace/executeCommand', command);
  }

  async click(path, words, title) {
    await (
      await this.action(path, words, title)
    )();
  }
}

/** Starts the server in a tree and opens some of its files. */
export async function editorIn(
  tree,
  paths = [],
  { folders = [''], capabilities = CAPABLE, options, nodeFlags = [] } = {},
) {
  const editor = new Editor(tree, nodeFlags);
  const { capabilities: offered } = await editor.request('initialize', {
    processId: null,
    trace: 'messages',
    capabilities,
    workspaceFolders: folders.map((name) => ({ name, uri: editor.uri(name) })),
    initializationOptions: options,
  });
  editor.notify('initialized', {});
  for (const path of paths) editor.open(path);
  return Object.assign(editor, { offered });
}

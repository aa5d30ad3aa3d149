// vscode-markdown-languageservice behind the least possible server: every change is answered at once.
import { statSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import markdown from 'vscode-markdown-languageservice';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';

const connection = lsp.createConnection(process.stdin, process.stdout);
const documents = new lsp.TextDocuments(TextDocument);
const changed = new lsp.Emitter();
const engine = new MarkdownIt({ html: true });

const service = markdown.createLanguageService({
  parser: { slugifier: markdown.githubSlugifier, tokenize: async (document) => engine.parse(document.getText(), {}) },
  logger: { level: markdown.LogLevel.Off, log() {} },
  workspace: {
    workspaceFolders: [URI.file(process.cwd())],
    onDidChangeMarkdownDocument: changed.event,
    onDidCreateMarkdownDocument: lsp.Event.None,
    onDidDeleteMarkdownDocument: lsp.Event.None,
    getAllMarkdownDocuments: async () => documents.all(),
    hasMarkdownDocument: (uri) => documents.get(uri.toString()) !== undefined,
    openMarkdownDocument: async (uri) => documents.get(uri.toString()),
    stat: async (uri) => statSync(uri.fsPath, { throwIfNoEntry: false }) && { isDirectory: false },
    readDirectory: async () => [],
  },
});

const options = {
  validateReferences: 'warning',
  validateFragmentLinks: 'warning',
  validateFileLinks: 'warning',
  validateMarkdownFileLinkFragments: 'warning',
  validateUnusedLinkDefinitions: 'hint',
  validateDuplicateLinkDefinitions: 'warning',
  ignoreLinks: [],
};

documents.onDidChangeContent(async ({ document }) => {
  const { uri, version } = document;
  changed.fire(document);
  const diagnostics = await service.computeDiagnostics(document, options, lsp.CancellationToken.None);
  connection.sendDiagnostics({ uri, version, diagnostics });
});
connection.onInitialize(() => ({ capabilities: { textDocumentSync: lsp.TextDocumentSyncKind.Incremental } }));
documents.listen(connection);
connection.listen();

import {
  DidChangeTextDocumentNotification,
  DidChangeWatchedFilesNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  type CancellationToken,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { asFailure, messageOf } from '../core/failure';
import type { Requests, Subject } from '../protocol';
import type { Judged } from '../app/project/judge';
import { Buffers } from './buffers';
import { Context } from './context';
import { offsetOf } from './positions';
import { codeActions } from './features/code-actions';
import { codeLenses } from './features/code-lenses';
import { COMMANDS, executeCommand } from './features/commands';
import { completions } from './features/completion';
import { editRequests } from './features/edit-requests';
import { hover } from './features/hover';
import { definition, links, symbols } from './features/navigation';
import { runRequests } from './features/run-requests';
import { viewRequests } from './features/view-requests';
import type { Handlers } from './handler';
import { connectOnStdio } from './lifecycle';
import { Refresher } from './refresher';
import { refusalOf } from './views/refusal';

function capabilities(isExtension: boolean): ServerCapabilities {
  return {
    // The extension asks for features in markdown alone, and is told later to send every file, since any may be a target.
    textDocumentSync: isExtension
      ? TextDocumentSyncKind.None
      : { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeLensProvider: {},
    codeActionProvider: { codeActionKinds: ['quickfix'] },
    documentLinkProvider: {},
    definitionProvider: true,
    documentSymbolProvider: { label: 'Planstep' },
    hoverProvider: true,
    completionProvider: { triggerCharacters: ['`', '/', '='] },
    executeCommandProvider: isExtension ? undefined : { commands: Object.keys(COMMANDS) },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

async function sendEveryFile({ client }: Connection): Promise<void> {
  const everyFile = { documentSelector: [{ scheme: 'file' }] };
  await Promise.all([
    client.register(DidOpenTextDocumentNotification.type, everyFile),
    client.register(DidChangeTextDocumentNotification.type, {
      ...everyFile,
      syncKind: TextDocumentSyncKind.Incremental,
    }),
    client.register(DidSaveTextDocumentNotification.type, everyFile),
    client.register(DidCloseTextDocumentNotification.type, everyFile),
  ]);
}

/** A client may refuse any registration. The server then does without, as for one that never offered it. */
function register(context: Context, refresher: Refresher): void {
  const { connection, isExtension, client } = context;
  const { workspace } = client.announced;
  if (isExtension) sendEveryFile(connection).catch((error) => connection.console.error(messageOf(error)));
  if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] }).then(
      () => (refresher.hasWatcher = true),
      () => undefined,
    );
  }
  if (workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders((change) => {
      context.changeFolders(change);
      refresher.everything();
    });
  }
}

function serveFeatures(connection: Connection, context: Context): void {
  const forPlan =
    <Parameters extends { textDocument: { uri: string } }, Result>(
      feature: (judged: Judged, parameters: Parameters, uri: string) => Result,
    ) =>
    async (parameters: Parameters): Promise<Awaited<Result> | null> => {
      const judged = await context.judgedAtOnce(parameters.textDocument.uri);
      return judged ? await feature(judged, parameters, parameters.textDocument.uri) : null;
    };
  connection.onCodeLens(forPlan((judged, _, uri) => codeLenses(judged, uri, context.isExtension)));
  connection.onCodeAction(
    forPlan(async (judged, parameters) =>
      context.client.actions(await codeActions(judged, parameters, context.isExtension), parameters.context.only),
    ),
  );
  connection.onDocumentLinks(forPlan((judged) => context.client.links(links(judged, context))));
  connection.onDefinition(
    forPlan((judged, { position }, uri) => definition(judged, offsetOf(judged.task.plan, position), uri, context)),
  );
  connection.onDocumentSymbol(forPlan((judged, _, uri) => context.client.symbols(symbols(judged), uri)));
  connection.onCompletion(forPlan((judged, { position }) => completions(judged, position)));
  connection.onHover(forPlan((judged, { position }) => context.client.hover(hover(judged, position))));
}

function serveRequests(connection: Connection, context: Context, refresher: Refresher): void {
  const refresh = (): void => refresher.everything();
  const [edits, views] = [editRequests(context), viewRequests(context)];
  const handlers: Handlers<keyof Requests> = { ...edits, ...views, ...runRequests(context, refresh) };
  for (const [name, handler] of Object.entries(handlers)) {
    connection.onRequest(name, async (parameters: unknown, token: CancellationToken) => {
      try {
        return await handler(parameters as never, token);
      } catch (error) {
        const data = refusalOf(asFailure(error).data, (parameters as Partial<Subject> | null) ?? {});
        return new ResponseError(LSPErrorCodes.RequestFailed, data.message, data);
      } finally {
        if (!(name in views)) refresh();
      }
    });
  }
  connection.onExecuteCommand((parameters) => executeCommand(context, edits, parameters).finally(refresh));
}

/** Serves on stdio. `root` overrides every plan's root. */
export function serve(root?: string): void {
  const connection = connectOnStdio();
  const context: Context = new Context(
    connection,
    new Buffers(connection, (file, uri) => refresher.bufferChanged(file, uri)),
    root,
  );
  const refresher = new Refresher(context);

  connection.onInitialize((parameters) => {
    context.initialize(parameters);
    refresher.refreshesLenses = context.client.announced.workspace?.codeLens?.refreshSupport ?? false;
    return { capabilities: capabilities(context.isExtension), serverInfo: { name: 'planstep', version } };
  });
  connection.onInitialized(() => register(context, refresher));
  context.buffers.documents.onDidOpen(() => refresher.fileTouched());
  context.buffers.documents.onDidSave(() => refresher.fileTouched());
  connection.onDidChangeWatchedFiles(({ changes }) => refresher.filesChanged(changes));
  connection.onDidChangeConfiguration(({ settings }) => {
    // Some editors send their whole configuration, with nothing in it for planstep.
    const own = (settings as { planstep?: unknown } | null)?.planstep;
    if (own === undefined || own === null) return;
    context.configure(own);
    refresher.everything();
  });
  serveFeatures(connection, context);
  serveRequests(connection, context, refresher);
  connection.listen();
}

// The extension starts this bundle itself; the CLI loads it and calls `serve`.
if (require.main === module) serve();

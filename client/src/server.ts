import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import {
  WRITE_REQUEST,
  type BufferChange,
  type ClientNotifications,
  type InitializationOptions,
  type Requests,
  type ServerNotifications,
} from '../../server/src/protocol';
import type { Memory } from './memory';
import { writeBuffers } from './write-buffers';

type Events = { [Name in keyof ServerNotifications]: vscode.EventEmitter<ServerNotifications[Name]> };

/** Tells a click on a lens from a script's call of the same command. */
function clickable(lens: vscode.CodeLens): vscode.CodeLens {
  if (lens.command) lens.command.arguments = [{ ...(lens.command.arguments?.[0] as object), isClick: true }];
  return lens;
}

/** The language server. It starts at the first request, so a workspace with no plan never pays for it. */
export class Server implements vscode.Disposable {
  private client?: LanguageClient;
  /** Starts and restarts, one after another. */
  private starting: Promise<unknown> = Promise.resolve();
  private isDisposed = false;
  private readonly events: Events = {
    'planstep/changed': new vscode.EventEmitter(),
    'planstep/terminal': new vscode.EventEmitter(),
    'planstep/printed': new vscode.EventEmitter(),
    'planstep/running': new vscode.EventEmitter(),
  };
  private readonly subscriptions = [
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.reportClean(document)),
    vscode.workspace.onDidOpenTextDocument((document) => this.reportClean(document)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.isStarted && this.restart()),
  ];

  constructor(
    private readonly module: string,
    private readonly memory: Memory,
  ) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  get processId(): number | undefined {
    return this.client?.serverProcess?.pid;
  }

  on<Name extends keyof ServerNotifications>(
    name: Name,
    listener: (parameters: ServerNotifications[Name]) => void,
  ): vscode.Disposable {
    return this.events[name].event(listener);
  }

  async request<Name extends keyof Requests>(
    name: Name,
    parameters: Requests[Name][0],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Name][1]> {
    // The client restarts a server that dies, but gives up after several deaths. A new request is a new reason to try.
    const client = await this.inTurn((client) => client.start());
    return token ? client.sendRequest(name, parameters, token) : client.sendRequest(name, parameters);
  }

  /** A server that is still starting was told of the workspace as it was before, so it is restarted too. */
  async restart(): Promise<void> {
    await this.inTurn(async (client) => {
      await client.start();
      await client.restart();
    });
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    for (const subscription of this.subscriptions) subscription.dispose();
    if (this.client?.isRunning()) await this.client.dispose();
  }

  private inTurn(work: (client: LanguageClient) => Promise<void>): Promise<LanguageClient> {
    if (this.isDisposed) return Promise.reject(new Error('the window is closing.'));
    const client = (this.client ??= this.createClient());
    const done = this.starting.then(() => work(client));
    this.starting = done.catch(() => undefined);
    return done.then(() => client);
  }

  private createClient(): LanguageClient {
    const initializationOptions = (): InitializationOptions => ({
      extension: true,
      trusted: vscode.workspace.isTrusted,
      hidden: this.memory.get('hidden'),
      settings: JSON.parse(JSON.stringify(vscode.workspace.getConfiguration().get('planstep'))) as Record<
        string,
        unknown
      >,
    });
    const client = new LanguageClient(
      'planstep',
      'Planstep',
      { module: this.module, transport: TransportKind.stdio },
      {
        documentSelector: [{ scheme: 'file', language: 'markdown' }],
        synchronize: { configurationSection: 'planstep' },
        initializationOptions,
        middleware: {
          provideCodeLenses: async (document, token, next) => (await next(document, token))?.map(clickable),
        },
      },
    );
    for (const [name, event] of Object.entries(this.events))
      client.onNotification(name, (parameters: unknown) => event.fire(parameters as never));
    client.onRequest(WRITE_REQUEST, ({ changes }: { changes: BufferChange[] }) => writeBuffers(changes));
    client.onDidChangeState(({ newState }) => newState === State.Running && this.events['planstep/changed'].fire(null));
    return client;
  }

  /** An undo or a reload makes a document clean with no save, which the protocol has no word for. */
  private reportClean(document: vscode.TextDocument): void {
    // The change itself must reach the server first.
    setTimeout(() => {
      if (document.isDirty || document.uri.scheme !== 'file' || !this.client?.isRunning()) return;
      const clean: ClientNotifications['planstep/clean'] = { uri: document.uri.toString(), version: document.version };
      this.client.sendNotification('planstep/clean', clean).catch(() => undefined);
    });
  }
}

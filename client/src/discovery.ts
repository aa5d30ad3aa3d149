import picomatch from 'picomatch/posix';
import * as vscode from 'vscode';
import type { Server } from './server';

const MARKDOWN = '**/*.{md,markdown}';
const SETTINGS_FILE = '**/planstep.json';
const SKIPPED = '**/{node_modules,.git,.worktrees,vendor,target,dist,.venv}/**';
const SIGN_OF_A_PLAN = /^[ \t>]*(?:(?:[-*+]|\d+[.)])\s+\[.\]|(?:\*\*|#+\s)step\s\d|(?:```|~~~).*\bpath=)/im;
const SETTLE_MS = 300;
const matchesSkipped = picomatch(SKIPPED, { dot: true });
const isSkipped = (uri: vscode.Uri): boolean => matchesSkipped(vscode.workspace.asRelativePath(uri, false));
const isFolder = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    ({ type }) => type === vscode.FileType.Directory,
    () => false,
  );

const openMarkdown = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ languageId, uri }) => languageId === 'markdown' && uri.scheme === 'file');

/** The workspace's plans. The server says which files they are, and is not started until one might be. */
export class Discovery implements vscode.Disposable {
  /** Until then, finding none means nothing. */
  isScanned = false;
  private uris = new Set<string>();
  private looking = Promise.resolve();
  private scanTimer?: NodeJS.Timeout;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {
    const markdown = vscode.workspace.createFileSystemWatcher(MARKDOWN);
    const settings = vscode.workspace.createFileSystemWatcher(SETTINGS_FILE);
    const anything = vscode.workspace.createFileSystemWatcher('**', false, true, false);
    const scan = (): Promise<void> => this.scan();
    const look = (uri: vscode.Uri): unknown => isSkipped(uri) || this.inTurn(() => this.lookAt([uri]));
    const lookAtDocument = (document: vscode.TextDocument): unknown =>
      openMarkdown().includes(document) && this.inTurn(() => this.lookAt([document.uri]));
    this.subscriptions = [
      markdown,
      settings,
      anything,
      ...[markdown.onDidCreate, markdown.onDidChange, markdown.onDidDelete].map((event) => event(look)),
      ...[settings.onDidCreate, settings.onDidChange, settings.onDidDelete].map((event) => event(scan)),
      vscode.workspace.onDidOpenTextDocument(lookAtDocument),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => this.uris.has(document.uri.toString()) || lookAtDocument(document),
      ),
      // A folder that comes, moves or goes may report nothing of its files.
      anything.onDidCreate(async (uri) => !isSkipped(uri) && (await isFolder(uri)) && this.scanSoon()),
      anything.onDidDelete((uri) => this.all.some((plan) => plan.startsWith(`${uri.toString()}/`)) && this.scanSoon()),
      vscode.workspace.onDidChangeWorkspaceFolders(scan),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('planstep.plans') && scan()),
    ];
  }

  get all(): string[] {
    return [...this.uris];
  }

  scan(): Promise<void> {
    return this.inTurn(async () => {
      try {
        const files = await vscode.workspace.findFiles(MARKDOWN, SKIPPED);
        const hasSettings = (await vscode.workspace.findFiles(SETTINGS_FILE, SKIPPED, 1)).length > 0;
        this.uris = new Set(await this.plansAmong([...openMarkdown().map(({ uri }) => uri), ...files], hasSettings));
      } finally {
        this.isScanned = true;
        this.changed.fire();
      }
    });
  }

  dispose(): void {
    clearTimeout(this.scanTimer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** A checkout or a build makes many folders at once. */
  private scanSoon(): void {
    clearTimeout(this.scanTimer);
    this.scanTimer = setTimeout(() => void this.scan(), SETTLE_MS);
  }

  /** A look that fails, as when the server is being restarted, leaves the list as it was. */
  private inTurn(look: () => Promise<void>): Promise<void> {
    return (this.looking = this.looking.then(look).catch(() => undefined));
  }

  private async lookAt(files: vscode.Uri[]): Promise<void> {
    const wasStarted = this.server.isStarted;
    const plans = await this.plansAmong(files);
    // Only the server knows every kind of plan, so those that the first scan passed over are looked at again.
    if (!wasStarted && this.server.isStarted) void this.scan();
    for (const uri of files.map(String)) {
      if (plans.includes(uri) === this.uris.has(uri)) continue;
      if (!this.uris.delete(uri)) this.uris.add(uri);
      this.changed.fire();
    }
  }

  private async plansAmong(files: vscode.Uri[], hasSettings = false): Promise<string[]> {
    if (files.length === 0 || !(this.server.isStarted || hasSettings || (await mayHoldPlan(files)))) return [];
    return this.server.request('planstep/findPlans', { files: [...new Set(files.map(String))] });
  }
}

async function mayHoldPlan(files: vscode.Uri[]): Promise<boolean> {
  const globs = vscode.workspace.getConfiguration('planstep').get<string[]>('plans') ?? [];
  const matches = picomatch(
    globs.filter((glob) => /^[^!]/.test(glob)),
    { dot: true, nocase: true },
  );
  if (files.some((uri) => matches(uri.path) || matches(vscode.workspace.asRelativePath(uri, false)))) return true;
  for (const uri of files) if (SIGN_OF_A_PLAN.test(await textOf(uri))) return true;
  return false;
}

async function textOf(uri: vscode.Uri): Promise<string> {
  const open = openMarkdown().find((document) => document.uri.toString() === uri.toString());
  return (
    open?.getText() ??
    vscode.workspace.fs.readFile(uri).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => '',
    )
  );
}

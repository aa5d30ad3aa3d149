import picomatch from 'picomatch/posix';
import * as vscode from 'vscode';
import { DEFAULT_PLAN_GLOBS, looksLikePlan } from '../../server/src/protocol';

const MARKDOWN = '**/*.{md,markdown}';
const SKIPPED = '**/{node_modules,.git,.worktrees,vendor,target,dist,.venv}/**';
const READ_AT_ONCE = 16;
const isSkipped = picomatch(SKIPPED, { dot: true });

function decode(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}

const read = (uri: vscode.Uri): Thenable<string> => vscode.workspace.fs.readFile(uri).then(decode, () => '');

/** The markdown files that may be plans, found by a quick look. The server has the last word, and starts only for these. */
export class Candidates implements vscode.Disposable {
  /** Until then, finding none means nothing. */
  isScanned = false;
  private readonly uris = new Set<string>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly matchers = new Map<string, Promise<(path: string) => boolean>>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor() {
    const markdown = vscode.workspace.createFileSystemWatcher(MARKDOWN);
    const settings = vscode.workspace.createFileSystemWatcher('**/planstep.json');
    const look = (uri: vscode.Uri): unknown => isSkipped(vscode.workspace.asRelativePath(uri, false)) || this.look(uri);
    const scan = (): Promise<void> => this.scan();
    this.subscriptions = [
      markdown,
      settings,
      markdown.onDidCreate(look),
      markdown.onDidChange(look),
      markdown.onDidDelete(look),
      settings.onDidCreate(scan),
      settings.onDidChange(scan),
      settings.onDidDelete(scan),
      vscode.workspace.onDidOpenTextDocument((document) => this.lookAtDocument(document)),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => this.uris.has(document.uri.toString()) || this.lookAtDocument(document),
      ),
      vscode.workspace.onDidRenameFiles(scan),
      vscode.workspace.onDidChangeWorkspaceFolders(scan),
      vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('planstep.plans') && scan()),
    ];
  }

  get all(): string[] {
    return [...this.uris];
  }

  has(uri: vscode.Uri): boolean {
    return this.uris.has(uri.toString());
  }

  async scan(): Promise<void> {
    this.matchers.clear();
    // A folder that was renamed or left the workspace reports nothing of its files.
    const unseen = new Set(this.uris);
    await Promise.all(vscode.workspace.textDocuments.map((document) => this.lookAtDocument(document)));
    const files = await vscode.workspace.findFiles(MARKDOWN, SKIPPED);
    for (const uri of [...files, ...vscode.workspace.textDocuments.map((document) => document.uri)])
      unseen.delete(uri.toString());
    for (const uri of unseen) this.uris.delete(uri);
    for (let at = 0; at < files.length; at += READ_AT_ONCE)
      await Promise.all(files.slice(at, at + READ_AT_ONCE).map((uri) => this.look(uri)));
    this.isScanned = true;
    this.changed.fire();
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async lookAtDocument(document: vscode.TextDocument): Promise<void> {
    if (document.languageId === 'markdown' && document.uri.scheme === 'file')
      await this.look(document.uri, document.getText());
  }

  private async look(uri: vscode.Uri, text?: string): Promise<void> {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    // The root may lie above the folder, so the folder's own name is part of the path that globs see.
    const paths = [
      vscode.workspace.asRelativePath(uri, false),
      uri.path.slice(folder?.uri.path.lastIndexOf('/') ?? 0).slice(1),
    ];
    const mayBePlan = looksLikePlan(uri.path, text ?? (await read(uri)), paths.some(await this.matcherFor(folder)));
    const key = uri.toString();
    if (mayBePlan === this.uris.has(key)) return;
    if (mayBePlan) this.uris.add(key);
    else this.uris.delete(key);
    this.changed.fire();
  }

  private matcherFor(folder?: vscode.WorkspaceFolder): Promise<(path: string) => boolean> {
    const key = folder?.uri.toString() ?? '';
    if (!this.matchers.has(key))
      this.matchers.set(
        key,
        globsFor(folder).then((globs) => (path: string) => picomatch.isMatch(path, globs, { dot: true, nocase: true })),
      );
    return this.matchers.get(key)!;
  }
}

async function globsFor(folder?: vscode.WorkspaceFolder): Promise<string[]> {
  let globs: unknown = vscode.workspace.getConfiguration('planstep').get('plans');
  try {
    if (folder)
      globs =
        (JSON.parse(await read(vscode.Uri.joinPath(folder.uri, 'planstep.json'))) as { plans?: unknown }).plans ??
        globs;
  } catch {
    // The server reports a file that is not valid.
  }
  return Array.isArray(globs)
    ? globs.filter((glob): glob is string => typeof glob === 'string' && /^[^!]/.test(glob))
    : DEFAULT_PLAN_GLOBS;
}

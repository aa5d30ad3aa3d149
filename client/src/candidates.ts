import { join, relative, sep } from 'node:path';
import picomatch from 'picomatch/posix';
import * as vscode from 'vscode';
import { DEFAULT_PLAN_GLOBS, looksLikePlan } from '../../server/src/protocol';
import { rootOf } from './work-tree';

const MARKDOWN = '**/*.{md,markdown}';
const SETTINGS_FILE = 'planstep.json';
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
  private readonly watched = new Set<string>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor() {
    const markdown = vscode.workspace.createFileSystemWatcher(MARKDOWN);
    const look = (uri: vscode.Uri): unknown => isSkipped(vscode.workspace.asRelativePath(uri, false)) || this.look(uri);
    const scan = (): Promise<void> => this.scan();
    this.subscriptions = [
      markdown,
      markdown.onDidCreate(look),
      markdown.onDidChange(look),
      markdown.onDidDelete(look),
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
    const root = rootOf(uri.fsPath, vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath);
    const matches = (await this.matcherFor(root))(relative(root, uri.fsPath).replaceAll(sep, '/'));
    const mayBePlan = looksLikePlan(uri.path, text ?? (await read(uri)), matches);
    const key = uri.toString();
    if (mayBePlan === this.uris.has(key)) return;
    if (mayBePlan) this.uris.add(key);
    else this.uris.delete(key);
    this.changed.fire();
  }

  private matcherFor(root: string): Promise<(path: string) => boolean> {
    if (!this.matchers.has(root)) {
      this.watchSettings(root);
      this.matchers.set(
        root,
        globsFor(root).then((globs) => (path: string) => picomatch.isMatch(path, globs, { dot: true, nocase: true })),
      );
    }
    return this.matchers.get(root)!;
  }

  /** The root may lie above the workspace, where a plain glob watches nothing. */
  private watchSettings(root: string): void {
    if (this.watched.has(root)) return;
    this.watched.add(root);
    const settings = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.file(root), SETTINGS_FILE),
    );
    const scan = (): Promise<void> => this.scan();
    this.subscriptions.push(
      settings,
      settings.onDidCreate(scan),
      settings.onDidChange(scan),
      settings.onDidDelete(scan),
    );
  }
}

async function globsFor(root: string): Promise<string[]> {
  let globs: unknown = vscode.workspace.getConfiguration('planstep').get('plans');
  try {
    const settings = JSON.parse(await read(vscode.Uri.file(join(root, SETTINGS_FILE)))) as { plans?: unknown };
    globs = settings.plans ?? globs;
  } catch {
    // The server reports a file that is not valid.
  }
  return Array.isArray(globs)
    ? globs.filter((glob): glob is string => typeof glob === 'string' && /^[^!]/.test(glob))
    : DEFAULT_PLAN_GLOBS;
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { openAt } from './columns';
import { locationsIn, type Location } from './locations';

type Link = vscode.TerminalLink & Location;

const CONTROL_C = '\x03';

/** Shows the commands that the server runs. VS Code's own shells cannot be trusted for an exit status. */
export class RunTerminal implements vscode.TerminalLinkProvider<Link>, vscode.Disposable {
  /** Paths in the output are relative to this. */
  root = '';
  private terminal?: vscode.Terminal;
  /** Text is dropped until the terminal has opened, so it waits here. */
  private waiting?: string[];
  private readonly written = new vscode.EventEmitter<string>();
  private readonly links = vscode.window.registerTerminalLinkProvider(this);

  constructor(private readonly onInterrupt: () => void) {}

  write(text: string): void {
    if (!this.terminal) return;
    const lines = text.replace(/\r?\n/g, '\r\n');
    if (this.waiting) this.waiting.push(lines);
    else this.written.fire(lines);
  }

  show(): void {
    (this.terminal ??= this.create()).show(true);
  }

  provideTerminalLinks({ line, terminal }: vscode.TerminalLinkContext): Link[] {
    if (terminal !== this.terminal) return [];
    return locationsIn(line)
      .filter(({ location }) => existsSync(path.resolve(this.root, location.path)))
      .map(({ start, end, location }) => ({
        startIndex: start,
        length: end - start,
        tooltip: 'Open in editor',
        ...location,
      }));
  }

  async handleTerminalLink(link: Link): Promise<void> {
    await openAt(vscode.Uri.file(path.resolve(this.root, link.path)), link.line, { column: link.column });
  }

  dispose(): void {
    this.links.dispose();
    this.terminal?.dispose();
  }

  private create(): vscode.Terminal {
    this.waiting = [];
    const pty: vscode.Pseudoterminal = {
      onDidWrite: this.written.event,
      open: () => {
        this.written.fire(this.waiting?.join('') ?? '');
        this.waiting = undefined;
      },
      close: () => {
        this.terminal = undefined;
        this.onInterrupt();
      },
      handleInput: (data) => data === CONTROL_C && this.onInterrupt(),
    };
    return vscode.window.createTerminal({
      name: 'Planstep',
      pty,
      iconPath: new vscode.ThemeIcon('checklist'),
      isTransient: true,
    });
  }
}

/** Types a command into a new shell. One line waits there for the user's Enter; several run at once. */
export function typeInTerminal(name: string, script: string, cwd: string | undefined): void {
  const terminal = vscode.window.createTerminal({ name, cwd });
  terminal.show();
  terminal.sendText(script, script.includes('\n'));
}

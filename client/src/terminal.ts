import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { openAt } from './documents';

interface Link extends vscode.TerminalLink {
  file: string;
  line: number;
  column: number;
}

const LOCATION =
  /(?:file:\/\/)?((?:[A-Za-z]:)?[\w@./\\-]{1,300}\.\w+)(?::(\d+)(?::(\d+))?|\((\d+),(\d+)\)|", line (\d+))/g;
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
    return [...line.matchAll(LOCATION)].flatMap((match) => {
      const file = path.resolve(this.root, match[1]!);
      const place = { line: Number(match[2] ?? match[4] ?? match[6]), column: Number(match[3] ?? match[5] ?? 1) };
      return existsSync(file)
        ? [{ startIndex: match.index, length: match[0].length, tooltip: 'Open in editor', file, ...place }]
        : [];
    });
  }

  handleTerminalLink({ file, line, column }: Link): Promise<void> {
    return openAt(vscode.Uri.file(file), line, { column });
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

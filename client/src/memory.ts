import type * as vscode from 'vscode';

interface Remembered {
  /** Files that the user has said are not plans. */
  hidden: string[];
  /** The gate that the user chose where none is set, by workspace folder. */
  gates: Record<string, string>;
  /** The folder whose gate was last run with no plan. */
  gateFolder: string;
  active: string;
}

/** What outlasts a reload. It is kept by VS Code, since a file in the workspace would leave the tree unclean. */
export class Memory {
  constructor(private readonly state: vscode.Memento) {}

  get<Key extends keyof Remembered>(key: Key): Remembered[Key] | undefined {
    return this.state.get(key);
  }

  set<Key extends keyof Remembered>(key: Key, value: Remembered[Key] | undefined): Thenable<void> {
    return this.state.update(key, value);
  }
}

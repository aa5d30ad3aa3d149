import * as vscode from 'vscode';
import type { Plans } from './plans';

/** The part of VS Code 1.101's API that is used here. Older versions lack it. */
interface McpApi {
  lm: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<void>; provideMcpServerDefinitions(): unknown[] },
    ): vscode.Disposable;
  };
  McpStdioServerDefinition: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
  ) => unknown;
}

/** Offers planstep's MCP server to VS Code's agent: one for each trusted root that holds a plan. */
export class McpServers implements vscode.Disposable {
  private readonly api = vscode as unknown as McpApi;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeMcpServerDefinitions = this.changed.event;
  private roots: string[] = [];
  private readonly subscriptions: (vscode.Disposable | undefined)[];

  constructor(
    private readonly module: string,
    plans: Plans,
  ) {
    const follow = (): void => {
      const roots = vscode.workspace.isTrusted ? [...new Set(plans.summaries.map(({ root }) => root))] : [];
      if (roots.join() === this.roots.join()) return;
      this.roots = roots;
      this.changed.fire();
    };
    this.subscriptions = [
      plans.onDidChange(follow),
      vscode.workspace.onDidGrantWorkspaceTrust(follow),
      this.api.lm.registerMcpServerDefinitionProvider?.('planstep', this),
    ];
  }

  provideMcpServerDefinitions(): unknown[] {
    return this.roots.map((root) => {
      const label = this.roots.length > 1 ? `Planstep (${root})` : 'Planstep';
      // The editor's own program serves as Node, which the user need not have.
      return new this.api.McpStdioServerDefinition(label, process.execPath, [this.module, root], {
        ELECTRON_RUN_AS_NODE: '1',
      });
    });
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription?.dispose();
  }
}

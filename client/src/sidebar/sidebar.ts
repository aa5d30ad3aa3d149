import * as vscode from 'vscode';
import type { Plans } from '../plans';
import { itemOf } from './items';
import { leadsToNext, partNodes, planNode, stepNodes, topNodes, type Node } from './nodes';

const REVEAL_TRIES = 3;

/** The checklist of the workspace's plans. It follows the active one. */
export class Sidebar implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = vscode.window.createTreeView('planstep.plans', {
    treeDataProvider: this,
    manageCheckboxStateManually: true,
    showCollapseAll: true,
  });
  /** The key of the row that was last opened for the user, who may then close it. */
  private followed?: string;
  private following = Promise.resolve();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly plans: Plans) {
    this.subscriptions = [
      this.tree,
      plans.onDidChange(() => this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      this.tree.onDidChangeVisibility(() => this.follow()),
      this.tree.onDidChangeCheckboxState(async ({ items }) => {
        for (const [node, state] of items) {
          await vscode.commands.executeCommand(
            state === vscode.TreeItemCheckboxState.Checked ? 'planstep.tickStep' : 'planstep.resetStep',
            node,
          );
        }
        this.refresh();
      }),
    ];
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return itemOf(node, this.plans);
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    switch (node?.kind) {
      case undefined:
        return topNodes(this.plans.summaries);
      case 'folder':
        return node.plans.map((plan) => planNode(plan, node));
      case 'plan': {
        const view = await this.plans.view(node.plan.uri);
        const loose: Node[] = view?.looseEdits.length
          ? [{ kind: 'edits', key: `${node.key} edits`, parent: node, subject: node.subject, view }]
          : [];
        return view ? [...loose, ...stepNodes(node, view, view.steps, 0)] : [];
      }
      case 'group':
        return stepNodes(node, node.view, node.steps, node.depth + 1);
      case 'edits':
        return partNodes(node, node.view.looseEdits);
      case 'step':
        return partNodes(node, node.step.parts);
      case 'part':
        return [];
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private refresh(): void {
    const stale = this.plans.summaries.find(({ uri }) => uri === this.plans.active)?.stale ?? 0;
    this.tree.badge =
      stale > 0 ? { value: stale, tooltip: `${stale} stale ${stale === 1 ? 'edit' : 'edits'}` } : undefined;
    const isRestricted = !vscode.workspace.isTrusted && this.plans.summaries.length > 0;
    this.tree.message = isRestricted
      ? 'Restricted Mode: plans are checked, but nothing runs or is applied.'
      : undefined;
    this.changed.fire(undefined);
    this.follow();
  }

  private follow(): void {
    this.following = this.following.then(async () => {
      // A redraw of the tree makes a reveal fail.
      for (let tries = 0; tries < REVEAL_TRIES; tries++) {
        try {
          return await this.revealNext();
        } catch {
          continue;
        }
      }
    });
  }

  private async revealNext(): Promise<void> {
    // Revealing would otherwise open the sidebar over whatever the user has there.
    if (!this.tree.visible || this.plans.running) return;
    const next = await this.nextIn(undefined);
    if (!next || next.key === this.followed) return;
    await this.tree.reveal(next, { expand: true, select: false });
    this.followed = next.key;
  }

  /** The active plan's next step, else the plan itself. */
  private async nextIn(parent: Node | undefined): Promise<Node | undefined> {
    const child = (await this.getChildren(parent)).find((node) => leadsToNext(node, this.plans.active));
    return child ? this.nextIn(child) : parent;
  }
}

import * as vscode from 'vscode';
import { setContext, type Plans } from '../plans';
import { itemOf } from './items';
import { byFolder, leadsToNext, matches, planNode, stepNodes, topNodes, type Node } from './nodes';

/** Longer than the 200 ms for which VS Code holds back a redraw. */
const DRAWN_AFTER_MS = 300;

/** The checklist of the workspace's plans. It follows the current one. */
export class Sidebar implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = vscode.window.createTreeView('planstep.plans', {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  /** The key of the row that was last opened for the user, who may then close it. */
  private followed?: string;
  private filter = '';
  private followTimer?: NodeJS.Timeout;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly plans: Plans) {
    this.subscriptions = [
      this.tree,
      plans.onDidChange(() => this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      this.tree.onDidChangeVisibility(() => this.follow()),
    ];
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return itemOf(node, this.plans, this.filter !== '');
  }

  getParent(node: Node): Node | undefined {
    return node.parent;
  }

  getChildren(node?: Node): Promise<Node[]> {
    this.follow();
    return this.childrenOf(node);
  }

  private async childrenOf(node?: Node): Promise<Node[]> {
    switch (node?.kind) {
      case undefined:
        return topNodes(
          this.plans.inProgress,
          this.plans.summaries.filter((plan) => matches(plan, this.filter)),
        );
      case 'finished':
        return byFolder(node.plans, node);
      case 'folder':
        return node.plans.map((plan) => planNode(plan, node));
      case 'plan': {
        const view = await this.plans.view(node.plan.uri);
        return view ? stepNodes(node, view, view.steps, 0) : [];
      }
      case 'group':
        return stepNodes(node, node.view, node.steps, node.depth + 1);
      case 'step':
        return [];
    }
  }

  /** The list follows the words as they are typed. Escape puts back the filter that there was. */
  async askForFilter(): Promise<void> {
    const before = this.filter;
    const typed = await vscode.window.showInputBox({
      title: 'Filter Plans',
      value: before,
      placeHolder: 'Words of a title, path or state',
      validateInput: (value) => void this.setFilter(value),
    });
    this.setFilter(typed ?? before);
  }

  setFilter(filter: string): void {
    this.filter = filter.trim();
    setContext('planstep.filtered', this.filter !== '');
    this.refresh();
  }

  dispose(): void {
    clearTimeout(this.followTimer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private refresh(): void {
    const { current, summaries } = this.plans;
    const left = current?.inProgressSince ? current.total - current.done : 0;
    const shown = summaries.filter((plan) => matches(plan, this.filter)).length;
    const messages = [
      !vscode.workspace.isTrusted &&
        summaries.length > 0 &&
        'Restricted Mode: plans are checked, but nothing runs or is applied.',
      this.filter !== '' && `${shown} of ${summaries.length} plans match “${this.filter}”.`,
    ];
    this.tree.badge = { value: left, tooltip: `${left} ${left === 1 ? 'step' : 'steps'} left in ${current?.title}` };
    this.tree.message = messages.filter(Boolean).join(' ') || undefined;
    this.changed.fire(undefined);
    this.follow();
  }

  /** Waits for the tree to be drawn. A reveal in the middle of that fails, or leaves an open row with no children. */
  private follow(): void {
    clearTimeout(this.followTimer);
    this.followTimer = setTimeout(() => void this.revealNext().catch(() => undefined), DRAWN_AFTER_MS);
  }

  private async revealNext(): Promise<void> {
    // Revealing would otherwise open the sidebar over whatever the user has there.
    if (!this.tree.visible || this.plans.running) return;
    const next = await this.nextIn(undefined);
    if (!next || next.key === this.followed) return;
    await this.tree.reveal(next, { expand: true, select: false });
    this.followed = next.key;
  }

  /** The current plan's next step, else the plan itself. */
  private async nextIn(parent: Node | undefined): Promise<Node | undefined> {
    const child = (await this.childrenOf(parent)).find((node) => leadsToNext(node, this.plans.current?.uri));
    return child ? this.nextIn(child) : parent;
  }
}

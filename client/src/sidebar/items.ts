import * as vscode from 'vscode';
import type { StepStatus } from '../../../server/src/protocol';
import { folderName, folderOf, planName, STATE_ICONS, STATE_WORDS } from '../names';
import type { Plans } from '../plans';
import { leadsToNext, type Node } from './nodes';

const icon = (id: string, colour?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(colour) : undefined);

const FEW_PLANS = 12;
const RUNNING = icon('loading~spin');
const STEP_ICONS: Record<StepStatus, vscode.ThemeIcon> = {
  todo: icon('circle-large-outline', 'descriptionForeground'),
  manual: icon('circle-large-outline', 'descriptionForeground'),
  optional: icon('circle-slash', 'descriptionForeground'),
  paused: icon('debug-pause', 'list.warningForeground'),
  passed: icon('pass-filled', 'testing.iconPassed'),
  ticked: icon('pass', 'testing.iconPassed'),
  failed: icon('error', 'testing.iconFailed'),
  stale: icon('history', 'list.warningForeground'),
};

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

type Look = vscode.TreeItem & { label: string; spoken?: string };

/** A narrow view cuts a row from its end, so the icon and the count come before the name. */
const counted = (done: number, total: number, name: string): string =>
  total > 0 ? `${done}/${total}\u2002${name}` : name;

function lookOf(node: Node, { current, running, summaries }: Plans, isFiltered: boolean): Look {
  const collapsibleState = leadsToNext(node, current?.uri) ? Expanded : Collapsed;
  switch (node.kind) {
    case 'finished':
      return {
        label: `${node.plans.length} finished`,
        iconPath: icon('archive'),
        collapsibleState: isFiltered ? Expanded : Collapsed,
      };
    case 'folder':
      return {
        label: node.label,
        description: String(node.plans.length),
        iconPath: icon('folder'),
        contextValue: 'folder',
        collapsibleState: isFiltered || summaries.length <= FEW_PLANS ? Expanded : collapsibleState,
      };
    case 'plan': {
      const { plan } = node;
      const { state, done, total, title, path, detail, uri, isFinished } = plan;
      const place = node.parent?.kind !== 'folder' && vscode.workspace.workspaceFolders?.length !== 1;
      return {
        label: isFinished ? planName(plan) : counted(done, total, planName(plan)),
        description: [state !== 'next' && STATE_WORDS[state], place && folderName(folderOf(plan))]
          .filter(Boolean)
          .join(' · '),
        spoken: [planName(plan), STATE_WORDS[state], total > 0 && `${done} of ${total} steps`]
          .filter(Boolean)
          .join(', '),
        iconPath: running?.uri === uri ? RUNNING : icon(...STATE_ICONS[state]),
        tooltip: `${title}\n${path}\n\n${detail}`.trim(),
        contextValue: running?.uri === uri ? 'plan:running' : 'plan',
        collapsibleState: total > 0 ? collapsibleState : None,
      };
    }
    case 'group': {
      const required = node.steps.filter(({ isRequired }) => isRequired);
      const done = required.filter(({ isDone }) => isDone).length;
      return {
        label: counted(done, required.length, node.label),
        spoken: `${node.label}, ${done} of ${required.length} steps`,
        tooltip: node.label,
        collapsibleState,
      };
    }
    case 'step': {
      const { number, title, status, label, level, reason, isDone, actions } = node.step;
      const isRunning = running?.uri === node.view.uri && running.step === number;
      const words = isRunning ? 'running' : label;
      return {
        label: '\u2003'.repeat(Math.min(level, 4)) + title,
        // The icon says that it is done, and the row is short of room.
        description: isDone && !isRunning ? undefined : words,
        spoken: [title, words].filter(Boolean).join(', '),
        iconPath: isRunning ? RUNNING : STEP_ICONS[status],
        tooltip: [title, reason ?? label].filter(Boolean).join('\n'),
        contextValue: ['step', isRunning ? 'running' : status, ...actions.map(({ name }) => name), ''].join(':'),
        collapsibleState: None,
      };
    }
  }
}

export function itemOf(node: Node, plans: Plans, isFiltered: boolean): vscode.TreeItem {
  const { spoken, ...look } = lookOf(node, plans, isFiltered);
  const opens = node.kind === 'plan' || node.kind === 'step';
  return {
    ...look,
    // A filter opens the rows that hold its matches, whatever the user had closed.
    id: isFiltered ? `filtered ${node.key}` : node.key,
    accessibilityInformation: { label: spoken ?? [look.label.trim(), look.description].filter(Boolean).join(', ') },
    command: opens
      ? { command: 'planstep.openTask', title: 'Open Task', arguments: [{ ...node.subject, preserveFocus: true }] }
      : undefined,
  };
}

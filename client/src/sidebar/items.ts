import * as vscode from 'vscode';
import {
  isSettled,
  shorten,
  visible,
  type EditState,
  type StepPart,
  type StepState,
  type TaskState,
} from '../../../server/src/protocol';
import type { Plans } from '../plans';
import { leadsToNext, type Node } from './nodes';

const icon = (id: string, colour?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(colour) : undefined);

const GOOD = 'testing.iconPassed';
const BAD = 'testing.iconFailed';
const WARY = 'list.warningForeground';
const TASK_ICONS: Record<TaskState, vscode.ThemeIcon> = {
  done: icon('pass-filled', GOOD),
  next: icon('arrow-circle-right', 'textLink.foreground'),
  waiting: icon('circle-large-outline'),
  stale: icon('warning', WARY),
};
const STEP_ICONS: Record<StepState, vscode.ThemeIcon> = {
  todo: icon('circle-small'),
  passed: icon('verified-filled', GOOD),
  failed: icon('error', BAD),
  review: icon('eye', WARY),
  ticked: icon('person'),
};
const STEP_WORDS: Record<StepState, string> = {
  todo: '',
  passed: 'passed',
  failed: 'failed',
  review: 'needs a person',
  ticked: 'ticked by hand',
};
const EDIT_ICONS: Record<EditState, vscode.ThemeIcon> = {
  ready: icon('diff-modified'),
  applied: icon('check', GOOD),
  waiting: icon('clock'),
  missing: icon('error', BAD),
  ambiguous: icon('error', BAD),
  'no-file': icon('error', BAD),
  malformed: icon('error', BAD),
  'no-target': icon('question'),
  unchecked: icon('question'),
  manual: icon('edit'),
};
const RESULT_ICONS = { held: icon('check', GOOD), differs: icon('close', BAD), unknown: icon('question', WARY) };
const RESULT_WORDS = { held: 'Held', differs: 'Differs', unknown: 'Could not be judged' };

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

type Look = Pick<vscode.TreeItem, 'iconPath' | 'tooltip' | 'contextValue' | 'collapsibleState' | 'checkboxState'> & {
  label: string;
  description?: string;
  /** For a screen reader: what only the icon says. */
  spoken?: string;
};

function partLook(part: StepPart): Look {
  switch (part.kind) {
    case 'edit':
      return {
        label: part.id,
        spoken: 'Edit',
        description: [part.state, part.path?.split('/').at(-1)].filter(Boolean).join(' · '),
        iconPath: EDIT_ICONS[part.state],
        tooltip: part.detail,
        contextValue: `edit:${part.state}`,
      };
    case 'command': {
      const [first = '', ...rest] = part.text.split('\n');
      return {
        label: first,
        spoken: 'Command',
        description: rest.length > 0 ? `+${rest.length} more` : undefined,
        iconPath: icon('terminal'),
        tooltip: part.text,
        contextValue: 'command',
      };
    }
    case 'expectation': {
      const tooltip = `Expected: ${part.text}${part.actual === undefined ? '' : `\nActual: ${part.actual}`}`;
      return {
        label: part.text,
        description: part.actual ?? 'expected',
        spoken: part.result && RESULT_WORDS[part.result],
        iconPath: part.result ? RESULT_ICONS[part.result] : icon('target'),
        tooltip,
      };
    }
    case 'note':
      return { label: part.text, iconPath: icon('info'), tooltip: part.text };
  }
}

function lookOf(node: Node, { active, running }: Plans): Look {
  const openIf = (open: boolean): vscode.TreeItemCollapsibleState => (open ? Expanded : Collapsed);
  const collapsibleState = openIf(leadsToNext(node, active));
  switch (node.kind) {
    case 'folder': {
      const done = node.plans.filter(({ state }) => state === 'done').length;
      return {
        label: node.label,
        description: `${done}/${node.plans.length} done`,
        iconPath: icon('folder'),
        contextValue: 'folder',
        collapsibleState,
      };
    }
    case 'plan': {
      const { path, state, done, total, title, detail, uri } = node.plan;
      const description = state === 'done' || total === 0 ? state : `${state} · ${done}/${total}`;
      const contextValue = running?.uri === uri ? 'plan:running' : 'plan';
      return {
        label: path.split('/').at(-1)!.replace(/\.md$/i, ''),
        description,
        iconPath: TASK_ICONS[state],
        tooltip: `${title}\n${path}\n\n${detail}`.trim(),
        contextValue,
        collapsibleState,
      };
    }
    case 'group': {
      const done = node.steps.filter(({ state }) => isSettled(state)).length;
      return {
        label: node.label,
        description: `${done}/${node.steps.length}`,
        collapsibleState,
      };
    }
    case 'edits':
      return {
        label: 'Edits outside steps',
        description: String(node.view.looseEdits.length),
        iconPath: icon('diff-multiple'),
        collapsibleState: openIf(node.view.steps.length === 0),
      };
    case 'step': {
      const { number, title, state, level, parts, tooltip, hasOutput, commits } = node.step;
      const isRunning = running?.uri === node.view.uri && running.step === number;
      // Counted numbers would clash with a plan's own 2.1 or T001.
      const numbersItself = node.view.steps.some((one) => /^(?:\d+\.\d|T\d+)/.test(one.title));
      // A plain checklist is all for a person, which is no cause for a warning colour.
      const stateIcon = state === 'review' && parts.length === 0 ? icon('eye') : STEP_ICONS[state];
      const flags = [
        isRunning ? 'running' : parts.length > 0 && (commits ? 'commits' : 'runnable'),
        state,
        hasOutput && 'output',
      ];
      const checked = isSettled(state) ? vscode.TreeItemCheckboxState.Checked : vscode.TreeItemCheckboxState.Unchecked;
      return {
        label: '\u2003'.repeat(Math.min(level, 4)) + (numbersItself ? title : `${number}. ${title}`),
        description: isRunning ? 'running' : STEP_WORDS[state],
        iconPath: isRunning ? icon('sync~spin') : stateIcon,
        tooltip: new vscode.MarkdownString(tooltip),
        contextValue: `step:${flags.filter(Boolean).join(':')}`,
        checkboxState: {
          state: checked,
          tooltip: isSettled(state) ? 'Reset this step' : 'Tick by hand',
          accessibilityInformation: { label: `Step ${number} done` },
        },
        collapsibleState: parts.length === 0 ? None : collapsibleState,
      };
    }
    case 'part':
      return partLook(node.part);
  }
}

export function itemOf(node: Node, plans: Plans): vscode.TreeItem {
  const { label, description = '', tooltip, spoken, ...look } = lookOf(node, plans);
  const [shown, aside] = [shorten(visible(label), 200), shorten(visible(description), 200)];
  return {
    ...look,
    id: node.key,
    label: shown,
    description: aside,
    tooltip: typeof tooltip === 'string' ? visible(tooltip) : tooltip,
    accessibilityInformation: { label: [spoken, shown.trim(), aside].filter(Boolean).join(', ') },
    command:
      node.kind === 'folder' || node.kind === 'edits'
        ? undefined
        : {
            command: 'planstep.reveal',
            title: 'Reveal in Plan',
            arguments: [{ ...node.subject, preserveFocus: true }],
          },
  };
}

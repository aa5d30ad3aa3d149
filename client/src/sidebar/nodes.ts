import type { PlanSummary, StepView, Subject, TaskView } from '../../../server/src/protocol';
import { folderName, folderOf, STATE_WORDS } from '../names';

interface Base {
  /** Stable from one refresh to the next, so that the tree keeps what is expanded. */
  key: string;
  parent?: Node;
  /** What a command on this row acts on. */
  subject: Subject;
}

export type Node = Base &
  (
    | { kind: 'finished'; plans: PlanSummary[] }
    | { kind: 'folder'; label: string; plans: PlanSummary[] }
    | { kind: 'plan'; plan: PlanSummary }
    | { kind: 'group'; label: string; steps: StepView[]; depth: number; view: TaskView }
    | { kind: 'step'; step: StepView; view: TaskView }
  );

export function matches(plan: PlanSummary, filter: string): boolean {
  const text = [plan.title, plan.path, folderName(folderOf(plan)), STATE_WORDS[plan.state]].join(' ').toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export const planNode = (plan: PlanSummary, parent?: Node): Node => ({
  kind: 'plan',
  // A plan that moves to another part of the list starts afresh there: open when begun, closed when finished.
  key: `${parent?.key ?? (plan.inProgressSince ? 'begun' : '')} ${plan.uri}`,
  parent,
  subject: { uri: plan.uri },
  plan,
});

/** Plans by folder, or with only one folder, the plans themselves. */
export function byFolder(plans: PlanSummary[], parent?: Node): Node[] {
  const folders = new Map<string, PlanSummary[]>();
  for (const plan of plans) {
    const uri = folderOf(plan).toString();
    folders.set(uri, [...(folders.get(uri) ?? []), plan]);
  }
  if (folders.size === 1) return plans.map((plan) => planNode(plan, parent));
  return [...folders].map(([uri, own]) => ({
    kind: 'folder',
    key: `${parent?.key ?? ''} ${uri}`,
    parent,
    subject: { uri },
    label: folderName(folderOf(own[0]!)),
    plans: own,
  }));
}

/** The plans in progress, then the open ones, then one row for all that are finished. */
export function topNodes(inProgress: PlanSummary[], all: PlanSummary[]): Node[] {
  const finished = all.filter(({ isFinished }) => isFinished);
  const fold: Node = { kind: 'finished', key: 'finished', subject: { uri: '' }, plans: finished };
  return [
    ...inProgress.filter((plan) => all.includes(plan)).map((plan) => planNode(plan)),
    ...byFolder(all.filter((plan) => !plan.isFinished && !inProgress.includes(plan))),
    ...(finished.length > 0 ? [fold] : []),
  ];
}

/** Steps under the plan's own headings. A heading that holds every step says nothing, and is left out. */
export function stepNodes(parent: Node, view: TaskView, steps: StepView[], depth: number): Node[] {
  const heading = steps[0]?.groups[depth];
  if (heading !== undefined && steps.every(({ groups }) => groups[depth] === heading))
    return stepNodes(parent, view, steps, depth + 1);
  const nodes: Node[] = [];
  for (const step of steps) {
    const label = step.groups[depth];
    const last = nodes.at(-1);
    const base = { key: `${parent.key} ${step.number}`, parent, subject: { uri: view.uri, step: step.number }, view };
    if (label === undefined) nodes.push({ ...base, kind: 'step', step });
    else if (last?.kind === 'group' && last.label === label) last.steps.push(step);
    else nodes.push({ ...base, kind: 'group', label, steps: [step], depth });
  }
  return nodes;
}

/** Whether a row is, or holds, the current plan or a plan's next step. */
export function leadsToNext(node: Node, current: string | undefined): boolean {
  switch (node.kind) {
    case 'finished':
      return false;
    case 'folder':
      return node.plans.some(({ uri }) => uri === current);
    case 'plan':
      return node.plan.uri === current && !node.plan.isFinished;
    case 'group':
      return node.steps.some(({ number }) => number === node.view.nextStep);
    case 'step':
      return node.step.number === node.view.nextStep;
  }
}

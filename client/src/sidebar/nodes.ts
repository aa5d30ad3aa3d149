import type { PlanSummary, PlanView, StepPart, StepView, Subject } from '../../../server/src/protocol';

interface Base {
  /** Stable from one refresh to the next, so that the tree keeps what is expanded. */
  key: string;
  parent?: Node;
  /** What a command on this row acts on. */
  subject: Subject;
}

export type Node = Base &
  (
    | { kind: 'folder'; label: string; plans: PlanSummary[] }
    | { kind: 'plan'; plan: PlanSummary }
    | { kind: 'group'; label: string; steps: StepView[]; depth: number; view: PlanView }
    | { kind: 'edits'; view: PlanView }
    | { kind: 'step'; step: StepView; view: PlanView }
    | { kind: 'part'; part: StepPart }
  );

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const planNode = (plan: PlanSummary, parent?: Node): Node => ({
  kind: 'plan',
  key: plan.uri,
  parent,
  subject: { uri: plan.uri },
  plan,
});

/** Plans by folder, or with only one folder, the plans themselves. */
export function topNodes(plans: PlanSummary[]): Node[] {
  const folders = new Map<string, PlanSummary[]>();
  for (const plan of plans) {
    const own = folders.get(folderOf(plan.uri));
    if (own) own.push(plan);
    else folders.set(folderOf(plan.uri), [plan]);
  }
  if (folders.size === 1) return plans.map((plan) => planNode(plan));
  const severalRoots = plans.some(({ root }) => root !== plans[0]!.root);
  return [...folders].map(([uri, own]) => {
    const { root, path } = own[0]!;
    const label = [severalRoots || folderOf(path) === '' ? root.split(/[\\/]/).at(-1) : '', folderOf(path)]
      .filter(Boolean)
      .join('/');
    return { kind: 'folder', key: uri, subject: { uri }, label, plans: own };
  });
}

/** Steps under the plan's own headings. A heading that holds every step says nothing, and is left out. */
export function stepNodes(parent: Node, view: PlanView, steps: StepView[], depth: number): Node[] {
  const heading = steps[0]?.groups[depth];
  if (heading !== undefined && steps.every(({ groups }) => groups[depth] === heading))
    return stepNodes(parent, view, steps, depth + 1);
  const nodes: Node[] = [];
  for (const step of steps) {
    const label = step.groups[depth];
    const last = nodes.at(-1);
    const subject = { uri: view.uri, line: step.line };
    if (label === undefined)
      nodes.push({
        kind: 'step',
        key: `${view.uri} step ${step.number}`,
        parent,
        subject: { ...subject, step: step.number },
        step,
        view,
      });
    else if (last?.kind === 'group' && last.label === label) last.steps.push(step);
    else
      nodes.push({
        kind: 'group',
        key: `${view.uri} group ${depth} ${step.number}`,
        parent,
        subject,
        label,
        steps: [step],
        depth,
        view,
      });
  }
  return nodes;
}

export const partNodes = (parent: Node, parts: StepPart[]): Node[] =>
  parts.map((part, at) => ({
    kind: 'part',
    key: `${parent.key} part ${at}`,
    parent,
    subject: { ...parent.subject, line: part.line, id: part.kind === 'edit' ? part.id : undefined },
    part,
  }));

/** Whether a row is, or holds, the active plan or a plan's next step. */
export function leadsToNext(node: Node, active: string | undefined): boolean {
  switch (node.kind) {
    case 'folder':
      return node.plans.some(({ uri }) => uri === active);
    case 'plan':
      return node.plan.uri === active;
    case 'group':
      return node.steps.some(({ number }) => number === node.view.nextStep);
    case 'step':
      return node.step.number === node.view.nextStep;
    default:
      return false;
  }
}

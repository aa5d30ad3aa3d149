import { oncePer } from '../text/memo';
import { hasProse, type Block, type ProseBlock } from './markdown/block';
import type { Prose } from './markdown/prose';

export type SectionRole = 'files' | 'changes' | 'done' | 'stop' | 'other';

export interface Section {
  role: SectionRole;
  /** Those that belong to no step. A label such as `**Files:**` is the first of them. */
  blocks: Block[];
}

export interface StepOutline {
  head: ProseBlock;
  /** The head and the body. */
  blocks: Block[];
  groups: string[];
  level: number;
}

export interface Outline {
  title: string;
  sections: Section[];
  steps: StepOutline[];
}

const SECTION_NAMES: [SectionRole, RegExp][] = [
  [
    'done',
    /^(?:(?:the task is |you are |it is )?(?:done|finished|complete) (?:when|if|means)|definition of done|when (?:it is|you are) done)\b/i,
  ],
  ['stop', /^(?:stop\b.*\b(?:if|when)|stop and report|stop conditions|when to stop|reasons to stop)\b/i],
  [
    'changes',
    /^(?:(?:every|each|all|the) (?:the )?(?:places?|files?) (?:that|which|this)\b.*|what changes\b.*|where\b.*\bchanges?|change table)$/i,
  ],
  [
    'files',
    /^(?:(?:the|affected|changed|modified|target|relevant) )?files(?: (?:to|you|it|this|in this|changed|modified|touched|affected|created)\b.*)?$/i,
  ],
];
const STEP_LABEL = /^(?:step|步骤|단계|ステップ) ?\d+/i;
const LABEL = /^(?:\*\*|__)?([^*_:\n]{1,40}?)(?:\*\*|__)?(?::|(?<=\*\*|__)|\.\*\*)/;

const roleOf = (name: string): SectionRole =>
  SECTION_NAMES.find(([, pattern]) => pattern.test(name.replace(/^[\d.]+ |[:.…]+$/g, '')))?.[0] ?? 'other';

const headingRole = oncePer((prose: Prose) => roleOf(prose.text.slice(0, 200)));
const labelRole = oncePer((prose: Prose) =>
  roleOf(LABEL.exec(prose.source.slice(0, 60))?.[1]?.replaceAll('\u00a0', ' ') ?? ''),
);
const hasStepLabel = oncePer((prose: Prose) => STEP_LABEL.test(prose.text));
const hasBoldStepLabel = oncePer((prose: Prose) => /^(?:\*\*|__)/.test(prose.source) && STEP_LABEL.test(prose.text));
const titleOf = oncePer((prose: Prose) => prose.quote().replaceAll('`', ''));
/** 1 for "2", 2 for "2.1", and so on. */
const numberDepth = oncePer(
  (prose: Prose) => /^\d+(?:\.\d+)+/.exec(prose.text.slice(0, 20))?.[0].split('.').length ?? 1,
);

const startsStep = (block: ProseBlock): boolean =>
  block.kind === 'heading' ? hasStepLabel(block.prose) : block.box !== undefined || hasBoldStepLabel(block.prose);

/** The headings that hold a place in the plan, innermost first. */
interface Group {
  level: number;
  titles: string[];
  outer?: Group;
}

/** The section that a block opens, if it opens one. `step` is the head of the step that it would belong to. */
function sectionOpenedBy(block: Block, step?: ProseBlock): SectionRole | undefined {
  const stepLevel = step?.kind === 'heading' ? step.level : Infinity;
  if (block.kind === 'heading') return block.level <= stepLevel ? headingRole(block.prose) : undefined;
  if (block.kind === 'rule') return stepLevel === Infinity ? 'other' : undefined;
  if (block.kind !== 'paragraph' || block.depth > 0 || startsStep(block)) return undefined;
  const role = labelRole(block.prose);
  return role === 'other' || (step && role === 'files') ? undefined : role;
}

/** Sorts blocks into steps and sections. A step's body runs to the next step or section, indented or not. */
export function outlineOf(blocks: Block[]): Outline {
  let owner: Section | StepOutline = { role: 'other', blocks: [] };
  const outline: Outline = { title: '', sections: [owner], steps: [] };
  let group: Group = { level: 0, titles: [] };
  let step: ProseBlock | undefined;
  let from = 0;
  const handOver = (next: Section | StepOutline, at: number): void => {
    owner.blocks = blocks.slice(from, at);
    owner = next;
    from = at;
  };

  blocks.forEach((block, at) => {
    const role = sectionOpenedBy(block, step);
    if (role) {
      const section: Section = { role, blocks: [] };
      outline.sections.push(section);
      handOver(section, at);
      step = undefined;
      if (block.kind === 'rule') from++;
    }
    if (!hasProse(block)) return;
    while (block.kind === 'heading' && group.level >= block.level) group = group.outer!;
    if (startsStep(block)) {
      const level = Math.max(block.depth, numberDepth(block.prose)) - 1;
      const next: StepOutline = { head: (step = block), blocks: [], groups: group.titles, level };
      outline.steps.push(next);
      handOver(next, at);
    }
    if (block.kind !== 'heading') return;
    if (block.level === 1 && outline.title === '') outline.title = titleOf(block.prose);
    else group = { level: block.level, titles: group.titles.concat(titleOf(block.prose)), outer: group };
  });
  owner.blocks = blocks.slice(from);
  return outline;
}

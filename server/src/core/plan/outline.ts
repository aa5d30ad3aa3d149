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
const titleOf = oncePer((prose: Prose) => prose.quote().replaceAll('`', ''));

function startsStep(block: ProseBlock): boolean {
  if (block.kind === 'heading') return hasStepLabel(block.prose);
  return block.box !== undefined || (hasStepLabel(block.prose) && /^(?:\*\*|__)/.test(block.prose.source));
}

/** Sorts blocks into steps and sections. A step's body runs to the next step or section, indented or not. */
export function outlineOf(blocks: Block[]): Outline {
  let section: Section = { role: 'other', blocks: [] };
  const outline: Outline = { title: '', sections: [section], steps: [] };
  let headings: { level: number; title: string }[] = [];
  let groups: string[] = [];
  let step: StepOutline | undefined;
  const open = (role: SectionRole): void => {
    outline.sections.push((section = { role, blocks: [] }));
    step = undefined;
  };

  for (const block of blocks) {
    const stepLevel = step?.head.kind === 'heading' ? step.head.level : Infinity;
    if (block.kind === 'heading') {
      headings = headings.filter((heading) => heading.level < block.level);
      groups = headings.map((heading) => heading.title);
      if (block.level <= stepLevel) open(headingRole(block.prose));
    }
    if (hasProse(block) && startsStep(block)) {
      const numbered = /^\d+((?:\.\d+)+)/.exec(block.prose.text.slice(0, 20))?.[1]?.split('.').length ?? 1;
      outline.steps.push((step = { head: block, blocks: [], groups, level: Math.max(block.depth, numbered, 1) - 1 }));
    } else if (block.kind === 'rule') {
      if (stepLevel === Infinity) open('other');
    } else if (block.kind === 'paragraph' && block.depth === 0) {
      const role = labelRole(block.prose);
      if (role !== 'other' && !(step && role === 'files')) open(role);
    }
    if (block.kind === 'heading') {
      if (block.level === 1 && outline.title === '') outline.title = titleOf(block.prose);
      else
        groups = (headings = [...headings, { level: block.level, title: titleOf(block.prose) }]).map(
          ({ title }) => title,
        );
    }
    if (step) step.blocks.push(block);
    else if (hasProse(block) || block.kind === 'fence') section.blocks.push(block);
  }
  return outline;
}

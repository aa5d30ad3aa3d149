import { oncePer } from '../text/memo';
import type { Block, Heading, Paragraph, ProseBlock } from '../markdown/block';
import type { Prose } from '../markdown/prose';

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

/** What a heading or a label opens. */
interface Opening {
  role: SectionRole;
  isStep: boolean;
}

const headingOf = oncePer((prose: Prose): Opening & { title: string } => ({
  role: roleOf(prose.text.slice(0, 200)),
  isStep: STEP_LABEL.test(prose.text),
  title: prose.quote().replaceAll('`', ''),
}));

const labelOf = oncePer(({ source, text }: Prose): Opening | undefined => {
  const label = LABEL.exec(source.slice(0, 60))?.[1];
  const role = label === undefined ? 'other' : roleOf(label.replaceAll('\u00a0', ' '));
  const isStep = /^(?:\*\*|__)/.test(source) && STEP_LABEL.test(text);
  return isStep || role !== 'other' ? { role, isStep } : undefined;
});

const numberOf = oncePer(({ text }: Prose) => /^(?:[a-z]+ )?(\d+(?:\.\d+)*)/i.exec(text.slice(0, 30))?.[1] ?? '');

/** By being nested in its list item, or by its number, as 2.1 is of 2. */
const isPartOf = (part: ProseBlock, whole: ProseBlock): boolean =>
  part.depth > Math.max(whole.depth, 1) || numberOf(part.prose).startsWith(`${numberOf(whole.prose)}.`);

/** The headings that hold a place in the plan, innermost first. */
interface Group {
  level: number;
  titles: string[];
  outer?: Group;
}

class Outliner {
  readonly outline: Outline = { title: '', sections: [{ role: 'other', blocks: [] }], steps: [] };
  private owner: Section | StepOutline = this.outline.sections[0]!;
  /** The index of the owner's first block. */
  private from = 0;
  private group: Group = { level: 0, titles: [] };
  /** The head of the step that the next block would belong to. */
  private step?: ProseBlock;
  /** The heads of the latest step and of those that it is part of, outermost first. */
  private readonly wholes: ProseBlock[] = [];

  constructor(private readonly blocks: Block[]) {}

  read(): Outline {
    this.blocks.forEach((block, at) => {
      if (block.kind === 'paragraph') this.readParagraph(block, at);
      else if (block.kind === 'heading') this.readHeading(block, at);
      else if (block.kind === 'rule' && this.step?.kind !== 'heading') this.openSection('other', at, at + 1);
    });
    this.owner.blocks = this.blocks.slice(this.from);
    return this.outline;
  }

  private readParagraph(block: Paragraph, at: number): void {
    if (block.box) return this.openStep(block, at);
    const label = labelOf(block.prose);
    if (label?.isStep) this.openStep(block, at);
    else if (label && block.depth === 0 && !(this.step && label.role === 'files')) this.openSection(label.role, at);
  }

  private readHeading(block: Heading, at: number): void {
    const { role, isStep, title } = headingOf(block.prose);
    const { level } = block;
    if (this.step?.kind !== 'heading' || level <= this.step.level) this.openSection(role, at);
    while (this.group.level >= level) this.group = this.group.outer!;
    if (isStep) this.openStep(block, at);
    if (level === 1 && this.outline.title === '') this.outline.title = title;
    else this.group = { level, titles: [...this.group.titles, title], outer: this.group };
  }

  private openSection(role: SectionRole, at: number, from = at): void {
    const section: Section = { role, blocks: [] };
    this.outline.sections.push(section);
    this.handOver(section, at, from);
    this.step = undefined;
  }

  private openStep(head: ProseBlock, at: number): void {
    this.wholes.length = this.wholes.findLastIndex((whole) => isPartOf(head, whole)) + 1;
    const level = this.wholes.push(head) - 1;
    const step: StepOutline = { head, blocks: [], groups: this.group.titles, level };
    this.outline.steps.push(step);
    this.handOver(step, at, at);
    this.step = head;
  }

  private handOver(next: Section | StepOutline, end: number, from: number): void {
    this.owner.blocks = this.blocks.slice(this.from, end);
    this.owner = next;
    this.from = from;
  }
}

/** Sorts blocks into steps and sections. A step's body runs to the next step or section, indented or not. */
export const outlineOf = (blocks: Block[]): Outline => new Outliner(blocks).read();

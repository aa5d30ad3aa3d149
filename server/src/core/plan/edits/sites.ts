import { shift, type Span } from '../../text/span';
import { hasProse, type Block, type Fence, type ProseBlock } from '../../markdown/block';
import type { Outline } from '../outline';
import type { FileEntry, TargetClue } from '../plan';
import { idOf, isLabel, leadOf, type Lead } from './lead';
import { factsOf, type ListingFacts } from './listing-facts';
import { Scope } from './scope';

/** A fence with all that surrounds it. */
export interface Site {
  fence: Fence;
  facts: ListingFacts;
  /** The prose since the previous fence, heading or step. */
  between: ProseBlock[];
  /** What the last of that prose says. */
  lead?: Lead;
  /** What the paragraph after the fence says. */
  trail?: Lead;
  /** No heading, step or new edit id separates it from the fence before. */
  adjoins: boolean;
  inStep: boolean;
  /** The latest step's title or heading. */
  title?: ProseBlock;
  id?: { text: string; span: Span };
  clues: TargetClue[];
  listed: FileEntry[];
}

export function sitesOf(blocks: Block[], outline: Outline, fileLists: Map<Block, FileEntry[]>): Site[] {
  const scope = new Scope(fileLists);
  const sites: Site[] = [];
  const filesHeadings = new Set(outline.sections.filter(({ role }) => role === 'files').map(({ blocks }) => blocks[0]));
  /** Where the prose since the previous fence, heading or step starts. */
  let from = 0;
  let adjoins = false;
  let id: Site['id'];
  let title: Site['title'];
  let underFilesHeading = false;
  let stepsBegun = 0;
  let nextStep = outline.steps[0];
  /** The index after the last block of the latest step. */
  let stepEnd = 0;

  blocks.forEach((block, at) => {
    const startsStep = nextStep?.head === block;
    if (startsStep) {
      stepEnd = at + nextStep!.blocks.length;
      nextStep = outline.steps[++stepsBegun];
    }
    if (block.kind === 'fence') {
      const inStep = at < stepEnd;
      const between = blocks.slice(from, at) as ProseBlock[];
      const last = between.at(-1);
      const lead = last && leadOf(last.prose);
      const { clues, listed } = scope;
      const facts = factsOf(block.listing);
      sites.push({ fence: block, facts, between, lead, trail: undefined, adjoins, inStep, title, id, clues, listed });
      id = undefined;
    }
    if (!hasProse(block)) {
      from = at + 1;
      adjoins = block.kind === 'fence';
      return;
    }
    const ownId = startsStep ? undefined : idOf(block.prose);
    const startsEdit = ownId !== undefined;
    const labelsFence = block.kind === 'heading' && isLabel(block.prose);
    if (startsStep || startsEdit || (block.kind === 'heading' && !labelsFence)) {
      from = at;
      title = block;
      adjoins = false;
      id = ownId && { text: ownId.text, span: shift(ownId.span, block.start) };
    }
    if (adjoins && from === at) sites.at(-1)!.trail = leadOf(block.prose);
    if (block.kind === 'heading') {
      if (underFilesHeading) scope.shareListWithParent();
      underFilesHeading = filesHeadings.has(block);
    }
    if (!labelsFence) scope.enter(block, startsStep ? 'step' : startsEdit ? 'edit' : undefined);
  });
  return sites;
}

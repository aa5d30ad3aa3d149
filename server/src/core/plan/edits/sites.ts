import type { Span } from '../../text/span';
import { hasProse, spanIn, type Block, type Fence, type ProseBlock } from '../markdown/block';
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
  id?: { text: string; span: Span };
  clues: TargetClue[];
  listed: FileEntry[];
}

export function sitesOf(blocks: Block[], outline: Outline, fileLists: Map<Block, FileEntry[]>): Site[] {
  const scope = new Scope(fileLists);
  const sites: Site[] = [];
  const filesHeadings = new Set(
    outline.sections.flatMap(({ role, blocks: [first] }) =>
      role === 'files' && first?.kind === 'heading' ? first : [],
    ),
  );
  /** Where the prose since the previous fence, heading or step starts. */
  let from = 0;
  let adjoins = false;
  let id: Site['id'];
  let underFilesHeading = false;
  let stepIndex = -1;

  blocks.forEach((block, at) => {
    const startsStep = outline.steps[stepIndex + 1]?.head === block;
    if (startsStep) stepIndex++;
    if (block.kind === 'fence') {
      const inStep = stepIndex >= 0 && block.start <= (outline.steps[stepIndex]?.blocks.at(-1)?.start ?? -1);
      const between = blocks.slice(from, at) as ProseBlock[];
      const last = between.at(-1);
      const lead = last && leadOf(last.prose);
      const { clues, listed } = scope;
      const facts = factsOf(block.listing);
      sites.push({ fence: block, facts, between, lead, trail: undefined, adjoins, inStep, id, clues, listed });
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
      adjoins = false;
      id = ownId && { text: ownId.text, span: spanIn(block, ownId.from, ownId.from + ownId.text.length) };
    }
    if (adjoins && from === at) sites.at(-1)!.trail = leadOf(block.prose);
    if (block.kind === 'heading') {
      if (underFilesHeading) scope.shareListWithParent();
      underFilesHeading = filesHeadings.has(block);
    }
    if (!labelsFence) scope.enter(block, { startsStep, startsEdit });
  });
  return sites;
}

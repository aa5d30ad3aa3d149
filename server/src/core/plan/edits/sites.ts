import type { Span } from '../../text/span';
import { spanIn, type Block, type Fence, type ProseBlock } from '../markdown/block';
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
    outline.sections.filter(({ role }) => role === 'files').map((section) => section.blocks[0]),
  );
  let between: ProseBlock[] = [];
  let adjoins = false;
  let id: Site['id'];
  let underFilesHeading = false;
  let stepIndex = -1;
  const separate = (byFence: boolean): void => {
    between = [];
    adjoins = byFence;
  };

  for (const block of blocks) {
    const startsStep = outline.steps[stepIndex + 1]?.head === block;
    if (startsStep) stepIndex++;
    if (block.kind === 'rule') {
      separate(false);
    } else if (block.kind === 'fence') {
      const inStep = stepIndex >= 0 && block.start <= (outline.steps[stepIndex]?.blocks.at(-1)?.start ?? -1);
      const last = between.at(-1);
      const { clues, listed } = scope;
      const facts = factsOf(block.listing);
      sites.push({
        fence: block,
        facts,
        between,
        lead: last && leadOf(last.prose),
        trail: undefined,
        adjoins,
        inStep,
        id,
        clues,
        listed,
      });
      separate(true);
      id = undefined;
    } else {
      const ownId = startsStep ? undefined : idOf(block.prose);
      const startsEdit = ownId !== undefined;
      const labelsFence = block.kind === 'heading' && isLabel(block.prose);
      if (startsStep || startsEdit || (block.kind === 'heading' && !labelsFence)) {
        separate(false);
        id = undefined;
      }
      if (adjoins && between.length === 0) sites.at(-1)!.trail = leadOf(block.prose);
      if (ownId) id = { text: ownId.text, span: spanIn(block, ownId.from, ownId.from + ownId.text.length) };
      if (block.kind === 'heading') {
        if (underFilesHeading) scope.shareListWithParent();
        underFilesHeading = filesHeadings.has(block);
      }
      if (!labelsFence) scope.enter(block, { startsStep, startsEdit });
      between.push(block);
    }
  }
  return sites;
}

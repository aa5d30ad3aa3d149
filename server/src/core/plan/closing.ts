import { hasProse, type Block, type ProseBlock } from '../markdown/block';
import type { StepsReader } from '../steps/read-steps';
import type { Section } from './outline';
import type { Step } from './plan';

/** Where the words after a label such as "**Done when:**" start, if the block is such a label. */
function labelEnd(block: ProseBlock, section: Section): number {
  if (block !== section.blocks[0]) return 0;
  if (block.kind === 'heading') return block.prose.text.length;
  const bold = /^(\*\*|__)[^]*?\1:?/.exec(block.prose.source);
  return bold ? block.prose.indexAt(bold[0].length) : block.prose.text.indexOf(':') + 1;
}

/** Each item under "Done when", read like a step. */
export function readDoneWhen(sections: Section[], reader: StepsReader): Step[] {
  const items: { blocks: Block[]; from: number }[] = [];
  for (const section of sections.filter(({ role }) => role === 'done')) {
    for (const block of section.blocks) {
      const head = items.at(-1)?.blocks[0] as ProseBlock | undefined;
      if (!hasProse(block) || (head?.prose.text.match(/§.*:$/) && block.depth > head.depth))
        items.at(-1)?.blocks.push(block);
      else if (block.prose.text.slice(labelEnd(block, section)).trim() !== '')
        items.push({ blocks: [block], from: labelEnd(block, section) });
    }
  }
  return items.map(({ blocks, from }, index) => {
    const head = blocks[0] as ProseBlock;
    const reading = reader.read(blocks, { text: '', start: from, end: from });
    const actions = reading.actions.filter((action) => action.kind === 'run');
    const place = { start: head.start, end: blocks.at(-1)!.end, line: head.line };
    return { number: index + 1, ...place, title: head.prose.quote(from), groups: [], level: 0, reading, actions };
  });
}

/** The conditions under "Stop and report if", one each. */
export const readStopRules = (sections: Section[]): string[] =>
  sections
    .filter(({ role }) => role === 'stop')
    .flatMap((section) =>
      section.blocks.filter(hasProse).flatMap((block) => {
        const from = labelEnd(block, section);
        return [...block.prose.text.slice(from).matchAll(/[^;]+/g)].map(({ 0: rule, index }) =>
          block.prose.quote(from + index, from + index + rule.length).replace(/^or |\.$/g, ''),
        );
      }),
    )
    .filter((rule) => rule !== '');

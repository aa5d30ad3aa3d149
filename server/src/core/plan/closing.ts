import type { EditsRead } from './edits/read-edits';
import { gatePart, isGate } from './gate-part';
import { hasProse, type Block, type ProseBlock } from '../markdown/block';
import type { Section } from './outline';
import type { Step } from './plan';
import type { Reading, Run } from '../steps/reading';
import { borrowedCommands, cachedReading } from '../steps/read-steps';

/** Where the words after a label such as "**Done when:**" start, if the block is such a label. */
function labelEnd(block: ProseBlock, section: Section): number {
  if (block !== section.blocks[0]) return 0;
  if (block.kind === 'heading') return block.prose.text.length;
  const bold = /^(\*\*|__)[^]*?\1:?/.exec(block.prose.source);
  return bold ? block.prose.indexAt(bold[0].length) : block.prose.text.indexOf(':') + 1;
}

/** "The gate is green at 11 tests" and "the tree is clean" name a command without quoting it. */
function withoutCommand(words: string, read: (implied?: string[]) => Reading, steps: Step[]): Reading {
  const borrowed = borrowedCommands(
    read(),
    steps.map(({ reading }) => reading),
  );
  if (borrowed) return read(borrowed);
  const gate = steps
    .map(gatePart)
    .findLast(isGate)
    ?.actions.findLast((action) => action.kind === 'run');
  if (gate && /\bgate\b/i.test(words)) return read([gate.commands.at(-1)!.text]);
  if (
    !/^\s*(?:the (?:work(?:ing)? )?tree is clean|nothing is (?:left )?uncommitted)(?: afterwards| after the commit| again)?\.?$/i.test(
      words,
    )
  )
    return read();
  const span = { start: 0, end: 1 };
  const run: Run = {
    kind: 'run',
    commands: [{ text: 'git status --short', ...span }],
    expectations: [{ kind: 'silent', words, ...span }],
  };
  return { ...read(), actions: [run], claims: [] };
}

/** "`git log -1` prints the commit subject" quotes the header by name. */
function withSubject(reading: Reading, words: string, subject?: string): Reading {
  const [run] = reading.actions;
  const namesSubject =
    /^\s*§ (?:prints|shows|gives|has|is) (?:exactly )?(?:the|this task's|its) (?:task's )?(?:commit )?subject(?: (?:above|at the top|given above|of this task))?\.?$/i.test(
      words,
    );
  if (!subject || !namesSubject || run?.kind !== 'run') return reading;
  const { start, end } = run.commands[0]!;
  return {
    ...reading,
    claims: [],
    actions: [{ ...run, expectations: [{ kind: 'prints', text: subject, as: 'part', words, start, end }] }],
  };
}

/** Plain text under "`git diff --name-only` is exactly:" is what the command must print. */
function withOutput(uses: EditsRead['uses'], [head, fence]: Block[]): EditsRead['uses'] {
  const isOutput =
    fence?.kind === 'fence' && uses.get(fence) === 'shown' && /§[^§]*:$/.test((head as ProseBlock).prose.text);
  return isOutput ? new Map([...uses, [fence, 'output']]) : uses;
}

/** Each item under "Done when", read like a step. */
export function readDoneWhen(
  text: string,
  sections: Section[],
  uses: EditsRead['uses'],
  steps: Step[],
  subject?: string,
): Step[] {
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
    const read = (implied?: string[]): Reading =>
      cachedReading(text, blocks, { text: '', start: from, end: from }, withOutput(uses, blocks), implied);
    const words = head.prose.text.slice(from);
    const reading = withSubject(
      read().actions.length > 0 ? read() : withoutCommand(words, read, steps),
      words,
      subject,
    );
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

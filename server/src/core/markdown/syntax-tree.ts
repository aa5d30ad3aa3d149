import type { Nodes, Root } from 'mdast';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { kilobytes, LIMITS } from '../limits';
import type { Span } from '../text/span';

/** Text that is past a limit. The message says which, and what to do. */
export class PastLimit extends Error {}

const SLOW_WHEN_LONG = ['attention', 'codeText', 'htmlText', 'labelStartImage', 'labelStartLink', 'labelEnd'];
/** Tables, struck-out text and footnotes. GFM nearly doubles remark's time, so it is left out where none can be. */
const MAY_HOLD_GFM = /\||~~|\[\^/;

/** Parses without some of markdown's constructs. GFM's boxes are always off, as a plan's hold any character. */
function parserWithout(...constructs: string[]): (text: string) => Root {
  const plain = remark().data('micromarkExtensions', [{ disable: { null: [...constructs, 'tasklistCheck'] } }]);
  const withGfm = plain().use(remarkGfm, { singleTilde: false });
  return (text) => (MAY_HOLD_GFM.test(text) ? withGfm : plain).parse(text);
}

const parseWhole = parserWithout();
const parseWithoutHtmlBlocks = parserWithout('htmlFlow');
const BLOCKS_ONLY = remark().data('micromarkExtensions', [{ disable: { null: [...SLOW_WHEN_LONG, 'htmlFlow'] } }]);

const TOO_MANY_MARKERS = new RegExp(
  String.raw`^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))){${LIMITS.nesting + 1}}`,
  'm',
);
const COMMENT = /<!--(?:-?>|[^]*?(?:-->|$))/g;

export const spanOf = ({ position }: Nodes): Span => ({ start: position!.start.offset!, end: position!.end.offset! });

const tooDeep = (): PastLimit =>
  new PastLimit(
    `Lists or quotes in this plan nest more than ${LIMITS.nesting} deep, so it was not read. Flatten them.`,
  );

const tooLong = (what: string, length: number, limit: number): PastLimit =>
  new PastLimit(
    `One ${what} of this plan is ${kilobytes(length)}, past the limit of ${kilobytes(limit)}, so the plan was not read. Split it, or put it in a fence that is not indented.`,
  );

export interface SyntaxTree {
  root: Root;
  /** Where a comment opens that the section does not close. */
  openComment?: number;
}

/** Parses one section of a plan. Offsets in the tree are those of `section`. */
export function parseSection(section: string): SyntaxTree {
  // Editors and web pages leave no-break spaces where the author sees indentation. remark would drop a byte order
  // mark, and so shift its offsets.
  const text = section.replace(/\u00a0|^\ufeff/g, ' ');
  refusePastLimits(text);
  const root = parseWhole(text);
  const htmlBlocks = blocksIn(root).filter(({ type }) => type === 'html');
  if (htmlBlocks.length === 0) return { root };

  // A block of HTML, such as `<details>`, swallows the markdown under it. So its comments are blanked,
  // and the section is read again.
  let shown = text;
  let openComment: number | undefined;
  for (const { start, end } of htmlBlocks.map(spanOf)) {
    const html = text.slice(start, end).replace(COMMENT, (comment: string, at: number) => {
      if (!comment.endsWith('-->')) openComment ??= start + at;
      return blanked(comment);
    });
    shown = shown.slice(0, start) + html + shown.slice(end);
  }
  return { root: parseWithoutHtmlBlocks(shown.slice(0, openComment)), openComment };
}

/** Of the same length. A comment of one line needs no blanking: it is read as inline HTML. */
const blanked = (comment: string): string =>
  comment.includes('\n') ? comment.replace(/(\n[ \t>]*)|[^\n]/g, (_, margin?: string) => margin ?? ' ') : comment;

function refusePastLimits(text: string): void {
  if (TOO_MANY_MARKERS.test(text)) throw tooDeep();
  if (text.length <= LIMITS.paragraphLength) return;
  if (text.length > LIMITS.sectionLength)
    throw tooLong('paragraph, table or list item', text.length, LIMITS.sectionLength);
  for (const block of blocksIn(BLOCKS_ONLY.parse(text))) {
    if (block.type === 'code') continue;
    const { start, end } = spanOf(block);
    const longest = longestInlineText(text.slice(start, end));
    if (longest > LIMITS.paragraphLength) throw tooLong('paragraph', longest, LIMITS.paragraphLength);
  }
}

/** Each row of a table is inline text of its own. */
function longestInlineText(block: string): number {
  const lines = block.split('\n');
  const isTable = /^[\s>|:-]+$/.test(lines[1] ?? '') && lines.every((line) => /^[\s>]*\|/.test(line));
  return isTable ? lines.reduce((most, line) => Math.max(most, line.length), 0) : block.length;
}

export const isContainer = (node: Nodes): node is Extract<Nodes, { type: (typeof CONTAINERS)[number] }> =>
  (CONTAINERS as readonly string[]).includes(node.type);

const CONTAINERS = ['root', 'list', 'listItem', 'blockquote', 'footnoteDefinition'] as const;

function blocksIn(node: Nodes, nesting = 0): Nodes[] {
  if (!isContainer(node)) return [node];
  if (nesting > LIMITS.nesting) throw tooDeep();
  return node.children.flatMap((child) => blocksIn(child, nesting + Number(child.type !== 'list')));
}

import type { Code, Heading, Nodes, Paragraph } from 'mdast';
import { countLines, lineEnd, lineStart } from '../text/lines';
import type { Block, Fence } from './block';
import { holdsOwnMarker, listingOf } from './fence';
import { readProse, readTable } from './read-prose';
import { isContainer, parseSection, spanOf } from './syntax-tree';

/** A stretch of a plan that reads the same wherever it stands. Offsets and lines count from its start, from 0. */
export interface Section {
  blocks: Block[];
  /** A fence that may reach past the section. It is not among `blocks`, nor is anything after it. */
  openFence?: Fence;
  /** Where a comment opens that reaches past the section. */
  openComment?: number;
}

type Place = Pick<Block, 'start' | 'end' | 'line' | 'depth' | 'quoted'>;

const BOX = /^\[([^\]\n])\](\*?)(?:[ \t\u00a0]+|(?=\n)|$)/u;

export function readSection(text: string): Section {
  const { root, openComment } = parseSection(text);
  const blocks = blocksIn(root, text, 0, false);
  const open = blocks.findIndex((block) => block.kind === 'fence' && mayReachFurther(block));
  return open < 0 ? { blocks, openComment } : { blocks: blocks.slice(0, open), openFence: blocks[open] as Fence };
}

const mayReachFurther = ({ marker, quoted, depth, flaw, listing }: Fence): boolean =>
  marker !== '' && !quoted && ((depth === 0 && flaw === 'unclosed') || holdsOwnMarker(listing.text, marker));

function blocksIn(parent: Nodes, text: string, outerDepth: number, isInQuote: boolean): Block[] {
  if (!isContainer(parent)) return [];
  const depth = outerDepth + Number(parent.type === 'listItem');
  const quoted = isInQuote || parent.type === 'blockquote' || parent.type === 'footnoteDefinition';
  return parent.children.flatMap((node, index): Block | Block[] => {
    const { start, end } = spanOf(node);
    const place = { start, end, line: node.position!.start.line - 1, depth, quoted };
    switch (node.type) {
      case 'paragraph':
        return paragraphOf(node, text, place, parent.type === 'listItem' && index === 0);
      case 'table':
        return { kind: 'paragraph', opensItem: false, ...place, ...readTable(text, node) };
      case 'heading':
        return headingOf(node, text, place);
      case 'code':
        return fenceOf(node, text, place);
      case 'thematicBreak':
        return { kind: 'rule', ...place };
      default:
        return blocksIn(node, text, depth, quoted);
    }
  });
}

function paragraphOf(node: Paragraph, text: string, place: Place, opensItem: boolean): Block | [] {
  const boxed = opensItem ? BOX.exec(text.slice(place.start, place.end)) : null;
  const [written = '', mark = '', star] = boxed ?? [];
  const box = boxed ? { ticked: /x/i.test(mark), mark, optional: star === '*', inset: written.length - 1 } : undefined;
  const start = place.start + written.length;
  const prose = readProse(text, { start, end: place.end }, node.children);
  const isOnlyComments = !box && prose.text === '' && prose.struck.length === 0;
  return isOnlyComments ? [] : { kind: 'paragraph', ...place, start, prose, opensItem, box };
}

function headingOf({ children, depth: level }: Heading, text: string, place: Place): Block {
  const start = children[0]?.position?.start.offset ?? place.start;
  const end = children.at(-1)?.position?.end.offset ?? place.end;
  return { kind: 'heading', ...place, start, level, prose: readProse(text, { start, end }, children) };
}

/** The text is taken from the source, since remark turns some tabs of a fence in a list into spaces. */
function fenceOf(node: Code, text: string, place: Place): Fence {
  const from = lineStart(text, place.start);
  const marker = /^(?:`{3,}|~{3,})/.exec(text.slice(place.start, lineEnd(text, place.start)))?.[0] ?? '';
  const start = place.start + (marker === '' ? text.slice(place.start, place.end).search(/\S|$/) : 0);
  const prefix = text.slice(from, start).replace(/[^\t>]/g, ' ');
  const lines = text.slice(from, place.end).split('\n');
  if (marker === '') return { kind: 'fence', ...place, start, marker, prefix, listing: listingOf('', lines, prefix) };

  const body = lines.slice(1);
  const isClosed = body.length > countLines(node.value) && body.at(-1)!.includes(marker);
  // remark ends an unclosed fence at the start of the line that cuts it short.
  const dropsLast = isClosed || (body.length > 0 && /^[\s>]*$/.test(body.at(-1)!));
  const listing = listingOf(
    lines[0]!.slice(prefix.length + marker.length),
    dropsLast ? body.slice(0, -1) : body,
    prefix,
  );
  if (isClosed) return { kind: 'fence', ...place, marker, prefix, listing };
  const end = dropsLast ? lineStart(text, place.end) - 1 : place.end;
  return { kind: 'fence', ...place, end, marker, prefix, listing, flaw: 'unclosed' };
}

import type { Nodes } from 'mdast';
import { remark } from 'remark';
import { LIMITS } from '../limits';
import { countLines } from '../text/lines';
import { TextMemo } from '../text/memo';
import { unique } from '../text/words';
import type { Row } from './skeleton';

/** A block without its content: where remark says that it lies, in rows. */
export interface Leaf {
  /** `empty` is an outermost list item or quote with nothing in it: no block, but a place for a window to start. */
  type: 'paragraph' | 'heading' | 'code' | 'thematicBreak' | 'empty';
  firstRow: number;
  lastRow: number;
  /** The first row of each list item that holds it, outermost first. */
  items: number[];
  /** List items and block quotes together. */
  nesting: number;
  level: number;
  /** For code: whether its last row is a closing fence. */
  closed: boolean;
}

const WINDOW = { long: 64, short: 2 };
const MANY_ROWS = 2000;
const INLINE = ['attention', 'autolink', 'characterEscape', 'characterReference', 'codeText', 'definition'];
const HTML_AND_LINKS = ['htmlFlow', 'htmlText', 'labelEnd', 'labelStartImage', 'labelStartLink'];

const layouts = new TextMemo<Leaf[]>();
let processor: ReturnType<typeof remark> | undefined;
let rowsParsed = 0;

/** The row `first`, and `size` rows from `resume`. Any between those belong to the leaf that `first` opens. */
interface Window {
  /** The first rows of the list items that are open where it starts. */
  openItems: number[];
  first: number;
  resume: number;
  size: number;
}

/**
 * Long windows are the cheapest while they repeat. Short ones repeat even in an irregular list, so they are tried once
 * remark has had to read many rows, and given up if it still has to read a quarter of them.
 */
const windowSize = (parsed: number, rows: number): number =>
  parsed > MANY_ROWS && parsed < rows / 4 ? WINDOW.short : WINDOW.long;

/** remark is quadratic in the length of a list or a leaf, so a long run of rows is laid out one window at a time. */
export function layOut(rows: Row[]): Leaf[] {
  const leaves: Leaf[] = [];
  const parsedBefore = rowsParsed;
  const windowAt = (first: number, openItems: number[]): Window => ({
    openItems,
    first,
    resume: first + 1,
    size: windowSize(rowsParsed - parsedBefore, rows.length),
  });
  for (let window = windowAt(0, []); ;) {
    const found = layOutWindow(rows, window);
    const end = window.resume + window.size;
    if (end >= rows.length || found.some(({ nesting }) => nesting > LIMITS.nesting)) return leaves.concat(found);
    // The window may have cut its last leaf short, so the next one starts there.
    const last = found.pop();
    for (const leaf of found) leaves.push(leaf);
    if (!last) window = windowAt(end, []);
    else if (last.firstRow > window.first) window = windowAt(last.firstRow, itemsAbove(last));
    else if (last.lastRow > window.resume) window.resume = last.lastRow;
    else window.size *= 2;
  }
}

const itemsAbove = ({ items, firstRow }: Leaf): number[] => unique(items.filter((row) => row < firstRow));

function layOutWindow(rows: Row[], { openItems, first, resume, size }: Window): Leaf[] {
  const reopened = openItems.map((row) => rows[row]!.prefix.replace(/\S$/, '$& ') + '#');
  const shown = [rows[first]!, ...rows.slice(resume, resume + size)];
  const leaves = layouts.get(reopened.concat(shown.map((row) => row.prefix + row.rest)).join('\n'), parse);
  if (resume === 1) return [...leaves];
  const above = [...openItems, first];
  const real = (row: number): number => above[row] ?? resume + row - above.length;
  return leaves
    .filter((leaf) => leaf.firstRow >= openItems.length)
    .map(({ type, firstRow, lastRow, items, nesting, level, closed }) => ({
      type,
      firstRow: real(firstRow),
      lastRow: real(lastRow),
      items: items.map(real),
      nesting,
      level,
      closed,
    }));
}

function parse(text: string): Leaf[] {
  processor ??= remark().data('micromarkExtensions', [{ disable: { null: [...INLINE, ...HTML_AND_LINKS] } }]);
  const rows = text.split('\n');
  rowsParsed += rows.length;
  const leaves: Leaf[] = [];
  const visit = (node: Nodes, items: number[], nesting: number): void => {
    const firstRow = node.position!.start.line - 1;
    const { line, column } = node.position!.end;
    // An unclosed fence is said to end at the start of the row that cuts it short.
    const lastRow = line - (node.type === 'code' && column <= rows[line - 1]!.trimEnd().length ? 2 : 1);
    const { type } = node;
    if (type === 'paragraph' || type === 'heading' || type === 'code' || type === 'thematicBreak') {
      const closed = type === 'code' && /[`~]$/.test(rows[lastRow]!) && countLines(node.value) < lastRow - firstRow;
      leaves.push({ type, firstRow, lastRow, items, nesting, level: type === 'heading' ? node.depth : 0, closed });
    } else if ('children' in node) {
      const inside = type === 'listItem' ? [...items, firstRow] : items;
      const deeper = type === 'listItem' || type === 'blockquote' ? nesting + 1 : nesting;
      for (const child of node.children) visit(child, inside, deeper);
      // An empty container still counts toward the nesting limit.
      if (node.children.length === 0 && deeper > 0) {
        const as = deeper > 1 ? 'paragraph' : 'empty';
        leaves.push({ type: as, firstRow, lastRow: firstRow, items: inside, nesting: deeper, level: 0, closed: false });
      }
    }
  };
  visit(processor.parse(text), [], 0);
  return leaves;
}

import type { Nodes } from 'mdast';
import { remark } from 'remark';
import { LIMITS } from '../../limits';
import { countLines } from '../../text/lines';
import { TextMemo } from '../../text/memo';
import type { Row } from './skeleton';

/** A block without its content: where remark says that it lies, in rows. */
export interface Leaf {
  type: 'paragraph' | 'heading' | 'code' | 'thematicBreak';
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

const WINDOW = 64;
const INLINE = ['attention', 'autolink', 'characterEscape', 'characterReference', 'codeText', 'definition'];
const HTML_AND_LINKS = ['htmlFlow', 'htmlText', 'labelEnd', 'labelStartImage', 'labelStartLink'];

const layouts = new TextMemo<Leaf[]>();
let processor: ReturnType<typeof remark> | undefined;

/** remark is quadratic in the length of a list, so a long run of rows is laid out one window at a time. */
export function layOut(rows: Row[]): Leaf[] {
  const leaves: Leaf[] = [];
  let openItems: number[] = [];
  for (let from = 0, size = WINDOW; from < rows.length;) {
    const window = layOutWindow(rows, openItems, from, size);
    if (from + size >= rows.length || window.some(({ nesting }) => nesting > LIMITS.nesting))
      return leaves.concat(window);
    // The window may have cut its last leaf short, so the next one starts there.
    const last = window.pop();
    if (last?.firstRow === from) {
      size *= 2;
      continue;
    }
    for (const leaf of window) leaves.push(leaf);
    openItems = last?.items.filter((row) => row < last.firstRow) ?? [];
    [from, size] = [last?.firstRow ?? from + size, WINDOW];
  }
  return leaves;
}

function layOutWindow(rows: Row[], openItems: number[], from: number, size: number): Leaf[] {
  const context = [...new Set(openItems)];
  const reopened = context.map((row) => `${rows[row]!.prefix} #`.replace('  #', ' #'));
  const text = reopened.concat(rows.slice(from, from + size).map((row) => row.prefix + row.rest)).join('\n');
  const leaves = layouts.get(text, parse);
  if (from === 0) return [...leaves];
  const real = (row: number): number => context[row] ?? from + row - context.length;
  return leaves
    .filter((leaf) => leaf.firstRow >= context.length)
    .map((leaf) => ({
      ...leaf,
      firstRow: real(leaf.firstRow),
      lastRow: real(leaf.lastRow),
      items: leaf.items.map(real),
    }));
}

function parse(text: string): Leaf[] {
  processor ??= remark().data('micromarkExtensions', [{ disable: { null: [...INLINE, ...HTML_AND_LINKS] } }]);
  const rows = text.split('\n');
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
      if (node.children.length === 0 && deeper > 1) {
        leaves.push({ type: 'paragraph', firstRow, lastRow, items: inside, nesting: deeper, level: 0, closed: false });
      }
    }
  };
  visit(processor.parse(text), [], 0);
  return leaves;
}

import { lineEnd } from './text/lines';
import type { Splice } from './text/span';
import { oneLine, visible } from './text/visible';

export interface LogFacts {
  /** Cells that the task dictates, by lower-case column name. */
  cells: Record<string, string>;
  task: string;
  date: string;
  tests?: number;
  subject?: string;
  branch?: string;
  note?: string;
}

const KNOWN: [RegExp, (facts: LogFacts) => string | number | undefined][] = [
  [/^(?:task|plan|id)\b/, (facts) => facts.cells.task ?? facts.task],
  [/^(?:date|day|when)\b/, (facts) => facts.date],
  [/\b(?:tests?|count|checks)\b/, (facts) => facts.tests],
  [/^(?:subject|summary|title)\b/, (facts) => facts.subject],
  [/^branch\b/, (facts) => facts.branch],
];
const DIVIDER = /^[ \t]*\|[ \t:|-]*-[ \t:|-]*$/gm;

const cellsOf = (row: string): string[] =>
  row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

const asCell = (text: string): string => oneLine(visible(text)).replace(/[\\|<[]/g, '\\$&');

/** The log's last table: its column names, and where its last row starts and ends. */
function lastTable(text: string): { columns: string[]; start: number; end: number } | undefined {
  const divider = [...text.matchAll(DIVIDER)].at(-1);
  if (!divider) return undefined;
  let [start, end] = [divider.index, divider.index + divider[0].length];
  while (/^\n[ \t]*\|/.test(text.slice(end, end + 40))) [start, end] = [end + 1, lineEnd(text, end + 1)];
  const header = text
    .slice(0, divider.index - 1)
    .split('\n')
    .at(-1)!;
  return { columns: cellsOf(header), start, end };
}

function knownCell(column: string, facts: LogFacts): string | undefined {
  const name = column.toLowerCase().replace(/[*`]/g, '');
  const value = Object.hasOwn(facts.cells, name)
    ? facts.cells[name]
    : KNOWN.find(([pattern]) => pattern.test(name))?.[1](facts);
  return value === undefined ? undefined : String(value);
}

/** The columns that only a person can fill. */
export const openColumns = (text: string, facts: LogFacts): string[] =>
  lastTable(text)?.columns.filter((column) => knownCell(column, facts) === undefined) ?? [];

/**
 * Adds the task's row to the log's table. `replaceOwn`: an earlier attempt or a person may have left one. It is
 * brought up to date, and keeps the cells that only a person can fill.
 */
export function logRow(text: string, facts: LogFacts, replaceOwn: boolean): Splice | undefined {
  const table = lastTable(text);
  if (!table) return undefined;
  const open = openColumns(text, facts);
  const noteColumn = table.columns.find((column) => /note|remark|comment/i.test(column)) ?? open.at(-1);
  const last = cellsOf(text.slice(table.start, table.end));
  const isOwn = replaceOwn && last.includes(asCell(facts.cells.task ?? facts.task));
  const cells = table.columns.map((column, at) => {
    const known = column === noteColumn && facts.note ? facts.note : knownCell(column, facts);
    if (known !== undefined) return asCell(known);
    return (isOwn && last[at]) || (column === noteColumn ? 'none' : '-');
  });
  const row = `| ${cells.join(' | ')} |`;
  return isOwn
    ? { start: table.start, end: table.end, text: row }
    : { start: table.end, end: table.end, text: `\n${row}` };
}

import { LIMITS } from '../limits';

/** One or more source lines, cut down to what decides markdown's block structure. */
export interface Row {
  /** Indentation, quote marks and list markers. */
  prefix: string;
  /** A fence marker, heading marker or rule, else `x` for any text, else nothing. */
  rest: string;
  firstLine: number;
  lastLine: number;
}

const LONGEST_PREFIX = 8 * (LIMITS.nesting + 1);
const PREFIX = new RegExp(`^ ?(?:[ \\t]*(?:>|(?:[-*+]|\\d{1,9}[.)])(?=[ \\t]|$))){0,${LIMITS.nesting + 1}}[ \\t]*`);
const RULE = /^([-*_])[ \t]*\1[ \t]*\1/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})(.*)/s;

/**
 * remark is slow on long text and quadratic on some inline syntax, and block structure needs neither. Skeletons
 * also repeat, so most never reach remark at all.
 */
export function skeleton(lines: string[]): Row[] {
  const rows: Row[] = [];
  lines.forEach((line, index) => {
    const [prefix, rest] = reduce(line.includes('\u00a0') ? line.replaceAll('\u00a0', ' ') : line);
    const previous = rows.at(-1);
    const repeats =
      previous?.prefix === prefix && previous.rest === rest && /^x?$/.test(rest) && !/[^ \t>]/.test(prefix);
    if (repeats) previous.lastLine = index;
    else rows.push({ prefix, rest, firstLine: index, lastLine: index });
  });
  return rows;
}

function reduce(line: string): [prefix: string, rest: string] {
  if (line.trim() === '') return ['', ''];
  const margin = /^[ \t>]*/.exec(line)![0];
  const rule = ruleIn(line.slice(margin.length));
  if (rule) return [margin.slice(0, LONGEST_PREFIX), rule];
  const prefix = PREFIX.exec(line.slice(0, LONGEST_PREFIX))![0];
  // Only a list that starts at 1 may interrupt a paragraph; other numbers are all alike.
  const general = prefix.replace(/\d+/g, (digits) => (digits === '1' ? digits : '2'.repeat(digits.length)));
  return [general, reduceText(line.slice(prefix.length))];
}

/** Dashes underline a heading only if no space parts them. */
function ruleIn(text: string): string | undefined {
  const mark = RULE.exec(text)?.[1];
  if (mark === undefined || text.replaceAll(mark, '').trim() !== '') return undefined;
  return mark === '-' && /\s/.test(text.trimEnd()) ? '-- -' : mark.repeat(3);
}

function reduceText(text: string): string {
  const fence = FENCE.exec(text);
  if (fence) return fence[1]!.slice(0, LONGEST_PREFIX) + (fence[2]!.trim() === '' ? '' : 'x');
  const heading = /^#{1,6}(?=[ \t]|$)/.exec(text);
  if (heading) return `${heading[0]} x`;
  const underline = /^(?:=+|--)$/.exec(text.trimEnd())?.[0].slice(0, 2);
  return ruleIn(text) ?? underline ?? (text === '' ? '' : 'x');
}

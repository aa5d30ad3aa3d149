import { oncePer } from '../../text/memo';
import type { Listing } from '../../markdown/block';
import { asPath, type NamedPath } from '../path-mentions';
import type { Change } from '../plan';
import { unifiedDiff, withoutBlankEdges } from './diff';

/** An edit whose two texts share one fence. Lines count from the fence's opening line, which is 0. */
export interface InnerEdit extends Change {
  line: number;
  afterLine: number;
  path?: NamedPath;
  manual?: string;
  tentative?: boolean;
}

const FORMS: ((listing: Listing) => InnerEdit[])[] = [searchReplace, unifiedDiff, labelledComments];

export const editsInside = oncePer((listing: Listing): InnerEdit[] => {
  for (const form of FORMS) {
    const edits = form(listing);
    if (edits.length > 0) return edits;
  }
  return [];
});

function pair(before: string[], after: string[], line: number, afterLine: number, path?: NamedPath): InnerEdit {
  const kind = after.length === 0 ? 'delete' : 'replace';
  return { kind, before: before.join('\n'), after: after.join('\n'), line, afterLine, path };
}

/** What some agents put at the top of either part, to say where the lines are. */
const LINE_MARKERS = /^(?::(?:start|end)_line: ?\d+[ \t]*\n)+(?:-{5,9}[ \t]*\n)?/;
const STRAY_MARKER = /^(?:[<>]{5,9} (?:SEARCH|REPLACE)|:(?:start|end)_line: ?\d+)\s*$/;

function searchReplace({ text }: Listing): InnerEdit[] {
  if (!text.includes(' SEARCH')) return [];
  const lines = text.split('\n');
  const edits: InnerEdit[] = [];
  const part = (from: number, to: number): string[] =>
    [...lines.slice(from + 1, to), ''].join('\n').replace(LINE_MARKERS, '').split('\n').slice(0, -1);
  let path: NamedPath | undefined;
  let search = -1;
  let dividers: number[] = [];
  const close = (end: number, flaw?: string): void => {
    const divider = dividers[0] ?? end;
    const [before, after] = [part(search, divider), part(divider, end)];
    const edit = pair(before, after, search + 1, divider + 1, path);
    if (dividers.length !== 1) edit.manual = 'it does not have exactly one ======= line';
    if ([...before, ...after].some((line) => STRAY_MARKER.test(line))) edit.manual = 'it has a marker among its lines';
    edit.manual = flaw ?? edit.manual;
    edits.push(before.length === 0 ? { ...edit, kind: 'create', emptySearch: true } : edit);
    search = -1;
  };
  const UNCLOSED = 'it has no >>>>>>> REPLACE line';
  lines.forEach((line, at) => {
    if (/^(?:<{5,9}|-{5,9}) SEARCH>?\s*$/.test(line)) {
      if (search >= 0) close(at, UNCLOSED);
      [search, dividers] = [at, []];
    } else if (search < 0) path = asPath(line) ?? path;
    else if (/^={5,9}\s*$/.test(line)) dividers.push(at);
    else if (/^(?:>{5,9}|\+{5,9}) REPLACE\s*$/.test(line)) close(at);
  });
  if (search >= 0) close(lines.length, UNCLOSED);
  return edits;
}

const COMMENT = String.raw`^\s*(?://+|#+|--|/\*+|<!--|\{/\*|;+)\s*`;
const LABEL_END = String.raw`(?: code)?(?:\s*\(.*\))?(?:\s*:.*|\s+[-—–] .*)?\s*(?:\*/\}?|-->)?\s*$`;
const BEFORE_LABEL = new RegExp(
  `${COMMENT}(?:before|old|current|was|from|find|change(?: from| this)?|replace(?: this)?)${LABEL_END}`,
  'i',
);
const AFTER_LABEL = new RegExp(
  `${COMMENT}(?:after|new|becomes|now|to|with(?: this)?|(?:change|replace) (?:to|with)|to this)${LABEL_END}`,
  'i',
);

function labelledComments({ text }: Listing): InnerEdit[] {
  if (!/^\s*(?:\/[/*]|#|--|<!--|\{\/\*|;)/.test(text.slice(0, 200))) return [];
  const lines = text.split('\n');
  const isLabel = (pattern: RegExp, line: string): boolean => line.length < 200 && pattern.test(line);
  const starts = lines.flatMap((line, at) => (isLabel(BEFORE_LABEL, line) ? [at] : []));
  const preamble = lines.slice(0, starts[0]);
  if (!preamble.every((line) => line.trim() === '' || new RegExp(COMMENT).test(line))) return [];
  const edits: InnerEdit[] = [];
  for (const [index, start] of starts.entries()) {
    const part = lines.slice(start + 1, starts[index + 1]);
    const middle = part.findIndex((line) => isLabel(AFTER_LABEL, line));
    const before = withoutBlankEdges(part.slice(0, Math.max(middle, 0)));
    const after = withoutBlankEdges(part.slice(middle + 1));
    if (before.length === 0 || after.length === 0) return [];
    const commentedOut = [before, after].some((side) => side.every((line) => /^\s*(?:\/\/|#)/.test(line)));
    edits.push({ ...pair(before, after, start + 1, start + middle + 2, pathComment(text)), tentative: commentedOut });
  }
  return edits;
}

/** The file that a block names in a comment on its first line. */
export function pathComment(text: string): NamedPath | undefined {
  const written =
    /^[ \t]*(?:\/\/|#|--|\/\*|<!--) ?(?:(?:file(?:name|path)?|path|in):? )?(\S+)(?: \(.*\)| \*\/| -->)?[ \t]*(?:\n|$)/i.exec(
      text.slice(0, 300),
    );
  const named = written ? asPath(written[1]!) : undefined;
  return named?.doubtful ? undefined : named;
}

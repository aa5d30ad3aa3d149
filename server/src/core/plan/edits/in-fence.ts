import { oncePer } from '../../text/memo';
import type { Listing } from '../../markdown/block';
import { asPath, type NamedPath } from '../path-mentions';
import type { Change } from '../plan';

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

function searchReplace({ text }: Listing): InnerEdit[] {
  if (!text.includes(' SEARCH')) return [];
  const lines = text.split('\n');
  const edits: InnerEdit[] = [];
  let path: NamedPath | undefined;
  let search = -1;
  let dividers: number[] = [];
  lines.forEach((line, at) => {
    if (/^(?:<{5,9}|-{5,9}) SEARCH\s*$/.test(line)) [search, dividers] = [at, []];
    else if (search < 0) path = asPath(line) ?? path;
    else if (/^={5,9}\s*$/.test(line)) dividers.push(at);
    else if (/^(?:>{5,9}|\+{5,9}) REPLACE\s*$/.test(line)) {
      const divider = dividers[0] ?? at;
      const edit = pair(lines.slice(search + 1, divider), lines.slice(divider + 1, at), search + 1, divider + 1, path);
      if (dividers.length !== 1) edit.manual = 'it does not have exactly one ======= line';
      edits.push(divider === search + 1 ? { ...edit, kind: 'create' } : edit);
      search = -1;
    }
  });
  return edits;
}

function unifiedDiff({ text, language }: Listing): InnerEdit[] {
  if (!/^u?(?:diff|patch)$/.test(language) && !(language === '' && /^(?:diff --git |--- \S.*\n\+\+\+ )/.test(text)))
    return [];
  const lines = text.split('\n');
  const edits: InnerEdit[] = [];
  let file: { path?: NamedPath; isNew?: boolean; isGone?: boolean } = {};
  let start = 0;
  const closeHunk = (end: number): void => {
    const edit = hunkEdit(lines.slice(start, end), start + 1, file.path);
    if (edit && file.isNew) edits.push({ ...edit, kind: 'create', manual: undefined });
    else if (edit) edits.push(file.isGone ? { ...edit, manual: 'it deletes the whole file' } : edit);
    start = end + 1;
  };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ')) {
      closeHunk(at);
      const [from, to] = [line, lines[++at]!].map((header) =>
        header
          .slice(4)
          .split('\t')[0]!
          .replace(/^[ab]\//, ''),
      );
      const isGone = to === '/dev/null';
      const path = asPath(isGone ? from! : to!) ?? { path: to!, doubtful: false };
      file = { path: { ...path, doubtful: false }, isNew: from === '/dev/null', isGone };
      start = at + 1;
    } else if (/^(?:@@|diff --git |index [0-9a-f]+\.\.|(?:new|deleted) file mode )/.test(line)) closeHunk(at);
  }
  closeHunk(lines.length);
  return edits;
}

function hunkEdit(hunk: string[], line: number, path?: NamedPath): InnerEdit | undefined {
  const lines = withoutBlankEdges(hunk.filter((text) => !text.startsWith('\\ ')));
  if (!lines.some((text) => /^[-+]/.test(text))) return undefined;
  const side = (other: string): string[] =>
    lines.filter((text) => !text.startsWith(other)).map((text) => text.slice(1));
  const edit = pair(side('+'), side('-'), line, line, path);
  if (lines.some((text) => /^[^-+ ]/.test(text)))
    return { ...edit, manual: 'some lines of the diff have no +, - or space in front' };
  return edit.before.trim() === '' ? { ...edit, manual: 'the diff quotes no line to place it by' } : edit;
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

function withoutBlankEdges(lines: string[]): string[] {
  const hasText = (line: string): boolean => line.trim() !== '';
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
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

// How a block's code is laid out in its file: indentation, blank lines and commas.
import { isTestFile } from '../../syntax/languages';
import { allItems, type Body, type Item, type Outline } from '../../syntax/outline';
import { indentOf, lineEnd, lineStart } from '../../text/lines';
import { oncePer } from '../../text/memo';
import { contains, overlaps, type Span, type Splice } from '../../text/span';
import { NoPlace, type Site } from './site';

export const indentAt = ({ text }: Outline, offset: number): string =>
  indentOf(text.slice(lineStart(text, offset), lineEnd(text, offset)));

export const startsLine = ({ text }: Outline, offset: number): boolean =>
  text.slice(lineStart(text, offset), offset).trim() === '';

/** Past the comment that follows on the same line, if there is one. */
export function withTrailingComment(outline: Outline, end: number): number {
  const next = end + /^[ \t]*/.exec(outline.text.slice(end, lineEnd(outline.text, end)))![0].length;
  return outline.comments.find(({ start }) => start === next)?.end ?? end;
}

export const endsLine = (outline: Outline, end: number): boolean =>
  outline.text
    .slice(withTrailingComment(outline, end), lineEnd(outline.text, withTrailingComment(outline, end)))
    .trim() === '';

export const isOneLine = (outline: Outline, span: Span): boolean => !outline.textOf(span).includes('\n');

/** One level of indentation: the commonest step from a line that opens something to the next. */
const levelOf = oncePer(({ text }: Outline): string | undefined => {
  const counts = new Map<string, number>();
  for (const [, outer, step] of text.matchAll(/^([ \t]*)\S.*[{:]\n(?=\1(\t| {2,8})\S)/gm))
    if (outer !== undefined) counts.set(step!, (counts.get(step!) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
});

/** Wrapped lines may step in by two levels, so a block that also takes the file's narrower step is in its style. */
function levelOfBlock(block: Outline, ofFile = ''): string | undefined {
  const level = levelOf(block);
  if (!level || level.length <= ofFile.length) return level;
  const stepsAsFile = new RegExp(`^([ \\t]*)\\S.*\\n\\1${ofFile}\\S`, 'm').test(block.text);
  return stepsAsFile ? ofFile : level;
}

/** Strings of several lines, whose indentation is part of their value. A docstring's is not. */
const literalsOf = oncePer((block: Outline): Span[] => {
  const docstrings = allItems(block.items).filter(({ role }) => role === 'preamble');
  return block.tokens.filter(
    (token) =>
      token.kind === 'string' && token.text.includes('\n') && !docstrings.some((item) => contains(item, token)),
  );
});

/** A span of the block, at another indentation and without its gaps. The first line's indentation is included. */
export function laidOut({ block, file, gaps }: Site, span: Span, indent: string): string {
  const base = indentAt(block, span.start);
  const to = levelOf(file);
  const from = levelOfBlock(block, to);
  const lines: string[] = [];
  for (let start = span.start; start <= span.end;) {
    const end = Math.min(lineEnd(block.text, start), span.end);
    const gap = gaps.find((one) => overlaps(one, { start, end }));
    const line = block.text.slice(start, gap ? Math.max(start, gap.start) : end);
    if (literalsOf(block).some((literal) => literal.start < start && start < literal.end)) lines.push(line);
    else if (line.trim() !== '') {
      const own = indentOf(line);
      const deeper = own.startsWith(base) && start > span.start ? own.slice(base.length) : '';
      const code = gap ? line.trim() : line.trimStart();
      lines.push(indent + (from && to ? deeper.replaceAll(from, to) : deeper) + code);
    } else if (!gap) lines.push('');
    start = end + 1;
  }
  return lines.join('\n').replace(/^\n+|\n+$/g, '');
}

/** A place between the items of a list. With no neighbour, the list is empty. */
export interface Slot {
  /** Undefined at the top level. */
  scope: Item | undefined;
  side: 'before' | 'after';
  neighbour?: Span & { commentStart?: number };
}

export const bodyOf = (file: Outline, scope: Item | undefined): Body => scope?.body ?? file;

/** Puts a span of the block into a slot, on lines of its own. */
export function insertion(site: Site, span: Span, { scope, side, neighbour }: Slot): Splice {
  const { file, block } = site;
  const body = bodyOf(file, scope);
  if (!neighbour) return intoEmpty(site, span, scope);
  const top = neighbour.commentStart ?? neighbour.start;
  if (!startsLine(file, top) || !endsLine(file, neighbour.end)) return inLine(site, span, { scope, side, neighbour });

  const code = laidOut(site, span, indentAt(file, neighbour.start));
  const isTight =
    !['declarations', 'members'].includes(body.holds) || (isOneLine(block, span) && isOneLine(file, neighbour));
  const gap = '\n'.repeat(1 + (isTight ? 0 : scope ? 1 : (file.language.blankLines ?? 1)));
  const takesCommas = body.holds === 'entries' && body.items.length > 0 && usesCommas(file, body);
  const endsWithComma = block.tokens.findLast((token) => contains(span, token))?.text === ',';
  const isLast = side === 'after' && file.text[neighbour.end - 1] !== ',';
  const listed = takesCommas && !endsWithComma && !isLast ? withComma(site, span, code) : code;
  if (side === 'before')
    return { start: lineStart(file.text, top), end: lineStart(file.text, top), text: listed + gap };
  const end = lineEnd(file.text, withTrailingComment(file, neighbour.end));
  if (takesCommas && isLast)
    return { start: neighbour.end, end, text: `,${file.text.slice(neighbour.end, end)}${gap}${listed}` };
  return { start: end, end, text: gap + listed };
}

/** Go's groups of constants are the entries that do not. */
const usesCommas = (file: Outline, { items, start }: Body): boolean =>
  items.some(({ end }) => file.text[end - 1] === ',') || file.text[start - 1] !== '(';

function withComma({ block }: Site, span: Span, code: string): string {
  const tail = span.end - (block.tokens.findLast((token) => contains(span, token))?.end ?? span.end);
  return `${code.slice(0, code.length - tail)},${code.slice(code.length - tail)}`;
}

/** Into a list that stands on one line, such as `{ a, b }`. */
function inLine({ file, block }: Site, span: Span, { scope, side, neighbour }: Required<Slot>): Splice {
  const isPlain = !block.comments.some((comment) => overlaps(comment, span));
  const lines = block.textOf(span).split('\n');
  const isList = scope?.body?.holds === 'entries' && lines.slice(0, -1).every((line) => line.endsWith(','));
  if (!isList || !isPlain) throw new NoPlace('its place is in the middle of a line', neighbour.start);
  const code = lines
    .map((line) => line.trim())
    .join(' ')
    .replace(/,$/, '');
  if (side === 'before') return { start: neighbour.start, end: neighbour.start, text: `${code}, ` };
  const end = neighbour.end - (file.text[neighbour.end - 1] === ',' ? 1 : 0);
  return { start: end, end, text: `, ${code}` };
}

function intoEmpty(site: Site, span: Span, scope: Item | undefined): Splice {
  const { file, block } = site;
  const body = bodyOf(file, scope);
  const start = body.start + file.textOf(body).trimEnd().length;
  if (!scope) return { start, end: body.end, text: `${start > 0 ? '\n\n' : ''}${laidOut(site, span, '')}\n` };
  const outer = indentAt(file, scope.start);
  const level = levelOf(file) ?? levelOf(block) ?? file.language.indent;
  return { start, end: body.end, text: `\n${laidOut(site, span, outer + level)}\n${outer}` };
}

/** The end of a scope, above what closes it: a main block, the exports, or the tests in a file of source. */
export function endOf({ file, path }: Site, scope: Item | undefined): Slot {
  const { items } = bodyOf(file, scope);
  const holdsOwnTests = !scope && !isTestFile(path) && items.some(({ role }) => role === 'declaration');
  const closes = ({ role }: Item): boolean => role === 'closing' || (role === 'suite' && holdsOwnTests);
  const main = items.findIndex(({ noun }) => noun === 'main block');
  const last = items.slice(0, main < 0 ? undefined : main).findLastIndex((item) => !closes(item));
  return last < 0 ? { scope, side: 'before', neighbour: items[0] } : { scope, side: 'after', neighbour: items[last] };
}

/** The start of a scope, below its docstring, package line and imports. */
export function startOf({ file }: Site, scope: Item | undefined): Slot {
  const { items } = bodyOf(file, scope);
  const first = items.findIndex(({ role }) => role !== 'preamble' && role !== 'import');
  const last = items.at(first < 0 ? -1 : first - 1);
  return first === 0 ? { scope, side: 'before', neighbour: items[0] } : { scope, side: 'after', neighbour: last };
}

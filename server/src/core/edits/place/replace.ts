// Puts a block's declaration in the place of the file's, unless that may lose what the plan means to keep.
import { includesAll, tokensIn } from '../../syntax/names';
import type { Body, Item, Outline } from '../../syntax/outline';
import { indentOf, lineEnd, lineStart } from '../../text/lines';
import { contains, type Span } from '../../text/span';
import { indentAt, laidOut, startsLine, withTrailingComment } from './layout';
import { NoPlace, titleOf, type Move, type Site } from './site';

/** `last` is for several declarations that take the place of one. */
export function replacement(site: Site, item: Item, old: Item, last = item): Move {
  const { block, file, gaps } = site;
  refuseIfLossy(site, item, { start: item.start, end: last.end }, old);

  // What the block does not show stays: the comments of the declaration, and its attributes or `export`.
  const comment = { start: item.commentStart, end: item.start };
  const hasComment = comment.start < comment.end && !gaps.some((gap) => contains(comment, gap));
  const indent = indentAt(file, old.start);
  const end = withTrailingComment(block, last.end);
  const above = hasComment ? `${laidOut(site, comment, indent).trimStart()}\n${indent}` : '';
  const prefix = item.start === item.ownStart ? file.text.slice(old.start, old.ownStart) : '';
  const written = withDocstringOf(site, item, old, laidOut(site, { start: item.start, end }, indent));
  const code = withCommentsOf(file, old, written).trimStart();
  const lost = file.comments.find((one) => contains(old, one) && !(prefix + code).includes(file.textOf(one)));
  // A comment goes with the statements that it explains. Anywhere else it is about a member that may stay.
  if (lost && old.body?.holds !== 'statements' && !site.directions.rewrites && !hasComments(block, item))
    throw new NoPlace(`it would drop a comment from ${titleOf(old)}`, lost.start, 'partial');
  const keepsComma = file.text[old.end - 1] === ',' && block.text[last.end - 1] !== ',' && end === last.end;
  return {
    start: hasComment ? old.commentStart : old.start,
    end: end > last.end ? withTrailingComment(file, old.end) : old.end,
    text: above + prefix + code + (keepsComma ? ',' : ''),
    says: `replaces ${titleOf(old)}`,
  };
}

const hasComments = ({ comments }: Outline, span: Span): boolean => comments.some((one) => contains(span, one));

/** A function keeps its docstring, unless it comes with its own. */
export const keptDocstring = (item: Item, { body }: Item): Item | undefined =>
  body?.items[0]?.noun === 'docstring' && item.body?.items[0]?.noun !== 'docstring' ? body.items[0] : undefined;

function withDocstringOf(site: Site, item: Item, old: Item, code: string): string {
  const [docstring, first] = [keptDocstring(item, old), item.body?.items[0]];
  if (!docstring || !first || !startsLine(site.block, first.start)) return code;
  const head = laidOut(site, { start: item.start, end: first.commentStart }, indentAt(site.file, old.start));
  return `${head}\n${indentAt(site.file, docstring.start)}${site.file.textOf(docstring)}${code.slice(head.length)}`;
}

/** Gives each line that the new code keeps the comments that it had, unless it comes with its own. */
export function withCommentsOf(file: Outline, old: Span, code: string): string {
  const lines = code.split('\n');
  const onlyLine = (wanted: string): number => {
    const found = lines.flatMap((line, at) => (line.trim() === wanted ? at : []));
    return found.length === 1 && /\w/.test(wanted) ? found[0]! : -1;
  };
  const lineAt = (offset: number): string =>
    file.text.slice(lineStart(file.text, offset), lineEnd(file.text, offset)).trim();
  const comments = file.comments.filter((comment) => contains(old, comment));
  const tokens = file.tokensIn(old);
  const above = new Map<number, string[]>();
  for (const comment of comments) {
    const text = file.textOf(comment);
    if (code.includes(text) || text.includes('\n')) continue;
    if (!startsLine(file, comment.start)) {
      const at = onlyLine(file.text.slice(lineStart(file.text, comment.start), comment.start).trim());
      if (at >= 0) lines[at] += ` ${text}`;
      continue;
    }
    const next = tokens.find(({ start }) => start >= comment.end);
    const at = next ? onlyLine(lineAt(next.start)) : -1;
    const hasOwn = /^\s*(?:\/[/*]|#|\*)/.test(lines[at - 1] ?? '');
    if (at > 0 && !hasOwn) above.set(at, [...(above.get(at) ?? []), indentOf(lines[at]!) + text]);
  }
  return lines.flatMap((line, at) => [...(above.get(at) ?? []), line]).join('\n');
}

const SHORTEST_CUT = 40;
const MEMBERS = ['entry', 'field', 'method'];
/** In code that takes the place of other code, a short comment with one of these words may well stand for that. */
const HINTS_AT_OLD_CODE =
  /\b(?:keep|kept|current|existing|rest|same|unchanged|before|as is|previous|original|here|remain\w*|above|etc|old)\b/i;

/** These do even with code under them. */
const NAMES_OLD_CODE = /^\W*(?:keep the|original|existing|unchanged|rest of)\b/i;

const isEmpty = ({ items }: Body): boolean =>
  items.every(({ role, node }) => role === 'preamble' || node.text === '...' || node.text === 'pass');

function refuseIfLossy(site: Site, item: Item, span: Span, old: Item): void {
  const { block, file, gaps, directions } = site;
  const partial = (reason: string): NoPlace => new NoPlace(reason, old.start, 'partial');
  const leftOut = partial(`a comment in ${titleOf(item)} stands for code that is left out`);
  if (gaps.some((gap) => contains(span, gap))) throw leftOut;
  const tokens = tokensIn(block, span);
  const lost = partsToKeep(site, item, old).find((part) => !block.textOf(span).includes(part));
  if (lost !== undefined) throw partial(`it would drop \`${lost}\` from ${titleOf(old)}`);
  if (old.body?.holds !== 'statements' || isEmpty(old.body)) return;
  if (item.body ? isEmpty(item.body) : !item.isVariable) throw partial(`it leaves out the body of ${titleOf(old)}`);
  const oldTokens = tokensIn(file, old.body);
  if (includesAll(tokens, oldTokens)) return;
  if (directions.addsNew || (old.role === 'test' && !directions.changes))
    throw new NoPlace(`${titleOf(old)} is there already, with other code`, old.start, 'there');
  const kept = shareKept(oldTokens, tokens);
  if (kept < 0.9 && block.comments.some((comment) => contains(span, comment) && mayStandForCode(site, comment)))
    throw leftOut;
  const isCutShort = tokens.length < oldTokens.length * 0.6 && oldTokens.length - tokens.length > SHORTEST_CUT;
  const mayChange = directions.changes || directions.implements;
  if (!directions.rewrites && (isCutShort || (!mayChange && kept < 0.6)))
    throw partial(`it may show only part of ${titleOf(old)}`);
}

/** What a block that takes a declaration's place must still say: its attributes, if it shows any, and its members. */
function partsToKeep({ file, directions }: Site, item: Item, old: Item): string[] {
  const { changes, rewrites, removes } = directions;
  const attributes = item.start < item.ownStart ? file.text.slice(old.start, old.ownStart) : '';
  const kept = removes ? [] : (attributes.match(changes ? /(?<=@|#\[)[\w.:]+/g : /(?:@|#\[).*\S/g) ?? []);
  if (old.body?.holds === 'statements') return kept;
  const tokens = tokensIn(file, { start: old.ownStart, end: old.end });
  const isList = /[,|]/.test(file.textOf(old)) && !rewrites && !removes;
  // "Add to `Kind`" may show only the new entry, and exports are often shown only in part.
  const mayShowPart = old.role === 'closing' ? !rewrites : isList && !changes;
  const isKey = (token: string, at: number): boolean => isList && /^\w+$/.test(token) && /^[:=]$/.test(tokens[at + 1]!);
  const words = (mayShowPart ? tokens : tokens.filter(isKey)).flatMap((token) => token.match(/[\w$]+/g) ?? []);
  return [...kept, ...memberNamesIn(file, old), ...words];
}

/** A new comment with no code under it, or a short one that speaks of the old code. */
function mayStandForCode({ block, file }: Site, comment: Span): boolean {
  const text = block.textOf(comment);
  if (file.text.includes(text) || !startsLine(block, comment.start)) return false;
  const below = /^\n(.*)/.exec(block.text.slice(comment.end, comment.end + 200))?.[1] ?? '';
  const standsAlone = below.trim() === '' || indentOf(below).length < indentAt(block, comment.start).length;
  return standsAlone ? HINTS_AT_OLD_CODE.test(text) || !/[.!]$/.test(text) : NAMES_OLD_CODE.test(text);
}

/** By pairs of neighbouring tokens, as single ones are mostly punctuation. */
function shareKept(oldTokens: string[], tokens: string[]): number {
  const pairsOf = (all: string[]): string[] => all.slice(1).map((token, at) => `${all[at]} ${token}`);
  const [old, made] = [pairsOf(oldTokens), new Set(pairsOf(tokens))];
  return old.length === 0 ? 0 : old.filter((pair) => made.has(pair)).length / old.length;
}

/** The members of a declaration that holds them within other code, as in `Base & { … }` or `object({ … }).strict()`. */
function memberNamesIn({ language }: Outline, { node }: Item): string[] {
  const nameOf = (inner: typeof node): string | undefined => {
    const described = inner !== node && inner.isNamed ? language.describe(inner, []) : undefined;
    return described && MEMBERS.includes(described.noun) && inner.children.length > 0 ? described.name : undefined;
  };
  return node.findAll((inner) => nameOf(inner) !== undefined).map((member) => nameOf(member)!);
}

// Finds the place between statements that a plan's words give.
import type { Anchor } from '../../plan/plan';
import { allItems, type Item, type Outline } from '../../syntax/outline';
import type { SyntaxNode } from '../../syntax/tree';
import { lineEnd } from '../../text/lines';
import { contains, type Span } from '../../text/span';
import { escapeRegExp } from '../../text/words';
import { endsLine, isOneLine, startOf, startsLine, type Slot } from './layout';
import { NO_PLACE_GIVEN, NoPlace, titleOf, type Site } from './site';

export interface Place {
  slot: Slot;
  /** The statements that the code would stand among. */
  around: Span;
  says: string;
}

const LEAVES = /^(?:return|raise|throw)\b/;
const COMPOUND = /^(?:if|for|while|with|try|def|switch|match)\b/;

/** "At the end of `parse`". */
export function atEdge(site: Site, span: Span, scope: Item | undefined): Place {
  const { block, file, directions } = site;
  if (!scope || !directions.edge || directions.isRelative) throw new NoPlace(NO_PLACE_GIVEN, scope?.start);
  const facts = { around: scope, says: `adds its code at the ${directions.edge} of ${titleOf(scope)}` };
  if (directions.edge === 'start') return { slot: startOf(site, scope), ...facts };
  const last = scope.body!.items.at(-1);
  const isResult =
    last && (LEAVES.test(last.node.text) || (file.language.endsInValue && !/[;}]$/.test(file.textOf(last))));
  if (!isResult) return { slot: { scope, side: 'after', neighbour: last }, ...facts };
  // Nothing runs after a function's last `return`, so the end is just above it.
  if (block.items.some((item) => contains(span, item) && LEAVES.test(item.node.text)))
    throw new NoPlace(`both it and ${titleOf(scope)} end by returning`, last.start);
  return { slot: { scope, side: 'before', neighbour: last }, ...facts };
}

/** "After the `load()` call". */
export function atAnchor({ file, block }: Site, anchor: Anchor, scope: Item | undefined): Place {
  const match = onlyMatch(file, anchor, scope);
  const refuse = (reason: string): NoPlace => new NoPlace(reason, match.start);
  if (!anchor.isExact) throw refuse('its words do not give one exact place');
  if (occurrences(block.text, anchor.text, block).some(({ start }) => startsLine(block, start)))
    throw refuse('it repeats code that is there already');

  const ancestors = ancestorsOf(file.root, match);
  const at = ancestors.findLastIndex(
    (node) => startsLine(file, node.start) && endsLine(file, extentOf(file, node).end),
  );
  if (at <= 0) throw refuse('its anchor is not one statement');
  const statement = extentOf(file, ancestors[at]!);
  if (isSoleBody(file, statement)) throw refuse('its anchor is a body with no braces around it');
  const doubt = doubtAbout(file, anchor, statement, match);
  if (doubt) throw refuse(doubt);
  if (anchor.next !== undefined && !isFollowedBy(file, statement, [anchor.next, block.text.trim().split('\n')[0]!]))
    throw refuse(`there is more than one place between \`${anchor.text}\` and \`${anchor.next}\``);

  const items = allItems(file.items);
  const item = items.find(({ node, end }) => node.start === statement.start && end >= statement.end);
  const holder = items.findLast(({ body }) => body && contains(body, statement));
  if (!holder && !file.language.topStatements) throw refuse('its anchor is not in a function');
  const side = anchor.side === 'before' ? 'before' : 'after';
  return {
    slot: { scope: item ? item.parent : holder, side, neighbour: item ?? statement },
    around: ancestors.slice(0, at).findLast((outer) => !contains(statement, outer)) ?? file,
    says: `adds its code ${side} \`${anchor.text}\`${holder ? ` in ${titleOf(holder)}` : ''}`,
  };
}

function onlyMatch(file: Outline, { text }: Anchor, scope: Item | undefined): Span {
  const isCode = (match: Span): boolean => !file.comments.some((comment) => contains(comment, match));
  const matches = occurrences(file.text, text, scope ?? file).filter(
    (match) => /^(?:\/[/*]|#)/.test(text) || isCode(match),
  );
  if (matches.length === 1) return matches[0]!;
  const count = matches.length === 0 ? 'is not there' : `is there ${matches.length} times`;
  throw new NoPlace(`\`${text}\` ${count}${scope ? ` in ${titleOf(scope)}` : ''}`, matches[0]?.start ?? scope?.start);
}

/** "After `if (x) {`" may as well mean inside, and "after the `x` block" one that only holds `x`. */
function doubtAbout(
  file: Outline,
  { text, side, kind, next }: Anchor,
  statement: Span,
  match: Span,
): string | undefined {
  const code = file.textOf(statement);
  const meansAllOfIt = side === 'before' || next !== undefined || /block|loop|case|check|function|method/.test(kind);
  const mayMeanInside = !meansAllOfIt && (kind === 'line' || /[{:(]$/.test(text) || COMPOUND.test(code));
  const isUnclear = isOneLine(file, statement) ? /block|loop/.test(kind) : mayMeanInside;
  if (isUnclear || !isOneLine(file, { start: statement.start, end: match.start }))
    return 'its anchor may mean more than one place';
  return !meansAllOfIt && LEAVES.test(code) ? 'nothing runs after its anchor' : undefined;
}

/** Whether a statement is all that an `if` or a loop governs, so that code beside it would stand outside. */
export function isSoleBody(file: Outline, statement: Span): boolean {
  const outer = ancestorsOf(file.root, statement).findLast(({ start }) => start < statement.start);
  return file.language.bracelessBodies?.test(outer?.type ?? '') ?? false;
}

function isFollowedBy({ text }: Outline, { end }: Span, quotes: string[]): boolean {
  const start = end + Math.max(0, text.slice(end).search(/\S/));
  return quotes.some((quoted) => occurrences(text, quoted, { start, end: lineEnd(text, start) }).length > 0);
}

/** Without the line end that closes it in some grammars, and with its comma or semicolon. */
export function extentOf(outline: Outline, { start, text }: SyntaxNode): Span {
  const end = start + text.trimEnd().length;
  return { start, end: /[,;]/.test(outline.text[end] ?? '') ? end + 1 : end };
}

/** Where quoted code stands as whole words, whatever its spacing. It may trail off with `...`. */
export function occurrences(text: string, quoted: string, within: Span): Span[] {
  const head = quoted.split(/\.\.\.|…/)[0]!.replace(/\(\)$/, '(');
  const parts = head.match(/[\w$]+|\S/g) ?? [];
  if (parts.length === 0) return [];
  const [before, after] = [/^\w/.test(head) ? '(?<![\\w$])' : '', /\w$/.test(head) ? '(?![\\w$])' : ''];
  const pattern = new RegExp(before + parts.map(escapeRegExp).join('\\s*') + after, 'g');
  return [...text.slice(within.start, within.end).matchAll(pattern)].map(({ index, 0: found }) => ({
    start: within.start + index,
    end: within.start + index + found.length,
  }));
}

/** The nodes that hold a span, outermost first. */
export function ancestorsOf(root: SyntaxNode, span: Span): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let node: SyntaxNode | undefined = root; node; node = node.children.find((child) => contains(child, span)))
    ancestors.push(node);
  return ancestors;
}

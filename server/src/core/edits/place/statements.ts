// Statements, cases and other code with no name of its own, which go only where the words say.
import type { Anchor } from '../../plan/plan';
import { allItems, type Item } from '../../syntax/outline';
import type { SyntaxNode } from '../../syntax/tree';
import { lineEnd } from '../../text/lines';
import { contains, type Span } from '../../text/span';
import { landed } from '../../verify/landed';
import { endsLine, indentAt, insertion, isOneLine, laidOut, startOf, startsLine, type Slot } from './layout';
import { declarationsOf, tokensIn } from './names';
import { scopesNamed } from './scope';
import { NO_PLACE_GIVEN, NoPlace, titleOf, type Move, type Site } from './site';

const NEAR = 1000;
const LEAVES = /^(?:return|raise|throw)\b/;

/** The function or type that the words put the code in. */
export function namedScope({ file, directions }: Site): Item | undefined {
  const names = [...directions.scopes, ...(directions.subject ? [directions.subject] : [])];
  const scopes = scopesNamed(
    names,
    declarationsOf(file).filter(({ body }) => body),
  );
  if (scopes.length > 1)
    throw new NoPlace(`its words name both ${titleOf(scopes[0]!)} and ${titleOf(scopes[1]!)}`, scopes[0]!.start);
  return scopes[0];
}

/** `span` is the part of the block to place. */
export function placeStatements(site: Site, span: Span): Move[] {
  const { block, file, path, directions, gaps } = site;
  const scope = namedScope(site);
  const refuse = (reason: string): NoPlace => new NoPlace(reason, scope?.start);
  if (gaps.length > 0) throw refuse('a comment in it stands for code that is left out');
  const lacking = directions.scopes.find(
    (name) => /^[\w$]+(?:\(\))?$/.test(name) && !`${file.text}${block.text}`.includes(name.replace('()', '')),
  );
  if (lacking !== undefined && !scope)
    throw new NoPlace(`\`${lacking}\` is not there`, undefined, (directions.edge ?? directions.anchor) && 'stale');
  const changed = directions.changes && !directions.anchor ? sameStatement(site, span, scope) : undefined;
  if (changed) return changed;
  if (directions.rewrites || directions.removes || !(directions.adds || directions.anchor))
    throw refuse(NO_PLACE_GIVEN);

  const { slot, says } = directions.anchor ? atAnchor(site, directions.anchor, scope) : atEdge(site, span, scope);
  const around = file.textOf(scope ?? slot.around ?? file);
  const presence = landed({ before: '', after: block.textOf(span) }, path, around);
  if (presence === 'exact') return [];
  const near = slot.neighbour?.start;
  if (presence === 'altered') throw new NoPlace('much of it is there already', near);
  // Such a block shows the result, with code that is there already, and not only what is new.
  const oldCode = tokensIn(file, slot.around ?? scope ?? file).join(' ');
  const isOld = (item: Item): boolean =>
    tokensIn(block, item).length > 3 && oldCode.includes(tokensIn(block, item).join(' '));
  const own = block.items.filter((item) => contains(span, item));
  if ([own[0], own.at(-1)].some((item) => item && isOld(item)))
    throw new NoPlace('it repeats code that is there already', near);
  const [written, wanted] = [indentAt(block, span.start), indentAt(file, near ?? 0)];
  if (
    written !== '' &&
    near !== undefined &&
    written[0] === wanted[0] &&
    written !== wanted &&
    block.holds === 'declarations'
  )
    throw new NoPlace('it is indented otherwise than the place that its words give', near);
  return [{ ...insertion(site, span, slot), says }];
}

/** A statement of several lines goes by its first line, as a declaration does by its name. */
function sameStatement(site: Site, span: Span, scope: Item | undefined): Move[] | undefined {
  const { block, file, directions } = site;
  const [item, another] = block.items.filter((one) => contains(span, one));
  if (!item || another || isOneLine(block, item) || block.errors.length > 0) return undefined;
  const head = block.text.slice(item.start, lineEnd(block.text, item.start)).trim();
  const isHead = ({ start, end }: Span): boolean => startsLine(file, start) && endsLine(file, end);
  const [match, twin] = occurrences(file.text, head, scope ?? file).filter(isHead);
  const node =
    match && !twin && /\w.*\w/.test(head)
      ? ancestorsOf(file.root, match).findLast(({ type, start }) => type === item.node.type && start === match.start)
      : undefined;
  if (!node) return undefined;
  const old = { start: node.start, end: node.start + node.text.trimEnd().length };
  const [tokens, oldTokens] = [tokensIn(block, item), tokensIn(file, old)];
  if (tokens.join(' ') === oldTokens.join(' ')) return [];
  if (!directions.rewrites && tokens.length < oldTokens.length) return undefined;
  const code = { start: item.start, end: item.node.start + item.node.text.trimEnd().length };
  return [
    {
      ...old,
      text: laidOut(site, code, indentAt(file, old.start)).trimStart(),
      says: `replaces the statement \`${head}\``,
    },
  ];
}

interface Found {
  slot: Slot & { around?: Span };
  says: string;
}

function atEdge(site: Site, span: Span, scope: Item | undefined): Found {
  const { block, directions } = site;
  if (!scope || !directions.edge || directions.isRelative) throw new NoPlace(NO_PLACE_GIVEN, scope?.start);
  const says = `adds its code at the ${directions.edge} of ${titleOf(scope)}`;
  const { items } = scope.body!;
  if (directions.edge === 'start') return { slot: startOf(site, scope), says };
  const last = items.at(-1);
  const isResult = last && site.file.language.endsInValue === true && !/[;}]$/.test(site.file.textOf(last));
  if (!last || !(isResult || LEAVES.test(last.node.text)))
    return { slot: { scope, side: 'after', neighbour: last }, says };
  // Nothing runs after a function's last `return`, so the end is just above it.
  if (block.items.some((item) => contains(span, item) && LEAVES.test(item.node.text)))
    throw new NoPlace(`both it and ${titleOf(scope)} end by returning`, last.start);
  return { slot: { scope, side: 'before', neighbour: last }, says };
}

function atAnchor({ file, block }: Site, anchor: Anchor, scope: Item | undefined): Found {
  const matches = occurrences(file.text, anchor.text, scope ?? file).filter(
    (match) => /^(?:\/[/*]|#)/.test(anchor.text) || !file.comments.some((comment) => contains(comment, match)),
  );
  const [match] = matches;
  const refuse = (reason: string): NoPlace => new NoPlace(reason, match?.start ?? scope?.start);
  const where = scope ? ` in ${titleOf(scope)}` : '';
  if (!match) throw refuse(`\`${anchor.text}\` is not there${where}`);
  if (matches.length > 1) throw refuse(`\`${anchor.text}\` is there ${matches.length} times${where}`);
  if (!anchor.isExact) throw refuse('its words do not give one exact place');
  if (occurrences(block.text, anchor.text, block).some(({ start }) => startsLine(block, start)))
    throw refuse('it repeats code that is there already');

  const side = anchor.side === 'before' ? 'before' : 'after';
  const ancestors = ancestorsOf(file.root, match);
  const endOf = ({ start, text }: SyntaxNode): number => {
    const end = start + text.trimEnd().length;
    return end + (/[,;]/.test(file.text[end] ?? '') ? 1 : 0);
  };
  const at = ancestors.findLastIndex((node) => startsLine(file, node.start) && endsLine(file, endOf(node)));
  const node = ancestors[at];
  if (!node || at === 0) throw refuse('its anchor is not one statement');
  const neighbour = { start: node.start, end: endOf(node) };
  const isOnFirstLine = isOneLine(file, { start: node.start, end: match.start });
  const namesWhole = anchor.next !== undefined || /block|loop|case|check|function|method/.test(anchor.kind);
  // "After `if (x) {`" may as well mean inside, and "after the `x` block" one that only holds `x`.
  const opens =
    side === 'after' &&
    !namesWhole &&
    (anchor.kind === 'line' ||
      /[{:(]$/.test(anchor.text) ||
      /^(?:if|for|while|with|try|def|switch|match)\b/.test(node.text));
  if (!isOnFirstLine || (isOneLine(file, neighbour) ? /block|loop/.test(anchor.kind) : opens))
    throw refuse('its anchor may mean more than one place');
  if (side === 'after' && LEAVES.test(node.text) && !namesWhole) throw refuse('nothing runs after its anchor');

  const following = file.text.slice(neighbour.end, neighbour.end + NEAR).trimStart();
  if (
    anchor.next !== undefined &&
    occurrences(following, anchor.next, { start: 0, end: lineEnd(following, 0) }).length === 0
  )
    throw refuse(`there is more than one place between \`${anchor.text}\` and \`${anchor.next}\``);

  const item = allItems(file.items).find((one) => one.node.start === node.start && one.end >= neighbour.end);
  const holder = allItems(file.items).findLast(({ body }) => body && contains(body, node));
  if (!holder && file.language.topStatements !== true) throw refuse('its anchor is not in a function');
  const around = ancestors.slice(0, at).findLast((outer) => outer.start < node.start || outer.end > neighbour.end);
  return {
    slot: { scope: item ? item.parent : holder, side, neighbour: item ?? neighbour, around },
    says: `adds its code ${side} \`${anchor.text}\`${holder ? ` in ${titleOf(holder)}` : ''}`,
  };
}

/** Where quoted code stands as whole words, whatever its spacing. It may trail off with `...`. */
function occurrences(text: string, quoted: string, within: Span): Span[] {
  const head = quoted.split(/\.\.\.|…/)[0]!.replace(/\(\)$/, '(');
  const parts = head.match(/[\w$]+|\S/g) ?? [];
  if (parts.length === 0) return [];
  const source = parts.map((part) => part.replace(/\W/g, '\\$&')).join(String.raw`\s*`);
  const pattern = new RegExp(
    `${/^\w/.test(head) ? '(?<![\\w$])' : ''}${source}${/\w$/.test(head) ? '(?![\\w$])' : ''}`,
    'g',
  );
  return [...text.slice(within.start, within.end).matchAll(pattern)].map(({ index, 0: found }) => ({
    start: within.start + index,
    end: within.start + index + found.length,
  }));
}

/** The nodes that hold a span, outermost first. */
function ancestorsOf(root: SyntaxNode, span: Span): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let node: SyntaxNode | undefined = root; node; node = node.children.find((child) => contains(child, span)))
    ancestors.push(node);
  return ancestors;
}

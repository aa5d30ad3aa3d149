// Statements, cases and other code with no name of its own, which go only where the words say.
import { unformatted } from '../../landed/code';
import { landed, type Landed } from '../../landed/landed';
import { declarationsOf, tokensIn } from '../../syntax/names';
import type { Item } from '../../syntax/outline';
import { lineEnd } from '../../text/lines';
import { contains, type Span } from '../../text/span';
import { ancestorsOf, atAnchor, atEdge, extentOf, occurrences, type Place } from './anchors';
import { endsLine, indentAt, insertion, isOneLine, laidOut, startsLine } from './layout';
import { withCommentsOf } from './replace';
import { scopesNamed } from './scope';
import { LEFT_OUT, NO_PLACE_GIVEN, NoPlace, titleOf, type Move, type Site } from './site';

/** `span` is the part of the block to place. */
export function placeStatements(site: Site, span: Span): Move[] {
  const { directions, gaps } = site;
  const { adds, changes, rewrites, removes, anchor } = directions;
  const scope = namedScope(site);
  if (gaps.length > 0) throw new NoPlace(LEFT_OUT, scope?.start, 'partial');
  const changed = changes && !anchor ? replaceStatement(site, span, scope) : undefined;
  if (changed) return changed;
  if (rewrites || removes || !(adds || anchor)) throw new NoPlace(NO_PLACE_GIVEN, scope?.start);

  const place = anchor ? atAnchor(site, anchor, scope) : atEdge(site, span, scope);
  if (standsAt(site, span, place)) return [];
  refuseIfMisfit(site, span, place);
  return [{ ...insertion(site, span, place.slot), says: place.says }];
}

/** The function or type that the words put the code in. */
function namedScope({ block, file, directions }: Site): Item | undefined {
  const { scopes, subject, edge, anchor } = directions;
  const withBodies = declarationsOf(file).filter(({ body }) => body);
  const [scope, another] = scopesNamed(subject === undefined ? scopes : [...scopes, subject], withBodies);
  if (another) throw new NoPlace(`its words name both ${titleOf(scope!)} and ${titleOf(another)}`, scope!.start);
  const isNowhere = (name: string): boolean =>
    /^[\w$]+$/.test(name) && !file.text.includes(name) && !block.text.includes(name);
  const lacking = scope ? undefined : scopes.map((name) => name.replace('()', '')).find(isNowhere);
  if (lacking !== undefined) throw new NoPlace(`\`${lacking}\` is not there`, undefined, (edge ?? anchor) && 'stale');
  return scope;
}

function standsAt({ block, file, path, directions }: Site, span: Span, { slot, around }: Place): boolean {
  const code = block.textOf(span);
  const presenceIn = (part: Span): Landed => {
    const answer = landed({ before: '', after: code }, path, file.textOf(part));
    // At its very place, even one word shows.
    return answer === 'unknown' && unformatted(file.textOf(part)).includes(unformatted(code)) ? 'exact' : answer;
  };
  const { start, end } = slot.neighbour ?? around;
  const presence = presenceIn(around);
  if (presence === 'altered') throw new NoPlace('much of it is there already', start);
  if (presence !== 'exact' || code.includes('\n')) return presence === 'exact';
  // One line may be wanted twice in a function, so it must stand at its place.
  const reach = code.length + indentAt(file, start).length + 2;
  const [above, below] = [Math.max(0, start - reach), end + reach];
  const beside = slot.side === 'before' ? { start: above, end: start } : { start: end, end: below };
  if (presenceIn(directions.anchor ? beside : { start: above, end: below }) === 'exact') return true;
  throw new NoPlace('the same line stands nearby already', start, 'partial');
}

function refuseIfMisfit({ block, file }: Site, span: Span, { slot, around }: Place): void {
  const near = slot.neighbour?.start;
  const oldCode = tokensIn(file, around).join(' ');
  const own = block.items.filter((item) => contains(span, item));
  const edges = [...own.slice(0, 1), ...own.slice(-1)].map((item) => tokensIn(block, item));
  // Such a block shows the result, and not only what is new.
  if (edges.some((tokens) => tokens.length > 3 && oldCode.includes(tokens.join(' '))))
    throw new NoPlace('it repeats code that is there already', near);
  if (near === undefined || block.holds !== 'declarations') return;
  const [written, wanted] = [indentAt(block, span.start), indentAt(file, near)];
  if (written !== '' && written[0] === wanted[0] && written !== wanted)
    throw new NoPlace('it is indented otherwise than the place that its words give', near);
}

/** A statement of several lines goes by its first line, as a declaration does by its name. */
function replaceStatement(site: Site, span: Span, scope: Item | undefined): Move[] | undefined {
  const { block, file, directions } = site;
  const [item, another] = block.items.filter((one) => contains(span, one));
  if (!item || another || isOneLine(block, item) || block.errors.length > 0) return undefined;
  const head = block.text.slice(item.start, lineEnd(block.text, item.start)).trim();
  const isWholeLine = ({ start, end }: Span): boolean => startsLine(file, start) && endsLine(file, end);
  const [match, twin] = occurrences(file.text, head, scope ?? file).filter(isWholeLine);
  if (!match || twin || !/\w\W+\w/.test(head)) return undefined;
  const node = ancestorsOf(file.root, match).findLast(
    ({ type, start }) => type === item.node.type && start === match.start,
  );
  if (!node) return undefined;

  const old = extentOf(file, node);
  const [tokens, oldTokens] = [tokensIn(block, item), tokensIn(file, old)];
  if (tokens.join(' ') === oldTokens.join(' ')) return [];
  if (!directions.rewrites && tokens.length < oldTokens.length) return undefined;
  const text = withCommentsOf(file, old, laidOut(site, item, indentAt(file, old.start))).trimStart();
  return [{ ...old, text, says: `replaces the statement \`${head}\`` }];
}

// Merges a block's declarations into a scope: new names are added, and a name that is there once is replaced.
import type { Body, Item, Outline } from '../../syntax/outline';
import { contains, type Span } from '../../text/span';
import { listed } from '../../text/words';
import { bodyOf, endOf, indentAt, insertion, laidOut, withTrailingComment, type Slot } from './layout';
import { isSame, tokensIn } from './names';
import { NoPlace, titleOf, type Move, type Site } from './site';

const codeOf = (outline: Outline, span: Span): string => tokensIn(outline, span).join(' ');

/** The items of the file that one of the block's stands for. What has no name is known by its code. */
export function counterparts({ block, file }: Site, item: Item, among: Item[]): Item[] {
  const namesakes = item.name === undefined ? [] : among.filter((other) => isSame(item, other));
  if (item.name !== undefined && namesakes.length <= 1) return namesakes;
  const candidates = item.name === undefined ? among.filter(({ node }) => node.type === item.node.type) : namesakes;
  const code = codeOf(block, item);
  const equal = candidates.find((other) => codeOf(file, other) === code);
  return equal ? [equal] : namesakes;
}

/** `slot` is where the plan's words put new items. Without it they stay beside their neighbours in the block. */
export function merge(site: Site, items: Item[], scope: Item | undefined, slot?: Slot): Move[] {
  const existing = bodyOf(site.file, scope).items;
  const olds = items.map((item) => {
    const found = counterparts(site, item, existing);
    if (found.length > 1) throw new NoPlace(`${titleOf(item)} is there ${found.length} times`, found[0]!.start);
    return found[0];
  });
  const twice = items.find(
    (item, at) =>
      item.body && item.noun !== 'rule' && items.slice(0, at).some((other) => other.body && isSame(item, other)),
  );
  if (twice && twice.noun !== 'impl')
    throw new NoPlace(`it shows ${titleOf(twice)} twice`, olds[items.indexOf(twice)]?.start);

  const moves: Move[] = [];
  for (let at = 0; at < items.length; at++) {
    const old = olds[at];
    if (old) {
      moves.push(...update(site, items[at]!, old));
      continue;
    }
    const first = at;
    while (
      at + 1 < items.length &&
      !olds[at + 1] &&
      siblingsOf(site, items[at]!).indexOf(items[at + 1]!) === siblingsOf(site, items[at]!).indexOf(items[at]!) + 1
    )
      at++;
    const run = items.slice(first, at + 1);
    const hasGap = (above: Item, below: Item): boolean =>
      site.gaps.some((gap) => contains({ start: above.end, end: below.start }, gap));
    const [previous, next] = [olds[first - 1], olds[at + 1]];
    const beside: Slot | undefined =
      previous && previous.role !== 'closing' && !hasGap(items[first - 1]!, run[0]!)
        ? { scope, side: 'after', neighbour: previous }
        : next && !hasGap(run.at(-1)!, items[at + 1]!)
          ? { scope, side: 'before', neighbour: next }
          : undefined;
    moves.push(addition(site, run, slot ?? beside ?? endOf(site, scope)));
  }
  return moves;
}

const siblingsOf = ({ block }: Site, item: Item): Item[] => bodyOf(block, item.parent).items;

function addition(site: Site, run: Item[], slot: Slot): Move {
  const { block, gaps } = site;
  const [first, last] = [run[0]!, run.at(-1)!];
  const broken = run.find((item) => gaps.some((gap) => contains(item, gap)));
  if (broken)
    throw new NoPlace(`a comment in ${titleOf(broken)} stands for code that is left out`, slot.neighbour?.end);
  // Comments that stand apart, such as a banner, go with what follows them.
  const previous = siblingsOf(site, first).findLast(({ end }) => end <= first.start);
  const from = previous ? withTrailingComment(block, previous.end) : Math.max(0, bodyOf(block, first.parent).start);
  const start =
    block.comments.find((comment) => from <= comment.start && comment.end <= first.start)?.start ?? first.start;
  const names = run.flatMap(({ name }) => (name === undefined ? [] : `\`${name}\``));
  const { scope, side, neighbour } = slot;
  const neighbourName = bodyOf(site.file, scope).items.find((item) => item === neighbour)?.name;
  const place = scope ? ` to ${titleOf(scope)}` : neighbourName ? ` ${side} \`${neighbourName}\`` : '';
  return {
    ...insertion(site, { start: Math.min(start, first.commentStart), end: withTrailingComment(block, last.end) }, slot),
    says: `adds ${names.length > 0 ? listed(names, 3) : 'its code'}${place}`,
    onlyAddsMembers: scope !== undefined && scope.body?.holds !== 'declarations',
  };
}

function update(site: Site, item: Item, old: Item): Move[] {
  const { block, file, gaps, directions } = site;
  const shown = { start: item.start === item.ownStart ? old.ownStart : old.start, end: old.end };
  if (codeOf(block, item) === codeOf(file, shown)) return commentOnly(site, item, old);
  const hasMembers = (one: Item): boolean => one.body !== undefined && one.body.holds !== 'statements';
  if (!hasMembers(old) || old.body!.items.length === 0) return [replacement(site, item, old)];
  if (!hasMembers(item)) throw new NoPlace(`it would drop the members of ${titleOf(old)}`, old.start);
  const hasGap = gaps.some((gap) => contains(item, gap));
  if (!hasGap && showsAllOf(site, item, old)) return [replacement(site, item, old)];

  const unshown = old.body!.items.filter(
    (member) => !item.body!.items.some((shown) => counterparts(site, shown, [member]).length > 0),
  );
  // Without a name, an entry that is new cannot be told from one that has changed.
  const mayBeChanged =
    unshown.some(({ name, role }) => name === undefined && role !== 'import' && role !== 'preamble') &&
    item.body!.items.some(
      (shown) =>
        shown.name === undefined && shown.role !== 'import' && counterparts(site, shown, old.body!.items).length === 0,
    );
  const mayBeDropped =
    unshown.length > 0 && !hasGap && (directions.removes || (directions.rewrites && old.body!.holds === 'entries'));
  if (mayBeDropped || (mayBeChanged && !hasGap && !directions.adds))
    throw new NoPlace(`it leaves out members of ${titleOf(old)}, which may be meant to go or to stay`, old.start);
  return [...headChange(site, item, old), ...merge(site, item.body!.items, old)];
}

/** Whether nothing is lost if the block's declaration takes the place of the file's. */
function showsAllOf(site: Site, item: Item, old: Item): boolean {
  const { block, file } = site;
  const keepsComments = file.comments.every(
    (comment) => !contains(old, comment) || block.textOf(item).includes(file.textOf(comment)),
  );
  const keepsMembers = old.body!.items.every((member) => {
    const shown = item.body!.items.find((one) => counterparts(site, one, [member]).length > 0);
    return shown && (codeOf(block, shown) === codeOf(file, member) || !member.body);
  });
  return keepsComments && keepsMembers && includesAll(headOf(block, item), headOf(file, old));
}

const headOf = (outline: Outline, item: Item): string[] =>
  tokensIn(outline, { start: item.start, end: item.body!.start });

const includesAll = (tokens: string[], others: string[]): boolean => others.every((token) => tokens.includes(token));

/** A block that shows some members often shortens the line above them, and at times adds to it. */
function headChange(site: Site, item: Item, old: Item): Move[] {
  const { block, file } = site;
  const [head, oldHead] = [headOf(block, item), headOf(file, old)];
  if (includesAll(oldHead, head)) return [];
  if (!includesAll(head, oldHead))
    throw new NoPlace(`it shows part of ${titleOf(old)}, under another first line`, old.start);
  const endOfHead = (outline: Outline, { body }: Item): number =>
    outline.tokens.findLast(({ end }) => end <= body!.start)!.end;
  const text = laidOut(site, { start: item.start, end: endOfHead(block, item) }, indentAt(file, old.start)).trimStart();
  return [{ start: old.start, end: endOfHead(file, old), text, says: `changes ${titleOf(old)}` }];
}

/** The same code, with a comment that the file lacks. */
function commentOnly(site: Site, item: Item, old: Item): Move[] {
  const { block, file, gaps, directions } = site;
  const isNew = (comment: Span): boolean =>
    contains({ start: item.commentStart, end: item.end }, comment) &&
    !gaps.includes(comment) &&
    !file.text.includes(block.textOf(comment).split('\n').at(-2)?.trim() ?? block.textOf(comment));
  return directions.changes && !item.parent && block.comments.some(isNew) ? [replacement(site, item, old)] : [];
}

const SHORTEST_CUT = 40;

const isEmpty = ({ items }: Body): boolean =>
  items.every(({ role, node }) => role === 'preamble' || node.text === '...' || node.text === 'pass');

export function replacement(site: Site, item: Item, old: Item, last = item): Move {
  const { block, file, gaps, directions } = site;
  const refuse = (reason: string): NoPlace => new NoPlace(reason, old.start);
  if (gaps.some((gap) => contains({ start: item.start, end: last.end }, gap)))
    throw refuse(`a comment in ${titleOf(item)} stands for code that is left out`);
  const [tokens, oldTokens] = [tokensIn(block, { start: item.start, end: last.end }), tokensIn(file, old)];
  if (old.body?.holds === 'statements') {
    const isBodiless = item.body ? isEmpty(item.body) : !item.isVariable;
    if (isBodiless && !isEmpty(old.body)) throw refuse(`it leaves out the body of ${titleOf(old)}`);
    const isCutShort = tokens.length < oldTokens.length * 0.6 && oldTokens.length - tokens.length > SHORTEST_CUT;
    if (isCutShort && !directions.rewrites) throw refuse(`it may show only part of ${titleOf(old)}`);
    const isAddedAnew = directions.addsNew || (old.role === 'test' && !directions.changes);
    if (isAddedAnew && !includesAll(tokens, oldTokens))
      throw new NoPlace(`${titleOf(old)} is there already, with other code`, old.start, 'there');
  }

  // What the block does not show stays: the comments around the declaration, and its attributes or `export`.
  const hasComment =
    item.commentStart < item.start && !gaps.some((gap) => contains({ start: item.commentStart, end: item.start }, gap));
  const keepsPrefix = item.start === item.ownStart && old.start < old.ownStart;
  const end = withTrailingComment(block, last.end);
  const indent = indentAt(file, old.start);
  const comment = hasComment
    ? `${laidOut(site, { start: item.commentStart, end: item.start }, indent).trimStart()}\n${indent}`
    : '';
  const prefix = keepsPrefix ? file.text.slice(old.start, old.ownStart) : '';
  const code = laidOut(site, { start: item.start, end }, indent).trimStart();
  const keepsComma = file.text[old.end - 1] === ',' && block.text[last.end - 1] !== ',' && end === last.end;
  return {
    start: hasComment ? old.commentStart : old.start,
    end: end > last.end ? withTrailingComment(file, old.end) : old.end,
    text: comment + prefix + code + (keepsComma ? ',' : ''),
    says: `replaces ${titleOf(old)}`,
  };
}

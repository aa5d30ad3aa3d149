// Merges a block's declarations into a scope: new names are added, and a name that is there once is replaced.
import { includesAll, isSame, tokensIn } from '../../syntax/names';
import type { Item, Outline } from '../../syntax/outline';
import type { SyntaxNode } from '../../syntax/tree';
import { contains, type Span } from '../../text/span';
import { listed } from '../../text/words';
import { placeImports } from './imports';
import { bodyOf, endOf, indentAt, insertion, laidOut, withTrailingComment, type Slot } from './layout';
import { keptDocstring, replacement } from './replace';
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
  const olds = items.map((item, at) => {
    const found = counterparts(site, item, bodyOf(site.file, scope).items);
    if (found.length > 1) throw new NoPlace(`${titleOf(item)} is there ${found.length} times`, found[0]!.start);
    // A selector or an `impl` may stand twice, where a function would be shown as it was and as it is to be.
    if (item.body?.holds === 'statements' && items.slice(0, at).some((other) => other.body && isSame(item, other)))
      throw new NoPlace(`it shows ${titleOf(item)} twice`, found[0]?.start);
    refuseIfTaken(site, item, scope, found[0]);
    return found[0];
  });
  const hasGap = (at: number): boolean =>
    site.gaps.some((gap) => contains({ start: items[at - 1]!.end, end: items[at]!.start }, gap));
  const follows = (at: number): boolean =>
    siblingsOf(site, items[at]!).findLast(({ end }) => end <= items[at]!.start) === items[at - 1];

  const moves: Move[] = [];
  for (let first = 0, next = 1; first < items.length; first = next++) {
    const old = olds[first];
    if (old) {
      moves.push(...update(site, items[first]!, old));
      continue;
    }
    while (next < items.length && !olds[next] && follows(next)) next++;
    const run = items.slice(first, next);
    const [above, below] = [olds[first - 1], olds[next]];
    let beside: Slot | undefined;
    if (above && above.role !== 'closing' && !hasGap(first)) beside = { scope, side: 'after', neighbour: above };
    else if (below && !hasGap(next)) beside = { scope, side: 'before', neighbour: below };
    moves.push(addition(site, run, slot ?? beside ?? usualSlot(site, run, scope)));
  }
  return moves;
}

/** Refuses an item that would clash with another than the one that it stands for, or lose that one's other names. */
function refuseIfTaken({ file }: Site, item: Item, scope: Item | undefined, old: Item | undefined): void {
  const { items } = bodyOf(file, scope);
  const { name, names = [] } = item;
  const shared = items.find((one) => one.names?.includes(name ?? '') && one.names.some((own) => !names.includes(own)));
  if (shared) throw new NoPlace(`\`${name}\` is declared together with other names`, shared.start);
  if (old || scope) return;
  const main = item.isMain ? items.find(({ isMain }) => isMain) : undefined;
  if (main) throw new NoPlace(`a file has only one of its kind, and this one has ${titleOf(main)}`, main.start);
  if (name === undefined || item.isVariable || item.role !== 'declaration') return;
  // A function may be declared under `if` or `try`.
  const isNamesake = (node: SyntaxNode): boolean => node.type === item.node.type && node.field('name')?.text === name;
  const [nested] = items.flatMap(({ role, node }) => (role === 'statement' ? node.findAll(isNamesake) : []));
  if (nested) throw new NoPlace(`\`${name}\` is there already, inside a statement`, nested.start);
}

/** Fields and other one-line declarations join their kind. All else goes at the end, above what starts a script. */
function usualSlot(site: Site, run: Item[], scope: Item | undefined): Slot {
  const { items, holds } = bodyOf(site.file, scope);
  const isBrief = ({ noun, body }: Item): boolean =>
    holds === 'members' ? noun === 'field' || noun === 'variable' : noun === 'mod' && !body;
  const kin = run.every(isBrief) ? items.findLast(isBrief) : undefined;
  if (kin) return { scope, side: 'after', neighbour: kin };
  const end = endOf(site, scope);
  if (scope || run.some(({ isVariable, role }) => isVariable || role !== 'declaration')) return end;
  const last = items
    .slice(0, items.findIndex((item) => item === end.neighbour) + 1)
    .findLast(({ role }) => role !== 'statement');
  return end.side === 'after' && last?.role === 'declaration' && !last.isVariable ? { ...end, neighbour: last } : end;
}

/** A block's members, less its docstring and Python's `...`. */
const membersOf = ({ gaps }: Site, { body }: Item): Item[] =>
  body!.items.filter((item) => item.role !== 'preamble' && !gaps.includes(item));

const siblingsOf = ({ block }: Site, item: Item): Item[] => bodyOf(block, item.parent).items;

function addition(site: Site, run: Item[], slot: Slot): Move {
  const { block, gaps } = site;
  const [first, last] = [run[0]!, run.at(-1)!];
  const broken = run.find((item) => gaps.some((gap) => contains(item, gap)));
  if (broken)
    throw new NoPlace(
      `a comment in ${titleOf(broken)} stands for code that is left out`,
      slot.neighbour?.end,
      'partial',
    );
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
  const start = item.start === item.ownStart ? old.ownStart : old.start;
  const kept = keptDocstring(item, old) ?? { start: old.end, end: old.end };
  const shown = [...tokensIn(file, { start, end: kept.start }), ...tokensIn(file, { start: kept.end, end: old.end })];
  if (codeOf(block, item) === shown.join(' ')) return commentOnly(site, item, old);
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
    membersOf(site, item).some(
      (shown) =>
        shown.name === undefined && shown.role !== 'import' && counterparts(site, shown, old.body!.items).length === 0,
    );
  const mayBeDropped =
    unshown.length > 0 && !hasGap && (directions.removes || (directions.rewrites && old.body!.holds === 'entries'));
  if (mayBeDropped || (mayBeChanged && !hasGap && !directions.adds))
    throw new NoPlace(`it leaves out members of ${titleOf(old)}, which may be meant to go or to stay`, old.start);
  const members = membersOf(site, item);
  const declared = members.filter(({ role }) => role !== 'import');
  return [...headChange(site, item, old), ...placeImports(site, members, old), ...merge(site, declared, old)];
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

/** A block that shows some members often shortens the line above them, and at times adds to it. */
function headChange(site: Site, item: Item, old: Item): Move[] {
  const { block, file } = site;
  const [head, oldHead] = [headOf(block, item), headOf(file, old)];
  if (includesAll(oldHead, head)) return [];
  if (!includesAll(head, oldHead))
    throw new NoPlace(`it shows part of ${titleOf(old)}, under another first line`, old.start);
  const endOfHead = (outline: Outline, { start, body }: Item): number =>
    outline.tokensIn({ start, end: body!.start }).at(-1)!.end;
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

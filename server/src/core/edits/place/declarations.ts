// Sorts a block's code into imports, declarations and statements, and places each.
import { declarationsOf, itemsNamed } from '../../syntax/names';
import type { Item } from '../../syntax/outline';
import { placeImports } from './imports';
import { bodyOf, endOf, indentAt, startOf, withTrailingComment, type Slot } from './layout';
import { counterparts, merge } from './merge';
import { replacement } from './replace';
import { anchorItem, areMembers, chooseScope, scopesNamed } from './scope';
import { NO_PLACE_GIVEN, NoPlace, type Move, type Site } from './site';
import { placeStatements } from './statements';

export function placeCode(site: Site): Move[] {
  const { block, file } = site;
  if (block.errors.length > 0 || block.holds === 'statements') return placeStatements(site, trimmed(site, block.start));
  const imports = block.items.filter(({ role }) => role === 'import');
  const preamble = block.items.filter(({ role }) => role === 'preamble');
  const items = block.items.filter(
    (item) => !imports.includes(item) && !preamble.includes(item) && !site.gaps.includes(item),
  );
  const otherPackage = preamble.find(
    (item) => item.noun === 'package line' && counterparts(site, item, file.items).length === 0,
  );
  if (otherPackage) throw new NoPlace('it is for another package than the file', 0);
  if (items.length === 0) {
    if (imports.length === 0) throw new NoPlace(NO_PLACE_GIVEN);
    const [scope] = scopesNamed(
      site.directions.scopes,
      file.items.filter(({ noun }) => noun === 'mod'),
    );
    return placeImports(site, imports, scope);
  }
  if (areStatements(site, items)) {
    const above = block.items.findLast(({ end }) => end <= items[0]!.start);
    if (imports.some(({ start }) => start > items[0]!.start)) throw new NoPlace(NO_PLACE_GIVEN);
    return [
      ...placeStatements(site, trimmed(site, above ? withTrailingComment(block, above.end) : 0)),
      ...placeImports(site, imports, undefined),
    ];
  }
  const renamed = renaming(site, items);
  if (renamed) return [...placeImports(site, imports, undefined), renamed];
  const scope = chooseScope(site, items);
  refuseIfNothingToChange(site, items, scope);
  return [
    ...placeImports(site, imports, scope?.noun === 'mod' ? scope : undefined),
    ...merge(site, items, scope, statedSlot(site, items, scope)),
  ];
}

function trimmed({ block }: Site, from: number): { start: number; end: number } {
  const rest = block.text.slice(from);
  return { start: from + rest.length - rest.trimStart().length, end: from + rest.trimEnd().length };
}

/** Whether the block is code to be run in order, as against declarations or the entries of a list. */
function areStatements(site: Site, items: Item[]): boolean {
  const { block, file, directions } = site;
  const isLoose = ({ role, isVariable }: Item): boolean => role === 'statement' || isVariable === true;
  if (block.holds !== 'declarations') {
    const isForList = scopesNamed(directions.scopes, declarationsOf(file)).some(
      ({ body }) => body && body.holds !== 'statements',
    );
    return !isForList && directions.anchor !== undefined && !anchorItem(site)?.parent;
  }
  const statements = items.filter(
    (item) => item.role === 'statement' && counterparts(site, item, file.items).length === 0,
  );
  if (!items.every(isLoose))
    return statements.length > 0 && !items.some(({ role }) => role === 'test' || role === 'suite');
  if (items.some(({ role }) => role === 'statement')) return true;

  const [scope] = scopesNamed(directions.scopes, declarationsOf(file)).filter(
    ({ name }) => !items.some((item) => item.name === name),
  );
  if (scope?.body) return scope.body.holds === 'statements';
  const beside = anchorItem(site);
  if (beside) return beside.parent?.body?.holds === 'statements';
  const isIndented = indentAt(block, items[0]!.start) !== '';
  if (!isIndented && items.some((item) => counterparts(site, item, file.items).length > 0)) return false;
  const looksGlobal = ({ name, noun }: Item): boolean =>
    noun !== 'variable' || /^_*[A-Z]/.test(name ?? '') || file.language.topStatements !== true;
  return isIndented || !(items.every(looksGlobal) || directions.edge === 'start' || directions.calls === 'constant');
}

/** "Replace `old` with", where the block declares another name. */
function renaming(site: Site, items: Item[]): Move | undefined {
  const { file, directions } = site;
  if (
    !directions.rewrites ||
    directions.subject === undefined ||
    itemsNamed(directions.subject, declarationsOf(site.block)).length > 0
  )
    return undefined;
  const [old, twin] = itemsNamed(directions.subject, declarationsOf(file));
  if (!old || twin || (old.body && old.body.holds !== 'statements') || !items.some(({ noun }) => noun === old.noun))
    return undefined;
  if (items.some((item) => counterparts(site, item, bodyOf(file, old.parent).items).length > 0)) return undefined;
  return replacement(site, items[0]!, old, items.at(-1));
}

/** Words that only change something cannot be met by adding to the file. */
function refuseIfNothingToChange(site: Site, items: Item[], scope: Item | undefined): void {
  const { file, directions } = site;
  const existing = bodyOf(file, scope).items;
  const { subject } = directions;
  const [meant] = subject === undefined ? [] : itemsNamed(subject, items);
  if (meant && !directions.adds && !declarationsOf(file).some(({ name }) => name === meant.name))
    throw new NoPlace(`\`${meant.name}\` is not there`, undefined, 'stale');
  const grouped = existing.flatMap(({ noun, body }) => (noun === 'group' ? body!.items : []));
  const twin = grouped.find(({ name }) =>
    items.some((item) => item.name === name && counterparts(site, item, existing).length === 0),
  );
  if (twin) throw new NoPlace(`\`${twin.name}\` is there already, in a group`, twin.start);
  if (items.some((item) => counterparts(site, item, existing).length > 0)) return;
  const namesake = existing.find((old) => items.some(({ name, noun }) => name === old.name && noun === old.noun));
  // A method whose parameters differ may be a new overload, or the old one changed.
  if (namesake?.qualifier?.startsWith('(') && !directions.addsNew)
    throw new NoPlace(`\`${namesake.name}\` is there, with other parameters`, namesake.start);
  if (directions.rewrites || (directions.removes && !directions.adds))
    throw new NoPlace('nothing of the same name is there to be replaced', scope?.start);
}

function statedSlot(site: Site, items: Item[], scope: Item | undefined): Slot | undefined {
  const { anchor, edge } = site.directions;
  const neighbour = anchorItem(site);
  if (neighbour && neighbour.parent === scope)
    return { scope, side: anchor!.side === 'before' ? 'before' : 'after', neighbour };
  if (edge === 'start' && (scope || !areMembers(site, items))) return startOf(site, scope);
  return edge === 'end' ? endOf(site, scope) : undefined;
}

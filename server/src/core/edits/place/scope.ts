// Which scope of a file a block's declarations are for.
import { isTestFile } from '../../syntax/languages';
import { declarationsOf, itemsNamed, namesOutOfReach, TRAIT_FOR_TYPE } from '../../syntax/names';
import { allItems, type Item } from '../../syntax/outline';
import { listed, unique } from '../../text/words';
import { indentAt } from './layout';
import { counterparts } from './merge';
import { NO_PLACE_GIVEN, NoPlace, titleOf, type Site } from './site';

export function areMembers({ block, directions }: Site, items: Item[]): boolean {
  const areCalledMethods =
    directions.calls === 'method' && block.language.plainMembers && items.every(({ noun }) => noun === 'function');
  return block.holds !== 'declarations' || areCalledMethods || items.some(({ isMember }) => isMember);
}

/** The declaration that the words put the block beside, if the file has it once. */
export function anchorItem({ file, directions: { anchor } }: Site): Item | undefined {
  const found = anchor ? itemsNamed(anchor.text, declarationsOf(file)) : [];
  const outermost = found.length > 1 ? found.filter(({ parent }) => !parent) : found;
  return outermost.length === 1 ? outermost[0] : undefined;
}

/** Of scopes within each other, the innermost. Two that stand apart are both kept. */
function innermost(scopes: Item[]): Item[] {
  const holds = (outer: Item, inner: Item): boolean =>
    inner.parent !== undefined && (inner.parent === outer || holds(outer, inner.parent));
  return unique(scopes).filter((scope) => !scopes.some((other) => holds(scope, other)));
}

export const scopesNamed = (names: string[], candidates: Item[]): Item[] =>
  innermost(names.flatMap((name) => itemsNamed(name, candidates)));

function theOne(scopes: Item[]): Item | undefined {
  if (scopes.length > 1) throw new NoPlace(`it fits ${listed(unique(scopes.map(titleOf)), 3)} alike`, scopes[0]!.start);
  return scopes[0];
}

/** Undefined is the top level. */
export function chooseScope(site: Site, items: Item[]): Item | undefined {
  const { file, directions } = site;
  const members = areMembers(site, items);
  const candidates = allItems(file.items).filter((scope) => canHold(site, scope, items));
  const holdsNamesake = (among: Item[]): boolean =>
    items.some((item) => item.name !== undefined && counterparts(site, item, among).length > 0);

  const named = scopesNamed(directions.scopes, candidates).filter(
    (scope) => !items.some(({ name }) => name === scope.name),
  );
  const isOneType = named.every(({ noun }) => noun === 'impl');
  if (named.length > 1 && (directions.changes || isOneType) && named.some(({ body }) => holdsNamesake(body!.items)))
    return theOne(named.filter(({ body }) => holdsNamesake(body!.items)));
  // Of a type's `impl` blocks, the one that is for no trait takes new methods.
  const own = named.filter(({ qualifier }) => qualifier === 'impl');
  if (named.length > 0) return theOne(own.length > 0 ? own : named);
  refuseIfNamedInVain(site, items);
  // "Update `Cart.add`".
  const [subject, twin] = itemsNamed(directions.subject ?? '', declarationsOf(file));
  if (members && subject?.parent && !twin && candidates.includes(subject.parent) && holdsNamesake([subject]))
    return subject.parent;
  if (!members && holdsNamesake(file.items)) return undefined;

  const beside = anchorItem(site);
  if (
    beside &&
    (beside.parent ? canHold(site, beside.parent, items) || isLikeItsNeighbour(site, items, beside) : !members)
  )
    return beside.parent;
  const mentioned = members ? scopesNamed(directions.names, candidates) : [];
  const withNamesake = allItems(file.items).filter(
    (scope) => scope.body && holdsNamesake(scope.body.items) && namesakeShows(site, items, scope, mentioned),
  );
  if (withNamesake.length > 0 && !(members && directions.addsNew)) {
    const both = withNamesake.filter((scope) => mentioned.includes(scope));
    if (both.length > 0 || mentioned.length === 0) return theOne(both.length > 0 ? both : withNamesake);
  }
  if (members) return typeFor(site, items, candidates, mentioned);
  const scope = items.some(({ role }) => role === 'test' || role === 'suite') ? suiteFor(site, items) : undefined;
  refuseIfLocal(site, items, scope);
  return scope;
}

/** The words name a scope that cannot hold the block, or is not there. No other stands in for it. */
function refuseIfNamedInVain(site: Site, items: Item[]): void {
  const { file, block, directions } = site;
  const declared = declarationsOf(file);
  const isScope = (name: string): boolean =>
    /^[\w.]*(?:describe|suite|context)\(['"`]/.test(name) || TRAIT_FOR_TYPE.test(name);
  const lacking = directions.scopes.find(
    (name) => isScope(name) && itemsNamed(name, [...declared, ...declarationsOf(block)]).length === 0,
  );
  if (lacking !== undefined) throw new NoPlace(`\`${lacking}\` is not there`);
  const { into = '' } = directions;
  const [meant] = itemsNamed(into, declared);
  const isOwn = items.some(({ name, qualifier }) => [name, qualifier].includes(meant?.name ?? into));
  if (isOwn || directions.anchor || meant?.role === 'test' || !(meant?.body || /^[A-Z][a-z]\w*$/.test(into))) return;
  if (meant) throw new NoPlace(`it does not fit into ${titleOf(meant)}`, meant.start);
  const isStale = !file.text.includes(into) && areMembers(site, items);
  throw new NoPlace(`\`${into}\` is not there`, undefined, isStale ? 'stale' : undefined);
}

/** Whether a name that a scope shares with the block shows that the block is for that scope. */
function namesakeShows(site: Site, items: Item[], scope: Item, mentioned: Item[]): boolean {
  const { block, directions } = site;
  if (areMembers(site, items)) {
    // Fields and entries of many types share a name, so it takes two.
    const shared = items.filter((item) => counterparts(site, item, scope.body!.items).length > 0);
    const hasCode = items.some(({ body }) => body?.holds === 'statements');
    return canHold(site, scope, items) && (hasCode || shared.length > 1 || mentioned.includes(scope));
  }
  const isLocalFunction =
    scope.body!.holds === 'statements' && items.every(({ noun }) => noun === 'function' || noun === 'test');
  if (!isLocalFunction && !canHold(site, scope, items)) return false;
  if (indentAt(block, items[0]!.start) !== '' || items.some(({ role }) => role === 'test' || role === 'suite'))
    return true;
  return directions.changes && !items.every(({ isVariable }) => isVariable);
}

const isLikeItsNeighbour = ({ file }: Site, items: Item[], beside: Item): boolean =>
  beside.parent!.body!.holds === 'statements' &&
  file.language.nestsFunctions === true &&
  items.some(({ noun }) => noun === beside.noun);

function canHold(site: Site, scope: Item, items: Item[]): boolean {
  const { block, file } = site;
  const holds = scope.body?.holds;
  if (holds === undefined || holds === 'statements' || holds === 'imports') return false;
  const hasCode = items.some(({ body }) => body?.holds === 'statements');
  if (areMembers(site, items)) {
    const wanted = block.holds === 'declarations' ? 'members' : block.holds;
    if (holds === wanted) return true;
    // The same words may parse as a field or as an entry, and a method may stand in an object.
    return (
      holds !== 'declarations' &&
      (hasCode
        ? holds === 'entries' && scope.body!.items.some(({ noun }) => noun === 'method')
        : wanted !== 'fields' || holds !== 'members')
    );
  }
  if (holds === 'declarations') return true;
  // What parses at the top level is a member only where a type may declare it in the same words.
  const isType = ({ body }: Item): boolean => body?.holds === 'members' || body?.holds === 'fields';
  if (scope.noun === 'group') return false;
  return (
    holds === 'members' &&
    file.language.plainMembers === true &&
    !items.some(isType) &&
    !items.some(({ role }) => role === 'test')
  );
}

function typeFor({ block, file, directions }: Site, items: Item[], candidates: Item[], mentioned: Item[]): Item {
  const absent = directions.scopes.find(
    (name) => /^[A-Z]\w+$/.test(name) && !file.text.includes(name) && !block.text.includes(name),
  );
  if (absent !== undefined && mentioned.length === 0)
    throw new NoPlace(`\`${absent}\` is not there`, undefined, 'stale');
  const inherent = (scopes: Item[]): Item[] =>
    scopes.filter(({ noun, qualifier }) => noun !== 'impl' || qualifier === 'impl');
  const areTests = items.some(({ role }) => role === 'test');
  const types = candidates.filter(
    ({ body, role, parent }) => body!.holds === 'members' && (areTests ? role === 'suite' : !parent),
  );
  const areMethods = items.some(({ noun }) => noun === 'method' || noun === 'function' || noun === 'test');
  const type =
    theOne(inherent(mentioned)) ??
    (areMethods || (block.holds === 'members' && candidates.filter(({ parent }) => !parent).length === 1)
      ? theOne(inherent(types))
      : undefined);
  if (!type) throw new NoPlace('its words do not say what it is part of', candidates[0]?.start);
  return type;
}

/** A test goes where the file keeps its tests. A whole suite stands at the top level, unless it shows that it is nested. */
function suiteFor(site: Site, items: Item[]): Item | undefined {
  const { file, block, path, directions } = site;
  const isSuite = ({ role, body }: Item): boolean => role === 'suite' && body?.holds === 'declarations';
  const suites = file.items.filter(isSuite);
  const isIndented = indentAt(block, items[0]!.start) !== '';
  const isNested = isIndented || namesOutOfReach(block, file, undefined).length > 0;
  const hasLooseTests = items.some(({ role }) => role === 'test');
  if (suites.length === 0) {
    if (hasLooseTests && !isTestFile(path) && !file.items.some(({ role }) => role === 'test'))
      throw new NoPlace(NO_PLACE_GIVEN, file.end);
    const nested = allItems(file.items).findLast(
      ({ role, parent }) => role === 'test' && parent?.body?.holds === 'statements',
    );
    if (nested && !file.items.some(({ role }) => role === 'test'))
      return theOne(
        unique(allItems(file.items).flatMap(({ role, parent }) => (role === 'test' && parent ? parent : []))),
      );
    return undefined;
  }
  if (!isNested && (!hasLooseTests || file.items.some(({ role }) => role === 'test'))) return undefined;
  const all = allItems(file.items).filter(isSuite);
  const mentioned = scopesNamed(directions.names, all);
  if (hasLooseTests && mentioned.length > 0) return theOne(mentioned);
  const suite = theOne(suites)!;
  const inner = suite.body!.items.filter(isSuite);
  const holdsTests = suite.body!.items.some(({ role }) => role === 'test');
  return hasLooseTests && !holdsTests && inner.length > 0 ? theOne(inner) : suite;
}

/** Refuses a block that shows signs of belonging in a function or another scope that nothing names. */
function refuseIfLocal(site: Site, items: Item[], scope: Item | undefined): void {
  const { block, file, directions } = site;
  const [host] = scopesNamed(directions.scopes, declarationsOf(file)).filter(
    ({ body }) => body?.holds === 'statements',
  );
  if (host && (file.language.nestsFunctions || file.language.plainMembers) && !directions.anchor)
    throw new NoPlace(`it may belong inside ${titleOf(host)} or beside it`, host.start);
  const mayBeLocal = file.language.nestsFunctions === true || items.every(({ isVariable }) => isVariable);
  const [name] = mayBeLocal ? namesOutOfReach(block, file, scope) : [];
  if (name !== undefined) {
    const use = file.tokens.find(({ text }) => text === name);
    throw new NoPlace(`it uses \`${name}\`, which belongs to a scope that its words do not name`, use?.start);
  }
  const suite =
    scope || !file.language.keepsTestsInSource ? undefined : file.items.find(({ role }) => role === 'suite');
  if (suite && directions.isForTests && !directions.implements && items.every(({ noun }) => noun === 'function'))
    throw new NoPlace(`it may belong inside ${titleOf(suite)} or above it`, suite.start);
  if (!scope && indentAt(block, items[0]!.start) !== '' && !items.some(({ role }) => role === 'suite'))
    throw new NoPlace('it is indented, and its words do not say what it is part of', file.end);
}

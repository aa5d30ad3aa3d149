import { allItems, type Item } from '../../syntax/outline';
import { lineEnd, lineStart } from '../../text/lines';
import { bodyOf, indentAt, insertion, laidOut, startOf, withTrailingComment } from './layout';
import { NoPlace, type Move, type Site } from './site';

const importsIn = (items: Item[]): Item[] =>
  allItems(items.filter(({ role }) => role === 'import')).filter(({ imports }) => imports);

/** Puts each of the block's imports among those of a scope, unless it is there. */
export function placeImports(site: Site, items: Item[], scope: Item | undefined): Move[] {
  const existing = importsIn([...site.file.items, ...(scope?.body?.items ?? [])]);
  const moves = importsIn(items).flatMap((item) => placeImport(site, item, existing, scope) ?? []);
  const opening = moves.findLast(({ isFirstImport }) => isFirstImport);
  if (opening) opening.text += '\n';
  return moves;
}

function placeImport(site: Site, item: Item, existing: Item[], scope: Item | undefined): ImportMove | undefined {
  const { from, names, list } = item.imports!;
  const alike = existing.filter(({ imports }) => imports!.from === from);
  const lacking = names.filter((name) => !alike.some(({ imports }) => imports!.names.includes(name)));
  if (alike.length > 0 && lacking.length === 0) return undefined;
  const taken = lacking.find(
    (name) => name !== '_' && name !== '*' && existing.some(({ imports }) => imports!.names.includes(name)),
  );
  const rival = taken === undefined ? undefined : existing.find(({ imports }) => imports!.names.includes(taken));
  if (rival) throw new NoPlace(`\`${taken}\` is imported already, from another module`, rival.start);

  const facts = {
    says: `imports ${lacking.length === 1 ? `\`${lacking[0]}\`` : `from \`${from}\``}`,
    onlyAddsMembers: true,
  };
  const entries = list?.filter((entry) => lacking.includes(entry.name));
  const host = alike.find(
    ({ imports }) => imports!.list?.length && !imports!.isClosed && imports!.isTypeOnly === item.imports!.isTypeOnly,
  );
  if (host && entries?.length === lacking.length) {
    const last = host.imports!.list!.at(-1)!;
    const isStacked = site.file.text.slice(lineStart(site.file.text, last.start), last.start).trim() === '';
    const separator = isStacked ? `,\n${indentAt(site.file, last.start)}` : ', ';
    const text = entries.map((entry) => separator + site.block.textOf(entry)).join('');
    // The last entry keeps its comment.
    const end = isStacked && site.file.text[last.end] === ',' ? withTrailingComment(site.file, last.end + 1) : 0;
    if (end > last.end + 1) return { start: end, end, text: `${text.slice(1)},`, ...facts };
    return { start: last.end, end: last.end, text, ...facts };
  }
  if (lacking.length < names.length) {
    const covered = alike.find(({ imports }) => imports!.names.every((name) => names.includes(name)));
    if (alike.length > 1 || !covered)
      throw new NoPlace(`part of its import from \`${from}\` is there already`, alike[0]!.start);
    return {
      start: covered.start,
      end: covered.end,
      text: laidOut(site, item, indentAt(site.file, covered.start)).trimStart(),
      ...facts,
    };
  }
  return { ...newImport(site, item, scope), ...facts };
}

interface ImportMove extends Move {
  /** It goes above code, with no import there before it. */
  isFirstImport?: boolean;
}

function newImport(site: Site, item: Item, scope: Item | undefined): Omit<ImportMove, 'says'> {
  const { file, block } = site;
  const { items } = bodyOf(file, scope);
  const { from, spelled, comesFirst } = item.imports!;
  const lineAfter = (old: Item, code: string): Omit<Move, 'says'> => {
    const end = lineEnd(file.text, withTrailingComment(file, old.end));
    return { start: end, end, text: `\n${code}` };
  };
  const lineBefore = (old: Item, code: string): Omit<Move, 'says'> => {
    const start = lineStart(file.text, old.commentStart);
    return { start, end: start, text: `${code}\n` };
  };

  const group = items.find(({ body }) => body?.holds === 'imports' && body.items.length > 0)?.body!.items;
  if (group && spelled) {
    // A group is kept in order, with the modules of other hosts apart from the standard ones.
    const isHosted = (path: string): boolean => path.split('/')[0]!.includes('.');
    const peers = group.filter(({ imports }) => isHosted(imports?.from ?? '') === isHosted(from));
    const code = indentAt(file, group[0]!.start) + spelled.inGroup;
    const previous =
      peers.findLast(({ imports }) => (imports?.from ?? '') < from) ??
      (peers.length === 0 && isHosted(from) ? group.at(-1) : undefined);
    return previous ? lineAfter(previous, code) : lineBefore(peers[0] ?? group[0]!, code);
  }

  const codeAt = (old: Item): string => {
    const indent = indentAt(file, old.start);
    return spelled
      ? indent + spelled.alone
      : laidOut(site, { start: item.start, end: withTrailingComment(block, item.end) }, indent);
  };
  const first = items.findIndex(({ role }) => role === 'import');
  if (first >= 0 && comesFirst) return lineBefore(items[first]!, codeAt(items[first]!));
  if (first >= 0) {
    const firstCode = items.findIndex(
      ({ role, body }, at) => at > first && role !== 'import' && body !== undefined && body.holds !== 'entries',
    );
    const last = items.slice(0, firstCode < 0 ? undefined : firstCode).findLast(({ role }) => role === 'import')!;
    return lineAfter(last, codeAt(last));
  }
  const slot = startOf(site, scope);
  const neighbour = items.find((one) => one === slot.neighbour);
  if (!neighbour) return insertion(site, item, slot);
  if (slot.side === 'after') return lineAfter(neighbour, `\n${codeAt(neighbour)}`);
  return { ...lineBefore(neighbour, codeAt(neighbour)), isFirstImport: true };
}

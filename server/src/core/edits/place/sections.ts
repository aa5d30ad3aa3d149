// Text for a file that is made of sections under headings.
import { allItems, type Item } from '../../syntax/outline';
import { lineEnd, lineStart } from '../../text/lines';
import { unique } from '../../text/words';
import { NO_PLACE_GIVEN, NoPlace, type Move, type Site } from './site';

const plain = (title: string): string =>
  title
    .replace(/^#+ +|[[\]`*]/g, '')
    .trim()
    .toLowerCase();
const isSection = ({ name }: Item): boolean => name !== undefined;
const headingOf = ({ qualifier, name }: Item): string => `\`${qualifier} ${name}\``;
const LIST_OR_TABLE = /^\s*(?:[-*+] |\d+\. |\|)/;

export function placeInSections(site: Site): Move[] {
  const { block, file, directions } = site;
  const { anchor } = directions;
  if (directions.edge === 'end' && !anchor && directions.scopes.length === 0) throw new NoPlace(NO_PLACE_GIVEN);
  if (directions.rewrites || directions.removes || !(directions.adds || anchor))
    throw new NoPlace(NO_PLACE_GIVEN, sectionsNamed(site, directions.names)[0]?.start);
  const [first] = block.items;
  if (!first) throw new NoPlace(NO_PLACE_GIVEN);
  if (anchor && anchor.side !== 'under') return file.text.includes(block.text.trim()) ? [] : [beside(site, first)];
  const names = [
    ...(anchor ? [anchor.text] : []),
    ...directions.scopes,
    ...directions.names.filter((name) => name.startsWith('#')),
  ];
  const [section, other] = sectionsNamed(
    site,
    isSection(first) ? names.filter((name) => !name.startsWith(`${first.qualifier} `)) : names,
    first,
  );
  if (other) throw new NoPlace(`it fits under ${headingOf(section!)} and ${headingOf(other)} alike`, section!.start);
  if (section && !directions.isRelative) return into(site, block.items, section);
  const [own, twin] = allItems(file.items).filter(({ name }) => isSection(first) && name === first.name);
  if (own && !twin && !anchor && block.items.length === 1) return into(site, first.body!.items, own);
  const lacking = names.find((name) => name.startsWith('#') && !block.text.includes(name));
  if (lacking !== undefined && !section)
    throw new NoPlace(`\`${lacking}\` is not there`, undefined, anchor?.text === lacking ? 'stale' : undefined);
  throw new NoPlace('its words name no heading to put it under', section?.start);
}

/** Each name is looked for under the one before it, if it is there. The block's own heading is none of them. */
function sectionsNamed({ file }: Site, names: string[], own?: Item): Item[] {
  let found: Item[] = [];
  for (const name of unique(names.map(plain)).filter((one) => one !== plain(own?.name ?? ''))) {
    const among = (items: Item[]): Item[] =>
      allItems(items).filter((item) => isSection(item) && plain(item.name!) === name);
    const inner = found.length === 1 ? among(found[0]!.body!.items) : [];
    const anywhere = among(file.items);
    const narrowed = found.filter((item) => anywhere.some((outer) => allItems([outer]).includes(item)));
    found = inner.length > 0 ? inner : narrowed.length > 0 ? narrowed : [...found, ...anywhere];
  }
  return found;
}

function into(site: Site, items: Item[], section: Item): Move[] {
  const { block, file, directions } = site;
  const children = section.body!.items;
  const release = section.parent?.name?.match(/\d+\.\d+[\d.]*(?=\]|$| [-(–—])/)?.[0];
  if (release !== undefined && ![block.text, ...directions.names].some((words) => words.includes(release)))
    throw new NoPlace(`${headingOf(section)} is there only for release ${release}`, section.start);
  return items.flatMap((item): Move[] => {
    const says = `adds its text under ${headingOf(section)}`;
    const text = block.textOf(item);
    if (file.textOf(section).includes(text)) return [];
    if (isSection(item)) {
      if (item.name === section.name) return into(site, item.body!.items, section);
      const old = children.find(({ name }) => name === item.name);
      if (old) return into(site, item.body!.items, old);
      if (item.qualifier!.length <= section.qualifier!.length)
        throw new NoPlace('its heading does not belong under that one', section.start);
      return [{ start: section.end, end: section.end, text: `\n\n${text}`, says }];
    }
    const lead = children.find((child) => !isSection(child));
    if (!lead && children.length > 0 && LIST_OR_TABLE.test(text))
      throw new NoPlace(`${headingOf(section)} has sections of its own`, section.start);
    if (
      text.split('\n').some(
        (line) =>
          line.trim().length > 8 &&
          file
            .textOf(lead ?? section)
            .split('\n')
            .includes(line),
      )
    )
      throw new NoPlace('it repeats text that is there already', section.start);
    if (!lead || directions.edge === 'start') {
      const end = lead?.start ?? section.body!.start;
      const gap = lead && LIST_OR_TABLE.test(text) && LIST_OR_TABLE.test(file.textOf(lead)) ? '\n' : '\n\n';
      return [{ start: end, end, text: lead ? text + gap : gap + text, says }];
    }
    const lastParagraph = file.textOf(lead).split(/\n\n/).at(-1)!;
    const continues =
      LIST_OR_TABLE.test(text) &&
      LIST_OR_TABLE.test(lastParagraph) &&
      text.startsWith('|') === lastParagraph.startsWith('|');
    if (text.startsWith('|') && !continues && !/^\|[ :|-]+$/m.test(text))
      throw new NoPlace('the section does not end with its table', section.start);
    return [{ start: lead.end, end: lead.end, text: (continues ? '\n' : '\n\n') + text, says }];
  });
}

/** Before or after a section, or a row or item that the words quote. */
function beside(site: Site, first: Item): Move {
  const { block, file, directions } = site;
  const { text: quoted, side, isExact } = directions.anchor!;
  const [section, twin] = sectionsNamed(site, [quoted]);
  const text = block.text.trim();
  const says = `adds its text ${side} \`${quoted}\``;
  if (section && !twin && isSection(first) && !allItems(file.items).some(({ name }) => name === first.name)) {
    const at = side === 'before' ? section.start : section.end;
    return { start: at, end: at, text: side === 'before' ? `${text}\n\n` : `\n\n${text}`, says };
  }
  const [scope = file] = sectionsNamed(site, directions.scopes);
  const offset = file.text.indexOf(quoted, scope.start);
  const isOnce = offset >= 0 && offset < scope.end && !file.text.slice(offset + 1, scope.end).includes(quoted);
  const [start, end] = [lineStart(file.text, Math.max(offset, 0)), lineEnd(file.text, Math.max(offset, 0))];
  const marker = LIST_OR_TABLE.exec(file.text.slice(start, end))?.[0];
  const goesOn = side === 'after' && /^\n +\S/.test(file.text.slice(end, end + 80));
  if (
    !isOnce ||
    !isExact ||
    goesOn ||
    marker === undefined ||
    !text.startsWith(marker) ||
    text.includes(file.text.slice(start, end))
  )
    throw new NoPlace('its words do not give one exact place', section?.start ?? start);
  return side === 'before'
    ? { start, end: start, text: `${text}\n`, says }
    : { start: end, end, text: `\n${text}`, says };
}

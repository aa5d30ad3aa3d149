import { oncePer } from '../../text/memo';
import type { Prose } from '../../markdown/prose';
import { leadOf, type Side } from './lead';
import { editsInside } from './in-fence';
import { sharedLines } from './listing-facts';
import type { Site } from './sites';
import { match, says, SPLIT_INSERTS, SPLIT_SENTENCES } from './wordings';

/** How two neighbouring fences belong together. `shown` is a comparison, such as output before and after. */
export type Pairing =
  { kind: 'replace'; tentative: boolean } | { kind: 'insert'; side: Side; anchorFirst: boolean } | { kind: 'shown' };

const MOST_PARAGRAPHS_BETWEEN = 3;

export const namesFile = (site: Site): boolean =>
  site.facts.path !== undefined ||
  site.facts.commentedPath !== undefined ||
  site.listed.length > 0 ||
  site.clues.some((clue) => clue.paths.some((path) => !path.doubtful || clue.strength !== 'weak'));

export function pairingOf(first: Site, second: Site): Pairing | undefined {
  if (first.facts.role ?? second.facts.role) {
    const explicit = (first.facts.role ?? 'before') === 'before' && (second.facts.role ?? 'after') === 'after';
    const bothSaySo = first.facts.role !== undefined && second.facts.role !== undefined;
    return explicit && (bothSaySo || second.adjoins) ? { kind: 'replace', tentative: false } : undefined;
  }
  if (!second.adjoins || second.between.length > MOST_PARAGRAPHS_BETWEEN || namesAnotherFile(first, second))
    return undefined;
  if (editsInside(first.fence.listing).length + editsInside(second.fence.listing).length > 0) return undefined;

  // By far the commonest pair, which a long plan meets a thousand times at each keystroke.
  const isPlainPair =
    first.id !== undefined && second.between.length === 1 && /^becomes?:?$/.test(second.between[0]!.prose.text);
  if (isPlainPair) return { kind: 'replace', tentative: false };

  const split = splitSentence(first, second);
  if (split?.replaces && namesFile(first)) return { kind: 'replace', tentative: false };

  const words = second.between.map((block) => leadOf(block.prose));
  const quotesExisting = first.lead?.introducesBefore ?? false;
  const isNewCode =
    !quotesExisting && (first.lead?.creates || first.lead?.appends || first.lead?.connects === 'surely');
  const isCommand = !quotesExisting && first.facts.isShell && (first.lead?.runs || !second.facts.isShell);
  if (isNewCode || isCommand) return undefined;

  if (split?.side) return { kind: 'insert', side: split.side, anchorFirst: false };
  if (words[0]?.deletesPrevious && words[0].connects) return undefined;

  const connects = words[0]?.connects === 'surely' || second.lead?.connects === 'surely';
  const insertion = connects ? undefined : insertionOf(first, second);
  if (insertion) return insertion;
  if ((first.lead?.introducesNew || first.fence.flaw) && !words[0]?.continues) return undefined;
  if (connects || (quotesExisting && second.lead?.connects === 'loosely')) {
    return onlyShows(first, second) ? { kind: 'shown' } : { kind: 'replace', tentative: false };
  }
  const alike = (): boolean => sharedLines(first.fence.listing.text, second.fence.listing.text) >= 0.6;
  const isNeutral = ![...first.between.slice(-2), ...second.between].some((block) => leadOf(block.prose).orders);
  // After "Add a case:", a block that repeats all of the quoted one shows the result.
  const grows = second.fence.listing.text.includes(first.fence.listing.text);
  const isFound = quotesExisting && !first.lead?.orders && (grows || !second.lead?.adds);
  const mayPair = !first.facts.isShell && (isNeutral || isFound) && !first.lead?.introducesExample && !first.fence.flaw;
  const differs = first.fence.listing.text !== second.fence.listing.text;
  return mayPair && differs && namesFile(first) && alike() ? { kind: 'replace', tentative: true } : undefined;
}

/** What a sentence says that runs on from before one fence to before the next. */
interface Split {
  replaces: boolean;
  side?: Side;
}

const splitsAfter = oncePer<Prose, Map<string, Split>>(() => new Map());

function splitSentence(first: Site, second: Site): Split | undefined {
  const lead = first.between.at(-1)?.prose;
  if (!lead || second.between.length !== 1) return undefined;
  const link = second.between[0]!.prose.text.slice(0, 100);
  const known = splitsAfter(lead);
  if (!known.has(link)) known.set(link, readSplit(`${lead.text.slice(-100)} … ${link}`));
  return known.get(link);
}

const readSplit = (sentence: string): Split => ({
  replaces: says(SPLIT_SENTENCES, sentence),
  side: match(SPLIT_INSERTS, sentence)?.[1]?.toLowerCase() as Side | undefined,
});

function insertionOf(first: Site, second: Site): Pairing | undefined {
  const [lead, link] = [first.lead, second.lead];
  if (!lead || !link || second.between.length > 1) return undefined;
  const linkIsBrief = /^(?:and |then )?(?:add|insert|put)(?: (?:this|these|the following)(?: \w+)?)?:?$/i.test(
    second.between[0]!.prose.text,
  );
  // A second block that repeats the first shows the result, not the addition.
  const repeats = second.fence.listing.text.includes(first.fence.listing.text.trim());
  const anchorFirst = (side: Side): Pairing =>
    repeats ? { kind: 'replace', tentative: false } : { kind: 'insert', side, anchorFirst: true };
  if (lead.side && linkIsBrief) return anchorFirst(lead.side);
  if (link.side && link.adds && lead.introducesBefore) return anchorFirst(link.side);
  if (link.side && !link.adds && lead.adds) return { kind: 'insert', side: link.side, anchorFirst: false };
  return undefined;
}

function namesAnotherFile(first: Site, second: Site): boolean {
  const clue = second.clues[0];
  if (!clue || clue === first.clues[0] || clue.strength === 'weak') return false;
  const known = first.clues.flatMap(({ paths }) => paths).concat(first.listed);
  return (
    known.length > 0 &&
    clue.paths.every(({ path, doubtful }) => !doubtful && !known.some((other) => other.path.endsWith(path)))
  );
}

function onlyShows(first: Site, second: Site): boolean {
  if (first.id === undefined && first.lead?.introducesExample) return true;
  const ordered = first.id !== undefined || first.lead?.orders || second.lead?.orders;
  if (ordered) return false;
  const leads = [...first.between, ...second.between].map((block) => leadOf(block.prose));
  if (first.facts.isText && leads.some((lead) => lead.introducesOutput)) return true;
  return !namesFile(first) || leads.some((lead) => lead.introducesExample);
}

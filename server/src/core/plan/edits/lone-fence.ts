import { once } from '../../text/memo';
import { baseName, endsWithPath } from '../../text/paths';
import type { Listing } from '../../markdown/block';
import { mention, pathsIn } from '../path-mentions';
import type { Change, Edit, PathMention } from '../plan';
import { isRemark, readDirections } from './directions';
import { leadOf } from './lead';
import { namesFile } from './pairs';
import type { Site } from './sites';

/** What a fence is for, when it is no edit. */
export type FenceUse = 'command' | 'output' | 'shown';

export type LoneEdit = Change &
  Pick<Edit, 'manual' | 'malformed' | 'tentative' | 'directions'> & { target?: PathMention };

const SCRIPT_FILE = /(?:\.(?:sh|bash|zsh|bats)|rc|^\.env.*|file)$|^[^.]+$/;
const MARKED_AS_GOING = /^\s*(?:\/\/|#|--|\/\*|<!--) ?(?:delete|remove)\b/i;

/** Reads a fence that is not half of a pair. `isFollowed`: its step or section has another. */
export function readLoneFence(site: Site, isFollowed: boolean): LoneEdit | FenceUse {
  const { fence, facts, lead } = site;
  const { text } = fence.listing;
  const adding = (kind: Change['kind']): LoneEdit => ({ kind, before: '', after: text });
  const deleting: LoneEdit = { kind: 'delete', before: text, after: '' };
  const manual = (reason: string): LoneEdit => ({ ...adding('manual'), manual: reason });
  const placed = (kind: Change['kind']): LoneEdit => ({
    ...adding(kind),
    directions: once(() => ({ ...readDirections(site.between, site.title), isFollowed })),
  });
  const halfPair: LoneEdit = { kind: 'replace', before: text, after: '', malformed: 'no-after' };

  if (facts.role) {
    const byRole = { run: 'command', output: 'output', ignore: 'shown', before: halfPair, delete: deleting } as const;
    if (facts.role === 'after') return manual('it has no before block');
    return facts.role === 'create' || facts.role === 'append' ? adding(facts.role) : byRole[facts.role];
  }
  if (lead?.introducesExample && !(isOrderedByTitle(site) && isRemark(site.between.at(-1)!))) return 'shown';
  if (lead?.introducesOutput && !(facts.isShell && (lead.runs || !/^expect/i.test(site.between.at(-1)!.prose.text))))
    return 'output';
  if (facts.isShell && !isFileContent(site)) return 'command';
  if (facts.isText && site.inStep && (lead ? lead.mayIntroduceOutput : site.adjoins)) return 'output';

  if (!site.inStep && !site.id && !namesFile(site)) return 'shown';

  const created = createdFile(site);
  if (created) return { ...adding('create'), target: created };
  if (site.trail?.deletesPrevious) return deleting;
  if (lead?.deletes)
    return { ...deleting, tentative: (lead.deletes === 'perhaps' && !site.id) || MARKED_AS_GOING.test(text) };
  if (lead?.appends) return site.id ? adding('append') : placed(fitsTheEnd(fence.listing) ? 'append' : 'place');
  // A block that repeats its anchor shows the result, not the addition.
  if (lead?.anchor && !text.split('\n').some((line) => line.trim() === lead.anchor!.text.trim())) {
    const { text: anchor, side, isLine } = lead.anchor;
    return { ...placed('insert'), before: anchor, side, inlineAnchor: isLine ? 'named' : 'bare' };
  }
  if (site.id && (lead?.promisesAfter || site.trail?.connects)) return halfPair;
  if (lead?.promisesAfter && site.inStep) return manual('it has a before block and no after block');
  const isWork =
    site.inStep ||
    site.id !== undefined ||
    (lead?.orders && !facts.isText) ||
    site.clues[0]?.strength === 'decisive' ||
    (isOrderedByTitle(site) && !facts.isText);
  return isWork ? placed('place') : 'shown';
}

/** Its heading gives an order and names a file, as in "Task 1: Create `a.ts`". */
const isOrderedByTitle = ({ title, between }: Site): boolean =>
  title !== undefined &&
  title === between[0] &&
  leadOf(title.prose).orders &&
  pathsIn(title.prose).some(({ doubtful }) => !doubtful);

/** A member belongs inside the last brace, and a package line at the top. */
function fitsTheEnd({ text, language }: Listing): boolean {
  if (/^(?:cs|csharp|c#|java)$/.test(language))
    return /^(?:\w+ )*(?:class|record|interface|enum|struct|namespace) /m.test(text);
  if (language === 'go' && /^package \w/m.test(text)) return false;
  return !(
    /^(?:[jt]sx?|javascript|typescript|rust|rs|go|swift|kotlin|dart|php|json)$/.test(language) && /^\n*[ \t]/.test(text)
  );
}

function isFileContent(site: Site): boolean {
  const { text } = site.fence.listing;
  if (site.id || (text.startsWith('#!') && !site.lead?.runs)) return true;
  if (!site.lead?.orders || site.lead.runs) return false;
  const lead = site.between.at(-1)!;
  const nearest = site.clues.find((clue) => clue.strength !== 'weak' || clue.paths[0]!.start >= lead.start)?.paths;
  const files = (nearest ?? (site.listed.length === 1 ? site.listed : [])).map(({ path }) => baseName(path));
  if (files.some((name) => text.includes(name))) return false;
  return site.lead.creates !== false || site.lead.appends || files.some((name) => SCRIPT_FILE.test(name));
}

/** "Create a.sql" may be followed by a `File:` line that gives its folder. */
function fullerName(named: PathMention, { clues }: Site): PathMention {
  const fuller = clues.flatMap(({ paths, strength }) => (strength === 'decisive' ? paths : []));
  return fuller.find(({ path }) => path !== named.path && endsWithPath(path, named.path)) ?? named;
}

function createdFile(site: Site): PathMention | undefined {
  const last = site.between.at(-1);
  for (const block of site.between.slice(-2).reverse()) {
    const lead = leadOf(block.prose);
    if (lead.creates) return fullerName(mention(block, lead.creates), site);
    // "Create `a.ts`." may be followed by "With this content:", but not by an order of its own.
    if (block === last && lead.orders && !/\b(?:content|following|file)/i.test(block.prose.text)) break;
  }
  // Named just here, and listed as new.
  const clue = site.clues[0];
  const isHere =
    clue?.strength === 'decisive' &&
    clue.paths.length === 1 &&
    clue.paths[0]!.start >= (site.between[0]?.start ?? Infinity);
  const named = site.facts.path ?? site.facts.commentedPath ?? (isHere ? clue.paths[0] : undefined);
  const entry = site.listed.find(({ path, action }) => action === 'create' && path === named?.path);
  return site.lead?.adds || site.lead?.appends ? undefined : entry;
}

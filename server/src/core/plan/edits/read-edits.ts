import type { Fence } from '../../markdown/block';
import type { NamedPath } from '../path-mentions';
import type { Change, Edit, TargetClue } from '../plan';
import { editsInside } from './in-fence';
import { replacesCodeWithComment } from './left-out';
import { readLoneFence, type FenceUse } from './lone-fence';
import { namesFile, pairingOf, type Pairing } from './pairs';
import type { Site } from './sites';

export interface EditsRead {
  edits: Edit[];
  /** What each fence that holds no edit is for. */
  uses: Map<Fence, FenceUse>;
}

type Details = Change &
  Partial<Pick<Edit, 'manual' | 'malformed' | 'tentative' | 'line' | 'afterLine' | 'clues' | 'directions'>>;

export function readEdits(sites: Site[]): EditsRead {
  const edits: Edit[] = [];
  const uses = new Map<Fence, FenceUse>();
  const add = (first: Site, second: Site, details: Details, named = true): void => {
    edits.push(toEdit(first, second, details, (named && first.id) || undefined, edits.length + 1));
  };

  for (let index = 0; index < sites.length; index++) {
    const site = sites[index]!;
    const next = sites[index + 1];
    const pairing = next && pairingOf(site, next);
    if (pairing && !(pairing.kind === 'replace' && pairing.tentative && surePair(next, sites[index + 2]))) {
      if (pairing.kind === 'shown') uses.set(site.fence, 'shown').set(next.fence, 'shown');
      else add(site, next, pairDetails(site, next, pairing));
      index++;
      continue;
    }
    const inner =
      site.facts.role || site.lead?.introducesOutput || site.lead?.introducesExample
        ? []
        : editsInside(site.fence.listing);
    if (inner.length > 0 && !(inner.some((edit) => edit.path) || namesFile(site) || site.inStep)) {
      uses.set(site.fence, 'shown');
    } else if (inner.length > 0) {
      inner.forEach(({ line, afterLine, path, ...change }, at) => {
        const place = { line: site.fence.line + line, afterLine: site.fence.line + afterLine };
        add(site, site, { ...change, ...place, clues: path && [decisive(path, site.fence)] }, at === 0);
      });
    } else {
      const lone = readLoneFence(site, next?.adjoins ?? false);
      if (typeof lone === 'string') uses.set(site.fence, lone);
      else
        add(site, site, {
          ...lone,
          clues: lone.target && [{ paths: [{ ...lone.target, doubtful: false }], strength: 'decisive' }],
        });
    }
  }
  return { edits, uses };
}

function surePair(first: Site, second?: Site): boolean {
  const pairing = second && pairingOf(first, second);
  return pairing?.kind === 'replace' && !pairing.tentative;
}

function pairDetails(first: Site, second: Site, pairing: Exclude<Pairing, { kind: 'shown' }>): Details {
  const before = first.fence.listing.text;
  const after = second.fence.listing.text;
  if (pairing.kind === 'replace') return { kind: 'replace', before, after, tentative: pairing.tentative };
  const { side, anchorFirst } = pairing;
  return anchorFirst ? { kind: 'insert', side, before, after } : { kind: 'insert', side, before: after, after: before };
}

const decisive = (path: NamedPath, fence: Fence): TargetClue => ({
  paths: [{ ...path, start: fence.start, end: fence.start + fence.marker.length }],
  strength: 'decisive',
});

function cluesFor(first: Site, second: Site): TargetClue[] {
  const explicit = first.facts.path ?? second.facts.path;
  if (explicit) return [decisive(explicit, first.fence)];
  const { commentedPath } = first.facts;
  const commented: TargetClue[] = commentedPath ? [{ ...decisive(commentedPath, first.fence), strength: 'firm' }] : [];
  return commented.length === 0 ? first.clues : [...commented, ...first.clues];
}

/** Whether the words that bring in the before block call it a line or lines. */
function quotesLines(first: Site, second: Site, { kind, before, inlineAnchor }: Change): boolean {
  const site = first.fence.listing.text === before || kind !== 'insert' || inlineAnchor ? first : second;
  if (before === '' || !site.lead) return false;
  return kind === 'insert' ? site.lead.anchorsAtLines : site.lead.callsItLines;
}

function toEdit(first: Site, second: Site, details: Details, id: Site['id'], position: number): Edit {
  // Writing "// ... the rest" into the file would destroy the code that it stands for.
  const elides =
    replacesCodeWithComment(details.before, details.after) ||
    second.facts.elisions.some((line) => details.after.includes(line) && !details.before.includes(line));
  const broken = first.fence.flaw !== undefined || second.fence.flaw !== undefined;
  const isLone = details.kind === 'manual' || details.kind === 'place';
  return {
    id: id?.text ?? `edit-${position}`,
    idSpan: id?.span,
    kind: details.kind,
    before: details.before,
    after: details.after,
    side: details.side,
    inlineAnchor: details.inlineAnchor,
    wholeLines: details.wholeLines ?? quotesLines(first, second, details),
    endsFile: details.endsFile,
    executable: details.executable,
    from: details.from,
    emptySearch: details.emptySearch,
    start: id?.span.start ?? first.fence.start,
    end: second.fence.end,
    line: details.line ?? first.fence.line,
    afterLine: details.afterLine ?? (first === second ? null : second.fence.line),
    first: first.fence,
    second: second.fence,
    clues: details.clues ?? cluesFor(first, second),
    listed: first.listed,
    directions: details.directions,
    manual:
      details.manual ??
      (broken && isLone ? 'its fence does not close as it should' : undefined) ??
      (elides && !second.facts.role && details.kind !== 'place'
        ? 'its new text leaves code out with "..."'
        : undefined),
    malformed: broken && !isLone ? 'fence' : details.malformed,
    tentative: details.tentative,
  };
}

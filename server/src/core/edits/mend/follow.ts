import type { Change } from '../../plan/plan';
import { lineEnd, lineStart } from '../../text/lines';
import { overlaps, shift, type Span } from '../../text/span';
import { linesOnlyIn } from '../applied/blocks';
import { holdsWord } from '../applied/record';
import { placesOf } from '../locate';
import { nearMatches, type Near } from '../nearest';
import { declarationAround, namesDeclaredIn, type Declaration, type DeclarationReader } from './declarations';

/** Whole lines of one version of a file. */
export interface Passage extends Span {
  text: string;
}

export interface Refusal {
  refusal: string;
}

export interface Followed {
  now: Passage;
  /** Where the block stood when it last fitted, if history has such a version. */
  origin?: Passage & { place: Span };
}

export interface FileKnowledge {
  /** Newest first. */
  earlierTexts: string[];
  declarationsIn: DeclarationReader;
  /** The names that the plan's words give near the edit. */
  mentioned: string[];
}

const LEAST_LIKENESS = 0.6;
const LEAST_LEAD = 0.15;

export const linesOf = ({ text, start, end }: Passage): string => text.slice(start, end);

/** Finds what has become of a stale before block, one version at a time. */
export function follow(change: Change, text: string, file: FileKnowledge): Followed | Refusal {
  const age = file.earlierTexts.findIndex((earlier) => placesOf(change, earlier, change.before, 1).length > 0);
  const fitted = file.earlierTexts[age];
  const [place, another] = fitted === undefined ? [] : placesOf(change, fitted);
  if (fitted === undefined || !place || another) return findByLikeness(change.before, text, file);

  const origin = { text: fitted, start: lineStart(fitted, place.start), end: lineEnd(fitted, place.end), place };
  let passage: Passage = origin;
  for (const next of file.earlierTexts.slice(0, age).reverse()) {
    // The lines may be gone for a commit or two, and then come back.
    const found = nextVersionOf(passage, next, file.declarationsIn);
    if (!('refusal' in found)) passage = found;
  }
  const now = nextVersionOf(passage, text, file.declarationsIn);
  return 'refusal' in now ? now : { now, origin };
}

function nextVersionOf(passage: Passage, text: string, declarationsIn: DeclarationReader): Passage | Refusal {
  if (text === passage.text) return passage;
  const [old, present] = [declarationsIn(passage.text), declarationsIn(text)];
  const home = declarationAround(old, passage.text, passage);
  const region = home
    ? sameDeclaration({ ...home, text: passage.text }, old, present, text)
    : { start: 0, end: text.length };
  if (!region) return { refusal: `its lines were in ${home!.name}, and the file no longer has one such declaration` };

  const block = linesOf(passage);
  const oldRegion = home ?? { start: 0, end: passage.text.length };
  const isItsHeir = (near: Near): boolean => {
    const found = text.slice(near.start, near.end);
    const around = declarationAround(present, text, near);
    if (around && around !== region && old.some(({ key }) => key === around.key)) return false;
    if (!keepsNames(block, found, home?.name)) return false;
    // Lines that only look alike have a closer forerunner of their own.
    const forerunners = nearMatchesIn(found, passage.text, oldRegion);
    return forerunners.some((one) => one.score === forerunners[0]!.score && overlaps(one, passage));
  };
  const candidates = nearMatchesIn(block, text, region);
  const heirs = candidates.filter(isItsHeir);
  if (heirs.length === 0 && candidates.some(({ score }) => score >= LEAST_LIKENESS)) return LOOK_ALIKE;
  return onlyOf(heirs, text, home ? home.name : 'the file');
}

const LOOK_ALIKE = { refusal: 'the lines that are like its before block belong to other code' };

/** The declaration of the same name, or a new one with the same lines under another name. */
function sameDeclaration(
  home: Declaration & Passage,
  old: Declaration[],
  present: Declaration[],
  text: string,
): Declaration | undefined {
  const namesakes = present.filter(({ key }) => key === home.key);
  const twins = old.filter(({ key }) => key === home.key);
  // A language may allow two of a name, as CSS does. Their order then tells them apart.
  if (namesakes.length > 0)
    return namesakes.length === twins.length
      ? namesakes[twins.findIndex(({ start }) => start === home.start)]
      : undefined;
  const body = linesOf(home)
    .split('\n')
    .filter((line) => !line.includes(home.name))
    .join('\n');
  const size = linesOnlyIn(body, '').length;
  const renamed = present.filter(
    ({ key, start, end }) =>
      !old.some((other) => other.key === key) &&
      size > 0 &&
      linesOnlyIn(body, text.slice(start, end)).length <= size / 4,
  );
  return renamed.every((one) => overlaps(one, renamed[0]!)) ? renamed.at(-1) : undefined;
}

/** With no history to follow, the block must not be taken to another declaration than it or the plan's words name. */
function findByLikeness(block: string, text: string, { declarationsIn, mentioned }: FileKnowledge): Followed | Refusal {
  const now = onlyOf(nearMatches(block, text), text, 'the file');
  if ('refusal' in now) return now;
  const declarations = declarationsIn(text);
  const named = declarations.filter(({ name }) => mentioned.includes(name));
  const startsAnother = declarations.some(({ name, start, end }) => {
    const header = text.indexOf(name, start);
    return now.start <= header && header < Math.min(now.end, end) && !block.includes(name);
  });
  const isElsewhere = named.length > 0 && !named.some((declaration) => overlaps(declaration, now));
  return startsAnother || isElsewhere || !keepsNames(block, linesOf(now)) ? LOOK_ALIKE : { now };
}

const keepsNames = (block: string, found: string, except?: string): boolean =>
  namesDeclaredIn(block).every((name) => name === except || holdsWord(found, name));

const nearMatchesIn = (block: string, text: string, { start, end }: Span): Near[] =>
  nearMatches(block, text.slice(start, end)).map((near) => ({ ...near, ...shift(near, start) }));

function onlyOf([best, second]: Near[], text: string, where: string): Passage | Refusal {
  if (!best || best.score < LEAST_LIKENESS)
    return { refusal: `nothing in ${where} is close enough to its before block` };
  const isClear = !second || best.score - second.score >= LEAST_LEAD || (best.score === 1 && second.score < 0.99);
  return isClear
    ? { text, start: best.start, end: best.end }
    : { refusal: `more than one place in ${where} is like its before block` };
}

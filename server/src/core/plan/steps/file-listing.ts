import { asPath } from '../path-mentions';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { toNumber, wording } from './vocabulary';

const NEGATION = /\b(?:not|neither|never|nor|without|absent|untracked|missing|no sign)\b|n't\b/i;
const CLAUSE = /(?:(?!,? (?:but|and|while) (?:not|neither|never|§ (?:is|are|does))\b|, not\b)[^()])+/g;
const EXCLUSIVE =
  /\b(?:only|exactly|just|alone|nothing (?:else|more|but|besides)|no (?:other|more|third|fourth|fifth)s?(?: (?:files?|paths?|one))?|that is all)\b/gi;
const FILE_COUNT = wording(
  String.raw`(?<count>{N}|\bboth|\ba single)(?: (?:changed|modified|edited|tracked|source))* (?:files?|paths?|entries|names)\b(?: changed)?|(?<bare>\b(?:these|the) {N})(?=:)`,
);
const THE_LOG = /\bthe (?:\w+(?:'s)? )?log(?: file| row)?\b/i;
const LISTING_WORDS =
  /\b(?:lists?|listed|names?|named|touch(?:es|ed)|covers?|mentions?|includes?|contains?|holds?|changed|changes|modified|edited|replaced|replacement|added|staged|tracked|plus|besides|along|well|commit|diff|stat|paths?|appears?|source|up)\b/gi;

/** Reads the files that a git command must list, from the words between `from` and `to`. */
export function strikeFileListing(sentence: Sentence, from: number, to: number): Stated[] {
  const listed: string[] = [];
  const unlisted: string[] = [];
  const words = sentence.text.slice(from, to);
  for (const { 0: clause, index } of words.matchAll(CLAUSE)) {
    const start = from + index;
    const paths = sentence
      .spansIn(start, start + clause.length)
      .filter((at) => /^[^\s|]+$/.test(sentence.literal(at)) && asPath(sentence.literal(at)));
    const negated = NEGATION.test(clause) || NEGATION.test(words.slice(Math.max(0, index - 6), index + 6));
    if (negated && /\b(?:untracked|new)\b/.test(clause)) continue;
    for (const at of paths) {
      (negated ? unlisted : listed).push(asPath(sentence.literal(at))!.path);
      sentence.strike(at, at + 1);
    }
    if (negated && paths.length > 0) sentence.strike(start, start + clause.length);
  }
  const counted = FILE_COUNT.exec(words)?.groups;
  const count = counted && toNumber(counted.count ?? counted.bare!.replace(/^\w+ /, ''));
  if (listed.length + unlisted.length === 0 && (count === undefined || NEGATION.test(words))) return [];

  const only = words.search(EXCLUSIVE) >= 0 || count !== undefined;
  for (const pattern of [EXCLUSIVE, FILE_COUNT, THE_LOG, LISTING_WORDS]) {
    for (const { 0: part, index } of sentence.text.slice(from, to).matchAll(new RegExp(pattern, 'gi'))) {
      sentence.strike(from + index, from + index + part.length);
    }
  }
  const stated: Stated[] = [];
  if (listed.length > 0 || count !== undefined) {
    stated.push({
      from,
      to,
      check: { kind: 'lists', paths: listed, only: only && listed.length > 0, withLog: THE_LOG.test(words), count },
    });
  }
  if (unlisted.length > 0) stated.push({ from, to, check: { kind: 'lists-not', paths: unlisted } });
  return stated;
}

/** "Nothing else.", as a sentence of its own after a list of files or lines. */
export const closesList = (sentence: Sentence): boolean =>
  /^(?:and )?(?:nothing (?:else|more)|no others?(?: (?:files?|paths?|lines?))?|only (?:those|these)(?: \w+)?|(?:those|these)(?: \w+)? only|that is all)(?: (?:is|are|appears?|shows?|listed|printed|changed|there))*[.;]?$/i.test(
    sentence.text,
  );

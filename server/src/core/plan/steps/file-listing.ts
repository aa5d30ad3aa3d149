import { tidyPath } from '../../text/paths';
import { asPath } from '../path-mentions';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { APPEARANCE, toNumber, wording } from './vocabulary';

const NEGATION =
  /\b(?:not|neither|never|nor|without|absent|missing|no sign|nothing (?:under|in|from)|left out|stays? out)\b|n't\b/i;
const CLAUSE =
  /(?:(?!,? (?:but|and|while) (?:not|neither|never|nothing (?:under|in|from)|§ (?:is|are|does))\b|, not\b)[^()])+/g;
const EXCLUSIVE =
  /\b(?:only|exactly|just|alone|precisely|nothing (?:else|more|but|besides|further)|no (?:other|more|further|second|third|fourth|fifth|sixth)s?|that is all)\b/i;
const FILE_COUNT = wording(
  String.raw`(?<count>{N}|\bboth|\ba single)(?: (?:changed|modified|edited|tracked|source))* (?:files?|paths?|entr(?:y|ies)|names?|lines?)\b|\b(?:these|the|exactly|lists) (?<bare>{N})(?=:)`,
  'gi',
);
const THE_LOG = /\bthe (?:\w+(?:'s)? )?log\b/i;
const LINE_COUNTS = wording(
  String.raw`{N} (?:lines? )?(?:insertions?|deletions?|added|removed|deleted|inserted)\b|\bno (?:insertion|deletion)s?`,
  'gi',
);

/** Reads the files that a git command must list, from the words between `from` and `to`. */
export function strikeFileListing(sentence: Sentence, from: number, to: number, showsUntracked: boolean): Stated[] {
  const listed: string[] = [];
  const unlisted: string[] = [];
  const words = sentence.text.slice(from, to);
  const pathAt = (at: number): string | undefined => {
    const text = sentence.literal(at);
    return /[\s|]/.test(text) ? undefined : text.endsWith('/') ? tidyPath(text) : asPath(text)?.path;
  };
  for (const { 0: clause, index } of words.matchAll(CLAUSE)) {
    const start = from + index;
    const negated = NEGATION.test(clause) || NEGATION.test(words.slice(Math.max(0, index - 6), index + 6));
    const isRemark = words[index - 1] === '(' && !negated && listed.length > 0;
    const explainsAbsence = isRemark || (/\buntracked\b/.test(clause) && !showsUntracked);
    for (const at of sentence.spansIn(start, start + clause.length)) {
      const path = pathAt(at);
      if (path !== undefined && !explainsAbsence) (negated ? unlisted : listed).push(path);
    }
  }
  const counts = [...words.replace(LINE_COUNTS, '').matchAll(FILE_COUNT)].map(({ groups }) =>
    toNumber(groups!.count ?? groups!.bare!),
  );
  const quotesLines = sentence.spansIn(from, to).some((at) => /^ ?[MAD?]{1,2} /.test(sentence.literal(at)));
  const count = counts.length > 0 ? Math.max(...counts) : undefined;
  if (listed.length + unlisted.length === 0 && (count === undefined || NEGATION.test(words) || quotesLines)) return [];

  // All but quoted output and line counts, which are read as any others are.
  const kept = [
    ...sentence.spansIn(from, to).filter((at) => pathAt(at) === undefined),
    ...[...words.matchAll(LINE_COUNTS)].flatMap(({ 0: part, index }) => [...part].map((_, at) => from + index + at)),
  ];
  const judgement = words.search(APPEARANCE);
  for (let at = from; at < (judgement < 0 ? to : from + judgement); at++)
    if (!kept.includes(at)) sentence.strike(at, at + 1);
  const stated: Stated[] = [];
  if (listed.length > 0 || count !== undefined) {
    const only = listed.length > 0 && (EXCLUSIVE.test(words) || count !== undefined);
    stated.push({
      from,
      to,
      check: { kind: 'lists', paths: listed, only, withLog: THE_LOG.test(words) && !NEGATION.test(words), count },
    });
  }
  if (unlisted.length > 0) stated.push({ from, to, check: { kind: 'lists-not', paths: unlisted } });
  return stated;
}

/** "Nothing else.", as a sentence of its own after a list of files or lines. */
export const closesList = (sentence: Sentence): boolean =>
  /^any(?:thing)? (?:other|further|else|more|third|fourth)\b[^§]*\b(?:stop|wrong|stray|mistake)|^(?:and |there is |there are )?(?:nothing (?:else|more)|no (?:others?|third|fourth|fifth|more)(?: (?:files?|paths?|lines?))?|only (?:those|these)(?: \w+)?|(?:those|these)(?: \w+)? only|that is all)(?: (?:is|are|may|should|appears?|shows?|up|listed|printed|changed|there))*[.;]?$/i.test(
    sentence.text,
  );

import { tidyPath } from '../text/paths';
import { asPath } from '../plan/path-mentions';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { APPEARANCE, toNumber, wording } from './vocabulary';

const NEGATION =
  /\b(?:not|neither|never|nor|without|absent|missing|no sign|nothing (?:under|in|from)|none (?:under|in|from)|left out|stays? out|unchanged|untouched)\b|n't\b/i;
const CLAUSE =
  /(?:(?!,? (?:but|and|while) (?:not|neither|never|nothing (?:under|in|from)|§ (?:is|are|does))\b|, not\b)[^()])+/g;
const EXCLUSIVE =
  /\b(?:only|exactly|just|alone|precisely|nothing (?:else|more|but|besides|further)|no (?:other|more|further|second|third|fourth|fifth|sixth)s?|that is all|(?:limited|confined) to|there is nothing)\b|^ (?:is|gives|prints) §/i;
const FILE_COUNT = wording(
  String.raw`(?<count>{N}|\bboth|\ba single)(?: (?:\w+ed|source))* (?:files?|paths?|entr(?:y|ies)|names?|lines?|rows?)\b|\b(?:these|the|exactly|lists) (?<bare>{N})(?=:)|\b(?:the same|those|these) (?<same>{N})(?=[,.;]|$| and)`,
  'gi',
);
const BARE_NAME = /^(?!HEAD)[a-zA-Z][\w-]{2,}$/;
const THE_LOG = /\bthe (?:\w+(?:'s)? )?log\b/i;
const LINE_COUNTS = wording(
  String.raw`{N} (?:lines? )?(?:insertions?|deletions?|added|removed|deleted|inserted)\b|\b(?:gains|loses|adds|removes) {N}(?: lines?)?|\bno (?:insertion|deletion)s?|\bonly (?:insertions|additions)|\b(?:insertions|additions) only`,
  'gi',
);
const UNNAMED = wording(
  String.raw`\bthe(?: (?<count>{N}))?(?: (?:new|given|old|\w+ed|source|test|§))* (?<noun>tests?|suites?|files?|sources?|modules?|fixtures?|headers?|scripts?)(?: (?:that )?you \w+| above| (?:of|from) ·+| *·+)?(?= *,| (?:as |is |are )?(?:untracked|modified)| and\b| plus\b| only| *[.;]?$)`,
  'gi',
);

/** How many files a list speaks of without naming them, as in "the two sources, `a.test.js` and the log". */
function unnamedFiles(sentence: Sentence, from: number, to: number): number {
  const words = sentence.text.slice(from, to).replace(/\([^()]*\)/g, (remark) => ' '.repeat(remark.length));
  let unnamed = 0;
  for (const { 0: phrase, index, groups } of words.matchAll(UNNAMED)) {
    const count = groups!.count ? toNumber(groups!.count) : groups!.noun!.endsWith('s') ? NaN : 1;
    const next = /^, §/.test(words.slice(index + phrase.length))
      ? sentence.spansIn(from + index + phrase.length, to)
      : [];
    const isSameSort = (at: number): boolean => /test|^t\//.test(sentence.literal(at)) === /test/.test(phrase);
    const areNamedNext = next.length >= count && next.slice(0, count).every(isSameSort);
    if (!areNamedNext) unnamed += count;
  }
  return unnamed;
}

/** Reads the files that a git command must list, from the words between `from` and `to`. */
export function strikeFileListing(sentence: Sentence, from: number, to: number, showsUntracked: boolean): Stated[] {
  const listed: string[] = [];
  const unlisted: string[] = [];
  const words = sentence.text.slice(from, to);
  const pathAt = (at: number): string | undefined => {
    const text = sentence.literal(at);
    return /[\s|]/.test(text)
      ? undefined
      : text.endsWith('/')
        ? tidyPath(text)
        : (asPath(text)?.path ?? BARE_NAME.exec(text)?.[0]);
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
    toNumber(groups!.count ?? groups!.bare ?? groups!.same!),
  );
  const quotesLines = sentence.spansIn(from, to).some((at) => /^ ?[MAD?]{1,2} /.test(sentence.literal(at)));
  const withLog = THE_LOG.test(words) && !NEGATION.test(words);
  const unnamed = NEGATION.test(words) ? 0 : unnamedFiles(sentence, from, to);
  const named = listed.filter((path) => !sentence.spansIn(from, to).some((at) => sentence.literal(at) === `${path}/`));
  if (unnamed > (listed.length > 0 ? 0 : 1)) counts.push(named.length + unnamed + Number(withLog));
  const count = counts.length > 0 ? Math.max(...counts) : undefined;
  // The names follow as items of their own.
  const opensList =
    listed.length + unlisted.length === 0 && /\b(?:lists|shows|names|has|is|gives)\b[^§]*:$/.test(words);
  if (
    !opensList &&
    listed.length + unlisted.length === 0 &&
    (count === undefined || NEGATION.test(words) || quotesLines)
  )
    return [];

  // All but quoted output and line counts, which are read as any others are.
  const kept = [
    ...sentence.spansIn(from, to).filter((at) => pathAt(at) === undefined),
    ...[...words.matchAll(LINE_COUNTS)].flatMap(({ 0: part, index }) => [...part].map((_, at) => from + index + at)),
  ];
  const judgement = words.search(APPEARANCE);
  for (let at = from; at < (judgement < 0 ? to : from + judgement); at++)
    if (!kept.includes(at)) sentence.strike(at, at + 1);
  const stated: Stated[] = [];
  if (listed.length > 0 || count !== undefined || opensList) {
    const only = (listed.length > 0 || opensList) && (EXCLUSIVE.test(words) || count !== undefined);
    stated.push({
      from,
      to,
      check: { kind: 'lists', paths: listed, only, withLog, count },
    });
  }
  if (unlisted.length > 0) stated.push({ from, to, check: { kind: 'lists-not', paths: unlisted } });
  return stated;
}

/** An item under "lists only:". */
export const listedFile = (sentence: Sentence): string | undefined =>
  /^§(?: \([^()]*\))?[,;.]?$/.test(sentence.text) ? asPath(sentence.literal(0))?.path : undefined;

/** "Nothing else.", as a sentence of its own after a list of files or lines. */
export const closesList = ({ text }: Sentence): boolean =>
  /^any(?:thing)? (?:other|further|else|more|third|fourth)\b(?! errors?)[^§]*\b(?:stop|wrong|stray|mistake)/i.test(
    text,
  ) ||
  /^(?:and |there is |there are |it (?:lists|shows|prints) )?(?:nothing (?:else|more)|no (?:others?|second|third|fourth|fifth|sixth|further|more)(?: (?:files?|paths?|lines?|rows?|entry|tests? (?:runs?|is run)))?|only (?:those|these)(?: \w+)?|(?:those|these)(?: \w+)? only|(?:that is|those are) (?:all|everything|the (?:whole list|only \w+)))(?: (?:is|are|may|must|should|has|be|been|it|appears?|shows?|lists|up|listed|printed|changed|touched|modified|there|went|goes|in|into|the|commit|diff|list|output))*[.;]?$/i.test(
    text,
  );

import type { CountSum, Quote } from './reading';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { HAS_NUMBER, matchesIn, toNumber, wording } from './vocabulary';

const EARLIER = String.raw`(?:before|earlier|so far|already|until now|previously|there were|we had|you had|it had|at the start|from before)`;

/** Ways to say where a count comes from. Only the count itself is checked against the output. */
const BREAKDOWNS = [
  String.raw`(?:\bthe )?{N} (?:old|new|existing|added|earlier)(?: ones)?(?:,| and|, and) (?:the |these )?{N}(?: (?:old|new|existing|added|more|here))?(?: ones)?(?=[.,;)]|$)`,
  String.raw`^(?:that is|that's|those are|they are)(?=.*{N}.*{N})(?!.*(?:{PASS}|{FAIL}|{SKIP}|§|¤)).*`,
  String.raw`\((?=[^()]*{N})(?=[^()]*(?:\b(?:${EARLIER}|plus|minus|was|were|up from|down from|new|more|added|adds|old|brings|had|existing|these)\b|\+))(?![^()]*\b(?:{PASS}|{FAIL}|{SKIP}))[^()]*\)`,
  String.raw`(?:\b(?:which|that) (?:is|makes) |\bthere were |\bmade (?:up )?of )?(?:\bthe )?(?<!\b(?:exits?|status|code) ){N}(?: {TESTS}| passed)?(?: (?:that|were|are|there|·+))*(?: ${EARLIER}\b(?! any)|,? plus\b| ?\+)(?:(?!{PASS}|{FAIL}|\b(?:makes?|gives?|so|then)\b|=|, (?:and |with )?(?:no|none|nothing)\b|(?<!(?:in|of|from) )§|{N}(?: {TESTS})? (?:now|after))[^()¤])*`,
  String.raw`\b(?:(?:up |down )?from|(?:it |there )?(?:was|were)) {N}(?: {TESTS})?(?: ${EARLIER})?(?! to\b)|\bfrom {N}(?= to )|\b(?:plus|(?:this task|it) adds) (?:the |these )?{N}(?:(?!{PASS}|{FAIL})[^(),¤])*`,
  String.raw`{N}(?: {TESTS})? (?:more|fewer)(?: {TESTS})?(?: than [^,()]*)?|{N} of (?:them|which|these|those) (?:are |is )?(?:new|added)\b`,
].map((template) => wording(template, 'gi'));
const NUMBER = wording(
  String.raw`(?<sign>\b(?:minus|less) (?:the )?|- )?(?<value>{N})(?<gone>(?: {TESTS})? (?:removed|deleted|fewer))?`,
  'gi',
);
const SUMS = wording(String.raw`\b(?:plus|minus)\b|\+|${EARLIER}`);

export function strikeBreakdowns(sentence: Sentence): Quote[] {
  if (!HAS_NUMBER.test(sentence.text)) return [];
  const struck: Quote[] = [];
  for (const pattern of BREAKDOWNS) {
    for (const { 0: words, index } of matchesIn(sentence.text, pattern)) {
      // A number in bold is the count itself.
      const stressed = [...words.matchAll(/\b\d/g)].find((digit) => sentence.isStressed(index + digit.index));
      const end = index + (stressed?.index ?? words.length);
      if (!HAS_NUMBER.test(sentence.text.slice(index, end))) continue;
      sentence.strike(index, end);
      struck.push(sentence.quote(index, end));
    }
  }
  return struck;
}

const isOfEach = (text: string, { from, to }: Stated): boolean =>
  /^ (?:(?:in|from|for) each|each(?=[.,;)]|$)|apiece|per (?:file|target|suite))/.test(text.slice(to)) ||
  /\beach(?: \w+)? (?:has|runs|holds|reports|with) $/i.test(text.slice(0, from));

/** In brackets or after a colon, what follows a total shares it out: "8 tests: the 3 in `a` and the 5 above". */
export function markShares(stated: Stated[], { original, text }: Sentence): Stated[] {
  const isCount = ({ check }: Stated): boolean =>
    check.kind === 'count' && check.count > 0 && (check.of === 'all' || check.of === 'passed');
  const totals = stated.filter(
    (one) =>
      (isCount(one) && !('target' in one.check && one.check.target)) ||
      ('text' in one.check && /\d (?:passed|tests)/.test(one.check.text)),
  );
  return stated.flatMap((one): Stated | Stated[] => {
    const { check } = one;
    if (check.kind === 'count' && check.count > 0 && !check.target && isOfEach(original, one))
      return { ...one, check: { ...check, each: true } };
    const start = text.lastIndexOf('¤', one.from);
    const total = totals.find(({ to }) => to > start && to <= one.from);
    const between = total ? original.slice(total.to, one.from) : '';
    const isShare = between.lastIndexOf('(') > between.lastIndexOf(')') || /[:—–]/.test(between);
    if (!isShare || !(isCount(one) || (check.kind === 'named-test' && check.outcome === 'passed'))) return one;
    return check.kind === 'count' && !check.target ? [] : { ...one, check: { ...check, ifShown: true } };
  });
}

/** The arithmetic in a breakdown that opens with the earlier count, such as "1511 before, plus 6". */
export function sumOf(breakdown: Quote, total: number): CountSum | undefined {
  const words = breakdown.words.replace(/`[^`]*`|\b(?:task|step) \d+/gi, '');
  const terms = [...words.matchAll(NUMBER)].map(
    ({ groups }) => toNumber(groups!.value!) * (groups!.sign || groups!.gone ? -1 : 1),
  );
  const [before, ...changes] = terms;
  // More than one further number may be a sum and its parts, which would count twice.
  const isPlain = changes.length === 1 || changes.length === words.match(/\b(?:plus|minus)\b|\+/g)?.length;
  if (before === undefined || !isPlain || !SUMS.test(words) || /^\W*\w+ (?:new|more|added)/.test(words))
    return undefined;
  return { ...breakdown, total, before, added: changes.reduce((sum, change) => sum + change, 0) };
}

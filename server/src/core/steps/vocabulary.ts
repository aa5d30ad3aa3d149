import { wordSet } from '../text/words';

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );

const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPELLED = `(?:${TENS.join('|')})(?:-(?:${NUMBER_WORDS.slice(1, 10).join('|')}))?|${NUMBER_WORDS.join('|')}|(?:half )?a dozen`;

export function toNumber(text: string): number {
  const word = text.toLowerCase();
  if (NUMBER_WORDS.includes(word)) return NUMBER_WORDS.indexOf(word);
  const [tens = '', units = 'zero'] = word.split('-');
  if (TENS.includes(tens)) return 20 + 10 * TENS.indexOf(tens) + toNumber(units);
  const special: Record<string, number> = {
    'half a dozen': 6,
    'a dozen': 12,
    both: 2,
    no: 0,
    none: 0,
    nothing: 0,
    a: 1,
    an: 1,
    'a single': 1,
    single: 1,
    once: 1,
    twice: 2,
  };
  return special[word] ?? Number(text.replaceAll(',', ''));
}

/** Parts that wordings are built from. In a sentence `§` is quoted text, `¤` a command and `·` what is already read. */
const PARTS: Record<string, string> = {
  N: String.raw`(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d+|${SPELLED})(?![\w-]|[.,]\d)`,
  SPELLED,
  ID: String.raw`(?:\b[A-Z]{1,3}\d{1,3}[a-z]?\b|¥)`,
  SPANS: String.raw`§(?:(?:,? (?:and then|then|followed by)| and|(?<=, §), and|,| ?/) ?§)*`,
  TESTS: String.raw`(?:test (?:cases?|functions?|points?|methods?)|(?:sub|doc)?tests?|cases?|checks?|specs?|examples?|assertions?|items|ones)\b`,
  SOME: String.raw`(?: (?:new|given|old|older|existing|other|others|remaining|earlier|original|added|copied|previous|same|unit|integration))*`,
  AUX: String.raw`(?: (?:must|should|will|now|still|all|both|each|then|is|are|be|to|have|has|do|does|also|again|already|stays?|remains?|keeps?|go(?:es)?|turns?|comes? (?:out|back)|(?:runs?|ran|builds?|compiles?) and|were|was|being|gets?|marked(?: as)?(?: an?)?|reports?|of them|·+))*`,
  PASS: String.raw`(?:pass(?:es|ed|ing)?|succeeds?|green|ok|good)\b`,
  FAIL: String.raw`(?:fail(?:s|ed|ing|ures?)?|error(?:s|ed)?(?: out)?|red|bad|not ok|panics?|throws?|raises?|dies?|crash(?:es)?)\b`,
  SKIP: String.raw`(?:skip(?:ped|s)?|ignored|pending|held|todo|xfail(?:ed|s)?)\b`,
  // A denial, and the few words that may stand between it and what it denies.
  DENIAL: String.raw`\b(?:no|none|nothing|neither|not (?:a|one)|without)\b(?:(?! and | but )[^,.:§¤·()]){0,40}?`,
  SAYS: String.raw`(?:print(?:s|ing|ed)?|outputs?|says?|said|show(?:s|ing|ed)?|report(?:s|ing|ed)?|lists?|finds?|returns?|matche?s?|writes?|gives?|produces?|emits?|echo(?:es)?|(?:answers?|responds?|replies)(?: with)?|yields?|turns? up|ha(?:s|ve)(?= nothing to)|comes back with)`,
  IS: String.raw`(?: ?:| (?:must|should|will|has to|have to|is|are|be|now|then|still|again|always|reads?|says?|equals?|exactly|·+))*`,
};

/** Compiles a wording, in which `{NAME}` is one of the parts above. */
export const wording = (template: string, flags = 'i'): RegExp =>
  new RegExp(
    template.replace(/\{([A-Z]+)\}/g, (_, name: string) => PARTS[name]!),
    flags,
  );

/** For a global pattern. `matchAll` copies its pattern, which for a long one costs more than the search. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    matches.push(match);
    if (match[0] === '') pattern.lastIndex++;
  }
  return matches;
}

/** Words that claim nothing once the wordings around them have been read. */
export const FILLER = wordSet(`
  a any left apart adding summed summing figure figures number numbers sum look watch bare usual usually normally naturally actually always anyway alike likewise too either stream streams whole entire entirely full fully completely very its final then thereafter once now finally come comes coming sits stands there plus appear appearing appears per word words followed about above across after afterward afterwards again all along already also altogether among an and answer answers anywhere
  are as at away back be been before being below between both branch build builds but by carries case cases check checks
  closing command commands commit committed compiler complain complaining complains complaint confirm console contain
  containing contains count counted counting counts crate did do does done during each either else end ends ensure error
  every everything exactly execute existing expect expected expects file files finally finish finished finishes first fixed
  followed following for fresh from further gate get gets give given gives go goes had has have having here holding holds in
  including indeed into is it it's its itself just kind last line lines made make marked mentioning mentions message module
  more must name named namely names naming new next now of off old on once one only order out output over overall own
  package place plain plainly please plus point print printed printing prints project ran re-run reading reads really repo
  report reported reporting reports repository rerun result results right root run runner running runs s said same saying
  says screen script second see should show showed showing shown shows simply so somewhere stderr stdout still such suite
  suites summary sure tally target targets task terminal test tests text that the their them then there these they third
  this those through throughout time to together too tool top total tree under up usual verify was way well were what when
  where which whole whose will with within would yet you your`);

/** Judgements that only a person can make. */
export const APPEARANCE =
  /\b(?:sorted|ordered|newest|oldest|[ad]e?scending|alphabetical\w*|aligned|cent(?:e?r)ed|colou?r\w*|bold|red|blue|yellow|looks?(?! for)|correct\w*|proper\w*|valid|nice\w*|fast\w*|slow\w*|quick\w*|tidy|readable|sensible|reasonable|smooth\w*)\b/i;

/** Words that change what a claim means, so that a check which leaves them out would be another check. */
export const QUALIFIES = new RegExp(
  String.raw`\b(?:or|no|not|never|none|neither|nor|nothing|without|except|unless|instead|least|most|less|fewer|than|twice|roughly|around|approximately|creat\w+|writ\w+|wrote|sav\w+|delet\w+|remov\w+|leaves?|opens?|sends?)\b|n't\b|${APPEARANCE.source}`,
  'i',
);

/** Words with which a sentence speaks of what a command does or shows. */
export const RESULT_WORDS =
  /(?<!\bto )\b(?:prints?|printed|outputs?|shows?|shown|displays?|displayed|reports?|lists?|listed|pass(?:es|ed)?|fails?|failed|exits?|should|must|expect(?:ed|s)?|looks?|appears?|contains?|returns?|warn(?:s|ings?)?|succeeds?|green|empty|visible|renders?|takes? (?:under|less|about|at)|faster|slower)\b/i;

/** An order to change something, which no command of the step carries out. */
export const WORK_ORDER =
  /^[\s·(]*(?:(?:then|now|also|next|first|finally|and|optionally|manually),? )*(?:(?:in|inside|for) (?:the )?\S+,? )?(?:add|adjust|append|ask|change|choose|click|convert|create|decide|define|delete|document|edit|extend|extract|fix|implement|insert|migrate|modify|move|open|pick|refactor|remove|rename|replace|review|rewrite|set|update|visit|wire|wrap|write)\b/i;

/** An order to see for oneself. */
export const LOOK_ORDER =
  /^[\s·(]*(?:(?:then|now|also|next|finally|and|manually|visually),? )*(?:check|compare|confirm|ensure|eyeball|inspect|look|make sure|observe|read|test|try|verify|watch)\b/i;

export const HAS_NUMBER = new RegExp(String.raw`\d+|\b(?:${SPELLED})\b`, 'i');

export const countNumbers = (text: string): number => text.split(HAS_NUMBER).length - 1;

import { wordSet } from '../../text/words';

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );

export function toNumber(text: string): number {
  const word = text.toLowerCase();
  if (NUMBER_WORDS.includes(word)) return NUMBER_WORDS.indexOf(word);
  const special: Record<string, number> = {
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
  N: String.raw`(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d+|${NUMBER_WORDS.join('|')})(?![\w-]|[.,]\d)`,
  ID: String.raw`(?:\b[A-Z]{1,3}\d{1,3}[a-z]?\b|¥)`,
  SPANS: String.raw`§(?:(?:,? (?:and then|and|then|followed by)|,| ?/) ?§)*`,
  TESTS: String.raw`(?:test (?:cases?|functions?|points?|methods?)|(?:sub|doc)?tests?|cases?|checks?|specs?|examples?|assertions?|ones)\b`,
  SOME: String.raw`(?: (?:new|given|old|older|existing|other|others|remaining|earlier|original|added|copied|previous|same|unit|integration))*`,
  AUX: String.raw`(?: (?:must|should|will|now|still|all|both|each|then|is|are|be|to|have|has|do|does|also|again|already|stays?|remains?|keeps?|go(?:es)?|turns?|comes? (?:out|back)|(?:runs?|ran) and|reports?|of them|·+))*`,
  PASS: String.raw`(?:pass(?:es|ed|ing)?|succeeds?|green|ok)\b`,
  FAIL: String.raw`(?:fail(?:s|ed|ing|ures?)?|error(?:s|ed)?(?: out)?|red|not ok|panics?|throws?|raises?)\b`,
  SKIP: String.raw`(?:skip(?:ped|s)?|ignored|pending)\b`,
  IS: String.raw`(?: ?:| (?:must|should|will|has to|have to|is|are|be|now|then|still|again|always|reads?|says?|equals?|exactly|·+))*`,
};

/** Compiles a wording, in which `{NAME}` is one of the parts above. */
export const wording = (template: string, flags = 'i'): RegExp =>
  new RegExp(
    template.replace(/\{([A-Z]+)\}/g, (_, name: string) => PARTS[name]!),
    flags,
  );

/** Words that claim nothing once the wordings around them have been read. */
export const FILLER = wordSet(`
  a about after afterwards again all already also altogether an and are as at be been before both but by check checks command
  commands compiler confirm console count did do does done each either else end ensure every exactly execute expect expected
  expects file files finally first following for from gate gets give gives has have here in into is it it's its itself just last
  line lines make message more must name named namely new next now of on once one only order output over overall own plain
  please print printed prints project re-run repo report reported reporting reports repository rerun result results root run runner running runs s same
  saying says second see should show showing shows so still suite summary sure test tests that the their them then there these
  they third this those time to together too top total under usual verify was way when where which whole will with would yet you your
  given old existing target targets terminal stdout stderr reads reading tally crate package module workspace among between across cases case`);

/** Words with which a sentence speaks of what a command does or shows. */
export const RESULT_WORDS =
  /\b(?:prints?|printed|outputs?|shows?|shown|displays?|displayed|reports?|lists?|listed|pass(?:es|ed)?|fails?|failed|exits?|should|must|expect(?:ed|s)?|looks?|appears?|contains?|returns?|warn(?:s|ings?)?|succeeds?|green|empty|visible|renders?|takes? (?:under|less|about|at)|faster|slower)\b/i;

/** An order to change something, which no command of the step carries out. */
export const WORK_ORDER =
  /^[\s·(]*(?:(?:then|now|also|next|first|finally|and|optionally|manually),? )*(?:(?:in|inside|for) (?:the )?\S+,? )?(?:add|adjust|append|ask|change|choose|click|convert|create|decide|define|delete|document|edit|extend|extract|fix|implement|insert|migrate|modify|move|open|pick|refactor|remove|rename|replace|review|rewrite|set|update|visit|wire|wrap|write)\b/i;

/** An order to see for oneself. */
export const LOOK_ORDER =
  /^[\s·(]*(?:(?:then|now|also|next|finally|and|manually|visually),? )*(?:check|compare|confirm|ensure|eyeball|inspect|look|make sure|observe|read|test|try|verify|watch)\b/i;

import { letterPattern } from '../text/letters';
import { READ } from './sentence';
import { APPEARANCE, FILLER, LOOK_ORDER, QUALIFIES, RESULT_WORDS, WORK_ORDER, wording } from './vocabulary';

const WORD = letterPattern(String.raw`[\p{L}\p{N}§][\p{L}\p{N}'-]*`, 'g');

export const contentWords = (text: string): string[] =>
  (text.replace(/\b(?:test|check|case|line|step|task) \d+\b/gi, '').match(WORD(text)) ?? []).filter(
    (word) => !FILLER.has(word.toLowerCase().replace(/'s?$/, '')),
  );

const COUNTED_BEFORE = wording(String.raw`\b(?:the|other|those|these|all|its|same) {N}|\bone\b`, 'gi');
const WHERE_IN_OUTPUT =
  /\b(?:in|from|by|on|for|of|at|to) (?:[\w']+ ){0,2}(?:[\w']+'s \w+|output|summary|line|lines|stream|streams|stdout|report|end|compiler|linker|linter|runner|interpreter|\w*test|cargo|clippy|node|python|perl|prove|gcc|make|rustc)\b/gi;
const CIRCUMSTANCE = /\b(?:before|after|when|while|as|once|during|despite|thanks to)\b[^§]*$/i;
const MOST_UNKNOWN_WORDS = 3;

/**
 * A few unknown words that lead up to something checked are its subject or verb: "the script answers §". Words
 * that follow it, or that deny, count or compare, qualify it in a way that nothing checks.
 */
export function isAccountedFor(clause: string): boolean {
  const words = clause.replace(COUNTED_BEFORE, '');
  const lastRead = words.lastIndexOf(READ);
  const leading = contentWords(words.slice(0, lastRead + 1));
  const rest = words.slice(lastRead + 1);
  const trailing = contentWords(
    lastRead < 0 || QUALIFIES.test(rest) ? rest : rest.replace(WHERE_IN_OUTPUT, '').replace(CIRCUMSTANCE, ''),
  );
  const qualified = QUALIFIES.test(leading.join(' ')) || (leading.length > 0 && WORK_ORDER.test(clause));
  return trailing.length === 0 && leading.length <= MOST_UNKNOWN_WORDS && !qualified;
}

export const isOrder = (clause: string): boolean =>
  WORK_ORDER.test(clause) || (LOOK_ORDER.test(clause) && !/[§·]/.test(clause));

const DEMANDS = /\b(?:must|should|ha(?:s|ve) to|needs? to|expect(?:ed)?)\b/i;
const MEASURES = wording(
  String.raw`\b(?:snapshots?|coverage|except|apart from|a single(?= \w+[\s·]*$))\b|\b(?:(?:than|least|most) {N}|(?:above|below|under|over|within|about|around) \d)|\d ?%|\d[ -]?(?:[kmg]b|ms|s|seconds?|minutes?)\b`,
);
const ON_A_SCREEN =
  /\b(?:dialog|window|page|screen|button|menu|banner|browser|icon|logo|pop-?up|sidebar|server|you (?:can |will )?see)\b/i;
const EFFECT =
  /\b(?:creat|generat|produc|sav|delet|remov|updat|modifi|chang)e[sd]\b|\b(?:writes|written|leaves|left|exists?|unchanged|untouched|gone|identical)\b/i;
const DENIES =
  /^[\s·]*(?:(?:and|but|with|also|there (?:is|are)) )*(?:no|nothing|none|neither|without|only|not (?:an?|one))\b/i;
const OUTPUT_NOUN =
  /\b(?:lines?|output|warn\w*|errors?|stderr|files?|rows?|paths?|diffs?|skip\w*|messages?|else|others?|more)\b/i;
const ABOUT_THE_RUN =
  /^[\s·]*(?:(?:and|but|now|then|afterwards) )*(?:(?:it|they|both|each|(?:the|its) (?:\w+ )?(?:output|summary|run|command|line|report|result))\b|[a-z]+s\b)/i;
export const GIVES_REASON =
  /^[\s·]*(?:so|which|to|as|for|hence|where|that is|meaning|i\.e\.|proving|showing|now that)\b/i;

/** How a clause hangs on what was checked: it goes on with the same statement, stands beside it, or introduces quoted text. */
export type Bearing = 'continues' | 'beside' | 'introduces';

/**
 * Whether unread words claim something more of a run whose outcome is already pinned down. Beside a checked result,
 * words about the code or the tools explain it. An order, a demand, a measure, a denial or an effect does not.
 */
export function claimsMore(clause: string, bearing: Bearing): boolean {
  if (isOrder(clause) || MEASURES.test(clause)) return true;
  if (clause.includes(READ) || bearing === 'introduces')
    return (
      QUALIFIES.test(clause.replace(/\bwrit\w+/, '')) ||
      EFFECT.test(clause.replace(/\b(?:writes|unchanged|gone|left)\b/, ''))
    );
  if (APPEARANCE.test(clause) || ON_A_SCREEN.test(clause) || DEMANDS.test(clause)) return true;
  if (GIVES_REASON.test(clause)) return false;
  if (bearing === 'continues') return true;
  if (DENIES.test(clause)) return OUTPUT_NOUN.test(clause) || RESULT_WORDS.test(clause) || EFFECT.test(clause);
  if (ABOUT_THE_RUN.test(clause) && RESULT_WORDS.test(clause)) return true;
  return EFFECT.test(clause) && /^\W*(?:it\b|§)|\b(?:now|afterwards?|still)\b/i.test(clause);
}

/** Once every line of the output is given, only what happens outside it is left to claim. */
export const claimsBeyondOutput = (clause: string): boolean =>
  isOrder(clause) ||
  MEASURES.test(clause) ||
  (EFFECT.test(clause) && /^\W*(?:and|but|it)\b|\b(?:exists?|afterwards?)\b/i.test(clause)) ||
  ON_A_SCREEN.test(clause) ||
  /\b(?:looks?|colou?r\w*|bold)\b/i.test(clause);

/** A sentence that explains the code or the tools, and says nothing of how this step comes out. */
const EXPLAINS = wording(
  String.raw`\b(?:so|needs?|uses?|means?|covers?|pins?|comes? from|belongs?|depends?|relies|imports?|calls?|wraps?|runs|makes|adds|gives the|turns|treats|replaces|overwrites|ignored|on purpose|deliberate(?:ly)?|harmless|normal|fine|may|can|cannot|does not matter|var(?:y|ies)|no \w+ step|that is|this is|which is|nothing (?:else )?to|enough|the point|yet|already|byte for byte|as (?:it is|they are|given)|overwrit\w+|read-only|guards?|proves?|includes?|hides?|keeps?|lives?|handles?|picks? up|also|today|always|never|is there|are there|takes care|exercises?|tests the|checks (?:the|that)|decides?|tells?|stands? for|is what|are what|is why|is how|is where|is meant|matters?|ignore)\b|{ID}`,
);
const NUMBER = wording(String.raw`(?<!\b(?:the|other|those|these|all|its|test|check|case|step|task) )(?!one\b){N}`);

export function isRemark(text: string): boolean {
  if (DENIES.test(text) && /\b(?:other|else|more)\b.*\b(?:runs?|ran|changes?|changed)\b/.test(text)) return false;
  if (isOrder(text) || NUMBER.test(text) || APPEARANCE.test(text) || /\b(?:(?<!for )now|afterwards?)\b/i.test(text))
    return false;
  return (EXPLAINS.test(text) && !RESULT_WORDS.test(text)) || (!text.includes('§') && contentWords(text).length === 0);
}

/** Words before a command name what it is for, unless they order other work or promise a result of their own. */
export function leadClaims(lead: string, understood: boolean): boolean {
  const rest = contentWords(lead).join(' ');
  if (WORK_ORDER.test(lead) && /\b(?:then|and)(?: re-?run| run)?:? *$/i.test(lead) && rest !== '') return true;
  if (LOOK_ORDER.test(lead) && /\b(?:looks?|appears?)\b/.test(lead)) return true;
  return !understood && /\b(?:should|must)\b/.test(lead) && rest !== '';
}

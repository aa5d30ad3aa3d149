import { letterPattern } from '../../text/letters';
import { lookFor, readReasons } from './quoted-text';
import type { Stated } from './rule';
import { COMMAND, READ, type Sentence } from './sentence';
import { APPEARANCE, FILLER, HAS_NUMBER, LOOK_ORDER, QUALIFIES, RESULT_WORDS, WORK_ORDER, wording } from './vocabulary';

export interface Surroundings {
  /** The command is expected to fail. */
  red: boolean;
  /** A reason for that failure is already known. */
  hasReason: boolean;
  /** The sentence has stated something that is checked. */
  understood: boolean;
  /** Where its first expectation ends, if it has one. */
  firstChecked?: number;
  /** It is, or continues, an `Expected:` line. */
  expected: boolean;
  /** What the fence straight after it holds. */
  leadsTo?: 'command' | 'output';
  /** The commands that it speaks of. */
  commands: string[];
}

export interface Leftovers {
  stated: Stated[];
  claims: boolean;
  remarks: boolean;
}

const NUMBER = wording(
  String.raw`(?<!\b(?:the|other|those|these|all|its) )(?<!\b(?:test|check|case|step|task) )(?!one\b){N}|(?<!\b(?:test|check|case|step|task) )\b\d`,
);
const CLAUSE = /(?:(?! (?:and|but|while|whereas) )[^,:;()—–¤])+/g;
const CAUSE =
  /\b(?:yet|still|missing|(?:does|do) not exist|not (?:there|defined|implemented|exported|written|declared)|has no|is no|lacks?)\b/i;
const SHARES_OUT = wording(
  String.raw`^\s*{N}(?: of them)? (?:is|are|says?|raises?|gives?|with|on)(?: an?| the same)? ·+[\s.]*$`,
);
const COUNTED_BEFORE = wording(String.raw`\b(?:the|other|those|these|all|its) {N}|\bone\b`, 'gi');
const WHERE_IN_OUTPUT =
  /\b(?:in|from|by|on|for|of|at) (?:[\w']+ ){0,2}(?:[\w']+'s \w+|output|summary|line|lines|stream|streams|report|end|compiler|linker|linter|runner|interpreter|\w*test|cargo|clippy|node|python|perl|prove|gcc|make|rustc)\b/gi;
const CIRCUMSTANCE = /\b(?:before|after|when|while|as|once|during|despite|thanks to)\b[^§]*$/i;
const GLOSS = /\([^()·¤]*\)|(?:[:—–]|, (?:so|which|that is|meaning|i\.e\.|proving|showing that|now that))[^()·¤]*$/g;
const ABOUT_TESTS = wording(String.raw`{N}(?: \w+)? (?:{TESTS}|lines?|files?|times)|{SKIP}`);
const MOST_UNKNOWN_WORDS = 3;

/** A sentence that explains the code or the tools, and says nothing of how this step comes out. */
const EXPLAINS = wording(
  String.raw`\b(?:so|needs?|uses?|means?|covers?|pins?|comes? from|belongs?|depends?|relies|imports?|calls?|wraps?|runs|makes|adds|gives the|turns|treats|replaces|overwrites|ignored|on purpose|deliberate(?:ly)?|harmless|normal|fine|may|can|cannot|does not matter|var(?:y|ies)|no \w+ step|that is|this is|which is|nothing (?:else )?to|enough|the point|yet|already|byte for byte|as (?:it is|they are|given)|overwrit\w+|read-only|guards?|proves?|includes?|hides?|keeps?|lives?|handles?|picks? up|also|today|always|never|is there|are there|takes care|exercises?|tests the|checks (?:the|that)|decides?|tells?|stands? for|is what|are what|is why|is how|is where|is meant|matters?|ignore)\b|{ID}`,
);

/**
 * Decides what the unread words of a sentence are. Quoted text becomes something to look for in the output;
 * explanation is set aside; anything else is a claim for a person.
 */
export function judgeLeftovers(sentence: Sentence, around: Surroundings): Leftovers {
  const result: Leftovers = { stated: [], claims: false, remarks: false };
  const firstCommand = sentence.text.indexOf(COMMAND);
  const leadEnd = firstCommand >= 0 ? firstCommand : around.leadsTo === 'command' ? sentence.text.length : 0;
  if (leadEnd > 0) {
    result.claims = leadClaims(sentence.text.slice(0, leadEnd), around.understood);
    sentence.strike(0, leadEnd, ' ');
  }
  if (around.leadsTo === 'output') return { ...result, claims: result.claims || WORK_ORDER.test(sentence.text) };
  const standsAlone = leadEnd === 0 && firstCommand < 0 && !around.understood && !around.expected;
  const isOrder = WORK_ORDER.test(sentence.text) || (LOOK_ORDER.test(sentence.text) && !sentence.text.includes('§'));
  if (standsAlone && !(around.red && !isOrder)) {
    if (isRemark(sentence.text)) return { ...result, remarks: true };
    if (isOrder || !sentence.text.includes('§')) return { ...result, claims: true };
  }
  if (!around.red && around.firstChecked !== undefined) result.remarks = strikeGlosses(sentence, around.firstChecked);
  if (around.red) readReasons(sentence, result);
  else for (const at of sentence.spansIn()) lookFor(sentence, at, around.commands, result);

  const hasReason =
    around.hasReason || result.stated.some(({ check }) => check.kind !== 'prints' || check.as === 'part');
  for (const { 0: clause, index } of sentence.text.matchAll(CLAUSE)) {
    const opensSubject =
      index === 0 && /^(?:the|its|both) [\w-]+$/i.test(clause) && sentence.text.startsWith(' and ', clause.length);
    // "Four are §" shares out failures that are counted elsewhere.
    const sharesOut = around.red && hasReason && SHARES_OUT.test(clause);
    if (opensSubject || sharesOut || isAccountedFor(clause)) continue;
    const isPlain =
      !NUMBER.test(clause) &&
      !WORK_ORDER.test(clause) &&
      !LOOK_ORDER.test(clause) &&
      !/\blooks?\b(?! for)|^\s*(?:and|but) (?:it )?(?:must |should )?(?:leaves?|creates?|writes?|deletes?|removes?)\b/.test(
        clause,
      );
    const isGloss =
      around.red &&
      (hasReason || standsAlone || CAUSE.test(clause) || /\b(?:assert\w*|compiler|linker)\b/.test(clause));
    const isCause =
      /^,? so\b/.test(sentence.original.slice(index + clause.length)) ||
      (/^ ?(?:so|which|to|as)\b/.test(clause) && !RESULT_WORDS.test(clause));
    const reason = around.red
      ? /^[\s·]*(?:(?:with|on) )?(?:an? )?([\w' ]+?)(?: error)?[\s·.]*$/.exec(clause)?.[1]
      : undefined;
    if (isPlain && (isGloss || isCause)) result.remarks = true;
    else if (isPlain && reason)
      result.stated.push({
        from: index,
        to: index + clause.length,
        check: { kind: 'prints', text: reason, as: 'name' },
      });
    else result.claims = true;
  }
  // In a sentence that was not understood, quoted text may be anything.
  return result.claims && !around.red ? { ...result, stated: [] } : result;
}

const WORD = letterPattern(String.raw`[\p{L}\p{N}§][\p{L}\p{N}'-]*`, 'g');

const contentWords = (text: string): string[] =>
  (text.replace(/\b(?:test|check|case) \d+\b/gi, '').match(WORD(text)) ?? []).filter(
    (word) => !FILLER.has(word.toLowerCase().replace(/'s?$/, '')),
  );

/**
 * A few unknown words that lead up to something checked are its subject or verb: "the script answers §". Words
 * that follow it, or that deny, count or compare, qualify it in a way that nothing checks.
 */
function isAccountedFor(clause: string): boolean {
  if (!HAS_NUMBER.test(clause) && contentWords(clause).length === 0) return true;
  if (NUMBER.test(clause)) return false;
  const lastRead = clause.lastIndexOf(READ);
  const leading = contentWords(clause.slice(0, lastRead + 1));
  const rest = clause.slice(lastRead + 1).replace(COUNTED_BEFORE, '');
  const trailing = contentWords(
    lastRead < 0 || QUALIFIES.test(rest) ? rest : rest.replace(WHERE_IN_OUTPUT, '').replace(CIRCUMSTANCE, ''),
  );
  const qualified = QUALIFIES.test(leading.join(' ')) || (leading.length > 0 && WORK_ORDER.test(clause));
  return trailing.length === 0 && leading.length <= MOST_UNKNOWN_WORDS && !qualified;
}

/** Strikes out what only explains an expectation: "prints § (a fortnight in seconds)", "is silent, so it parses". */
function strikeGlosses(sentence: Sentence, from: number): boolean {
  const glosses = [...sentence.text.matchAll(GLOSS)].filter(
    ({ 0: words, index }) =>
      index >= from &&
      !RESULT_WORDS.test(words) &&
      !ABOUT_TESTS.test(words) &&
      !APPEARANCE.test(words) &&
      contentWords(words).filter((word) => /\p{L}/u.test(word)).length > 0 &&
      !/(?:^[^\w§]*|\b(?:with|and|is) )§/.test(words.replace(/§ \w+s\b/g, '')),
  );
  for (const { 0: words, index } of glosses) sentence.strike(index, index + words.length);
  return glosses.length > 0;
}

function isRemark(text: string): boolean {
  if (
    WORK_ORDER.test(text) ||
    LOOK_ORDER.test(text) ||
    NUMBER.test(text) ||
    APPEARANCE.test(text) ||
    /\b(?:now|afterwards?)\b/i.test(text)
  )
    return false;
  return (EXPLAINS.test(text) && !RESULT_WORDS.test(text)) || (!text.includes('§') && contentWords(text).length === 0);
}

/** Words before a command name what it is for, unless they order other work or promise a result of their own. */
function leadClaims(lead: string, understood: boolean): boolean {
  const rest = contentWords(lead).join(' ');
  if (WORK_ORDER.test(lead) && /\b(?:then|and)(?: re-?run| run)?:? ?$/i.test(lead) && rest !== '') return true;
  if (LOOK_ORDER.test(lead) && /\b(?:looks?|appears?)\b/.test(lead)) return true;
  return !understood && /\b(?:should|must)\b/.test(lead) && rest !== '';
}

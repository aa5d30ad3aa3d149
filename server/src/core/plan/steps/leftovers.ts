import { letterPattern } from '../../text/letters';
import { asPath } from '../path-mentions';
import type { Check } from './reading';
import type { Stated } from './rule';
import { COMMAND, type Sentence } from './sentence';
import { FILLER, LOOK_ORDER, RESULT_WORDS, WORK_ORDER, wording } from './vocabulary';

export interface Surroundings {
  /** The command is expected to fail. */
  red: boolean;
  /** A reason for that failure is already known. */
  hasReason: boolean;
  /** The sentence has stated something that is checked. */
  understood: boolean;
  /** It is, or continues, an `Expected:` line. */
  expected: boolean;
  /** It ends in a colon, and a fence of commands follows. */
  leadsToFence: boolean;
  /** The commands that it speaks of. */
  commands: string[];
}

export interface Leftovers {
  stated: Stated[];
  claims: boolean;
  remarks: boolean;
}

const ERROR_NAME = /\b(?:[A-Z]\w*(?:Error|Exception)|E\d{4}|TS\d{4}|ERR_[A-Z_]+|E[A-Z]{4,})\b/g;
const NUMBER = wording(String.raw`{N}(?<!one)`);
const CAUSE =
  /\b(?:yet|still|missing|(?:does|do) not exist|not (?:there|defined|implemented|exported|written|declared)|has no|is no|lacks?)\b/i;
const ABOUT_FAILURE =
  /^(?:errors?|reasons?|causes?|messages?|assertions?|complain(?:s|t|ing)|import(?:s|ing)?|collection|collecting|load(?:ing)?|link(?:er|ing)?|compil(?:e|ing|ation)|build|call|while|during|being|naming|names|mentions?|mentioning|containing|contains|traceback|not|no|others?|apiece|twice|ends?|ending|got|gets|wants?|wanted|expecting|instead|against|actual|rather|than)$/i;

/** A sentence that explains the code or the tools, and says nothing of how this step comes out. */
const EXPLAINS = wording(
  String.raw`\b(?:so|only because|needs?|uses?|means?|covers?|pins?|comes? from|belongs?|depends?|relies|imports?|calls?|wraps?|runs|makes|adds|gives the|turns|treats|replaces|overwrites|exists?|untracked|ignored|on purpose|deliberate(?:ly)?|harmless|normal|fine|may|can|cannot|does not matter|var(?:y|ies)|differs? from run|no \w+ step|that is|this is|which is|nothing (?:else )?to|enough|the point|yet|still|already)\b|{ID}`,
);

/**
 * Decides what the unread words of a sentence are. Quoted text becomes something to look for in the output;
 * explanation is set aside; anything else is a claim for a person.
 */
export function judgeLeftovers(sentence: Sentence, around: Surroundings): Leftovers {
  const result: Leftovers = { stated: [], claims: false, remarks: false };
  const firstCommand = sentence.text.indexOf(COMMAND);
  const leadEnd = firstCommand >= 0 ? firstCommand : around.leadsToFence ? sentence.text.length : 0;
  if (leadEnd > 0) {
    result.claims = leadClaims(sentence.text.slice(0, leadEnd), around.understood);
    sentence.strike(0, leadEnd);
  }
  const standsAlone = firstCommand < 0 && !around.understood && !around.expected;
  if (standsAlone && leadEnd === 0) {
    if (isRemark(sentence.text)) return { ...result, remarks: true };
    if (!(around.red && speaksOfFailure(sentence.text))) return { ...result, claims: /[\w§]/.test(sentence.text) };
  }
  if (around.red) readReasons(sentence, result);
  else for (const at of sentence.spansIn()) lookFor(sentence, at, around, result);

  const hasReason =
    around.hasReason || result.stated.some(({ check }) => check.kind === 'prints' && check.as === 'part');
  for (const { 0: clause, index } of sentence.text.matchAll(/[^,:;()—–¤]+/g)) {
    const words = contentWords(clause).filter((word) => !(around.red && ABOUT_FAILURE.test(word)));
    if (words.length === 0) continue;
    const isGloss =
      around.red && (hasReason || CAUSE.test(clause)) && !WORK_ORDER.test(clause) && !LOOK_ORDER.test(clause);
    const isCause =
      /^,? so\b/.test(sentence.original.slice(index + clause.length)) ||
      (/^ ?(?:so|which|to)\b/.test(clause) && !RESULT_WORDS.test(clause));
    if ((isGloss || isCause) && !NUMBER.test(clause)) result.remarks = true;
    else if (around.red && !hasReason && /^[\s·]*(?:with |on )?[\w\s']+[\s·.]*$/.test(clause) && !NUMBER.test(clause)) {
      const text = clause.replace(/^[\s·]*(?:(?:with|on) )?(?:an? )?/, '').replace(/(?: error)?[\s·.]*$/, '');
      result.stated.push({ from: index, to: index + clause.length, check: { kind: 'prints', text, as: 'name' } });
    } else result.claims = true;
  }
  return result;
}

const WORD = letterPattern(String.raw`[\p{L}\p{N}§][\p{L}\p{N}'-]*`, 'g');

const contentWords = (text: string): string[] =>
  (text.match(WORD(text)) ?? []).filter(
    (word) => !FILLER.has(word.toLowerCase().replace(/'s$/, '')),
  );

const speaksOfFailure = (text: string): boolean =>
  text.includes('§') && contentWords(text).every((word) => word === '§' || ABOUT_FAILURE.test(word));

function isRemark(text: string): boolean {
  if (WORK_ORDER.test(text) || LOOK_ORDER.test(text) || NUMBER.test(text)) return false;
  return (EXPLAINS.test(text) && !RESULT_WORDS.test(text)) || (!/§/.test(text) && contentWords(text).length === 0);
}

/** Words before a command name what it is for, unless they order other work or promise a result of their own. */
function leadClaims(lead: string, understood: boolean): boolean {
  if (WORK_ORDER.test(lead) && /\b(?:then|and)(?: re-?run| run)?:? ?$/i.test(lead) && contentWords(lead).length > 0)
    return true;
  const rest = contentWords(lead).join(' ');
  if (LOOK_ORDER.test(lead) && /\b(?:that|is|are|has|have|no)\b/.test(lead) && rest !== '' && !understood) return true;
  return RESULT_WORDS.test(rest) && !/^(?:list|show|print)\b/i.test(rest);
}

function readReasons(sentence: Sentence, result: Leftovers): void {
  const add = (from: number, to: number, check: Check): void => {
    result.stated.push({ from, to, check });
    sentence.strike(from, to);
  };
  const spans = sentence.spansIn();
  const perFailure =
    spans.length === 1 &&
    /\b(?:each|every|all|both)\b[^(]* (?:with|on) (?:an? |the same )?$/i.test(sentence.original.slice(0, spans[0]));
  for (const { 0: name, index } of sentence.text.matchAll(ERROR_NAME))
    add(index, index + name.length, { kind: 'prints', text: name, as: 'part' });
  for (const at of spans) {
    const text = sentence.literal(at);
    const clause =
      /[^,:;()—–]*$/.exec(sentence.text.slice(0, at))![0] + /^[^,:;()—–]*/.exec(sentence.text.slice(at))![0];
    const isName =
      /\b(?:yet|still|so far)\b/.test(clause) ||
      (asPath(text)?.doubtful === false && !/(?:with|:) $/.test(sentence.text.slice(0, at)));
    if (isName && text.search(ERROR_NAME) < 0) {
      result.remarks = true;
      sentence.strike(at, at + 1);
    } else add(at, at + 1, { kind: 'prints', text, as: 'part', perFailure });
  }
}

function lookFor(sentence: Sentence, at: number, around: Surroundings, result: Leftovers): void {
  const text = sentence.literal(at);
  const isOutput = /(?:[:(→]|->|\bwith|\band|,) ?$/.test(sentence.text.slice(0, at));
  if (isOutput || !around.commands.some((command) => command.includes(text))) {
    result.stated.push({
      from: at,
      to: at + 1,
      check: { kind: 'prints', text, as: isOutput && !asPath(text) ? 'part' : 'name' },
    });
  }
  sentence.strike(at, at + 1);
}

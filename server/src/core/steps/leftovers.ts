import {
  claimsBeyondOutput,
  claimsMore,
  contentWords,
  GIVES_REASON,
  isAccountedFor,
  isOrder,
  isRemark,
  leadClaims,
  type Bearing,
} from './claims';
import { kindOf } from './command-kind';
import { readFigures } from './figures';
import { isSetUp } from './programs';
import { lookFor } from './quoted-text';
import { readReasons } from './reasons';
import type { Check } from './reading';
import type { Stated } from './rule';
import { COMMAND, READ, type Sentence } from './sentence';
import { matchesIn, RESULT_WORDS, WORK_ORDER } from './vocabulary';

export interface Surroundings {
  /** The command is expected to fail. */
  red: boolean;
  /** What is checked of the command, by this sentence or an earlier one. */
  checks: Check[];
  /** The sentence has stated something that is checked. */
  understood: boolean;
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

interface Clause {
  from: number;
  to: number;
  bearing: Bearing;
}

const CLAUSE = /(?:(?! (?:and|but|while|whereas) )[^,:;()—–¤])+/g;
const CAUSE =
  /\b(?:yet|still|missing|(?:does|do) not exist|not (?:there|defined|implemented|exported|written|declared)|has no|is no|lacks?|assert\w*|compiler|linker)\b/i;
const CIRCUMSTANCE = /^[\s·]*(?:on|in|at|from|against|over|under|before|after|once|when|as)\b/i;
const DENIES_NOISE = /^(?=.*\b(?:no|not|nothing)\b).*\b(?:complain\w*|stderr)\b/i;
const LEAVES_BEHIND =
  /\blooks?\b(?! for)|^\s*(?:and|but) (?:it )?(?:must |should )?(?:leaves?|creates?|writes?|deletes?|removes?)\b/;

/**
 * Decides what the unread words of a sentence are. Quoted text and numbers become something to look for in the
 * output; explanation is set aside; anything else is a claim for a person.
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
  if (standsAlone && isOrder(sentence.text)) return { ...result, claims: true };
  if (around.red) judgeFailure(sentence, around, standsAlone, result);
  else if (standsAlone && isRemark(sentence.text)) result.remarks = true;
  else judgeSuccess(sentence, around, standsAlone, result);
  return result;
}

const isAnswer = (check: Check): boolean =>
  check.kind === 'prints'
    ? check.as === 'line'
    : ['prints-lines', 'silent', 'count', 'edge-line', 'line-count'].includes(check.kind);

const saysHow = (check: Check): boolean => check.kind !== 'fails' && check.kind !== 'exit';

function clausesOf({ text }: Sentence, standsAlone: boolean, expected: boolean): Clause[] {
  let beside = standsAlone;
  let depth = 0;
  let from = 0;
  return matchesIn(text, CLAUSE).map(({ 0: words, index }) => {
    for (const mark of text.slice(from, index)) {
      depth += mark === '(' ? 1 : mark === ')' ? -1 : 0;
      // The first colon after a command opens its result. One after a result opens an explanation.
      if (mark === COMMAND) beside = false;
      else if (/[:—–]/.test(mark) && /·[^¤]*$/.test(text.slice(0, index))) beside = true;
    }
    from = index + words.length;
    const opensResult =
      (expected || text.includes(COMMAND)) &&
      !/·[^¤]*$/.test(text.slice(0, index)) &&
      !CIRCUMSTANCE.test(words) &&
      (text[index - 1] !== ',' || !text.includes(COMMAND, index));
    const follows = opensResult || /^\s*(?:and|but|with)\b/.test(words);
    const isSpelledOut = /^[^,:;()—–¤·]*[(:—–][^,:;()¤]*[§·]/.test(text.slice(index)) && !CIRCUMSTANCE.test(words);
    const bearing = isSpelledOut
      ? 'introduces'
      : follows && !GIVES_REASON.test(words) && !beside && depth === 0
        ? 'continues'
        : 'beside';
    // What follows an explanation goes on with it.
    beside ||=
      bearing === 'beside' &&
      depth === 0 &&
      !words.includes(READ) &&
      /·[^¤]*$/.test(text.slice(0, index)) &&
      /[\w§]/.test(words);
    return { from: index, to: from, bearing };
  });
}

function judgeSuccess(sentence: Sentence, around: Surroundings, standsAlone: boolean, result: Leftovers): void {
  const kind = kindOf(around.commands.at(-1));
  // A tool's output is known, so what else is said of it is likely background. A program's may hold anything.
  const isKnown = kind !== 'program' || around.checks.some(isAnswer);
  const isExact =
    around.commands.length === 1 &&
    around.checks.some((check) => check.kind === 'silent' || (check.kind === 'prints-lines' && check.exactly));
  const isCounted =
    kind === 'search' &&
    around.checks.some(isAnswer) &&
    !/\b(?:both|all|each|none|neither) (?:of them )?(?:is|are|say|read)/.test(sentence.text);
  const clauses = clausesOf(sentence, standsAlone, around.expected);
  result.stated.push(...readFigures(sentence, kind, false));
  for (const { from, to, bearing } of clauses) {
    const words = sentence.text.slice(from, to).replaceAll('§', '');
    const explains =
      around.checks.length > 0 &&
      isKnown &&
      bearing === 'beside' &&
      (isExact || !RESULT_WORDS.test(words)) &&
      contentWords(words).length > 0;
    for (const at of sentence.spansIn(from, to))
      if (explains && isExact) sentence.strike(at, at + 1, ' ');
      else lookFor(sentence, at, around.commands, explains, result);
  }
  const isPinned = around.checks.length + result.stated.length > 0;
  for (const { from, to, bearing } of clauses) {
    const clause = sentence.text.slice(from, to);
    const opensSubject =
      from === 0 && /^(?:the|its|both) [\w-]+$/i.test(clause) && sentence.text.startsWith(' and ', to);
    if (opensSubject || isAccountedFor(clause)) continue;
    const isCause = /^,? so\b/.test(sentence.original.slice(to)) && !isOrder(clause);
    const bearsNoResult =
      around.commands.every(isSetUp) && kind !== 'git' && !RESULT_WORDS.test(clause) && !isOrder(clause);
    // A sentence of its own about a program may tell of anything that the program does.
    const isBackground =
      isKnown && !(kind === 'program' && standsAlone && !clause.includes(READ))
        ? isPinned || bearing !== 'continues'
        : isPinned && !standsAlone;
    if (
      isCause ||
      bearsNoResult ||
      (isExact || isCounted ? !claimsBeyondOutput(clause) : isBackground && !claimsMore(clause, bearing))
    )
      result.remarks = true;
    else result.claims = true;
  }
  // In a sentence that was not understood, quoted text may be anything.
  if (result.claims) result.stated = [];
}

function judgeFailure(sentence: Sentence, around: Surroundings, standsAlone: boolean, result: Leftovers): void {
  readReasons(sentence, around.checks, result);
  const hasReason = [...around.checks, ...result.stated.map(({ check }) => check)].some(saysHow);
  result.stated.push(...readFigures(sentence, kindOf(around.commands.at(-1)), true));
  for (const { 0: clause, index } of matchesIn(sentence.text, CLAUSE)) {
    if (isAccountedFor(clause)) continue;
    const reason = /^[\s·]*(?:with|on) (?:an? )?([\w' ]+?)(?: error)?[\s·.]*$/.exec(clause)?.[1];
    if (isOrder(clause) || LEAVES_BEHIND.test(clause) || DENIES_NOISE.test(clause)) result.claims = true;
    else if (hasReason || standsAlone || CAUSE.test(clause) || reason === undefined) result.remarks = true;
    else
      result.stated.push({
        from: index,
        to: index + clause.length,
        check: { kind: 'prints', text: reason, as: 'name' },
      });
  }
}

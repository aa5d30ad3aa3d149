import { asPath } from '../plan/path-mentions';
import { isSubject, TEST_NAME, type Gathered } from './quoted-text';
import type { Check, Quote } from './reading';
import type { Sentence } from './sentence';
import { toNumber, wording } from './vocabulary';

const ERROR_NAME = /\b(?:[A-Z]\w*(?:Error|Exception)|E\d{4}|TS\d{4}|ERR_[A-Z_]+|E[A-Z]{4,})\b/g;
const EACH = /\b(?:each|every|all|both)\b/i;
const OF_EACH =
  /\b(?:each|every|all|both)\b[^(§:;]* (?:with|on|is|are|being|raises?|raising|throws?|says?|stops? at|ends? in|gets?|has|have|shows?|reports?) (?:an? |the same )?$|\b(?:each|both|all|every one)(?: of them)? (?:an? )?$/i;
const BLAMES =
  /\b(?:no|lacks|missing(?: is)?|named|called|argument|keyword|attribute|export|method|variant|field|function|name|symbol|import|about|naming) $/;
/** What follows a name that a remark is about: "§ never calls it". */
const IS_EXPLAINED =
  /^ (?:never|only|still|already|does not|is not|(?!gets|says|gives|wants|shows|has|raises|is\b)[a-z]+s)\b/;
const IS_DESCRIBED =
  /^ (?:is|are|was) (?!the |an? |what|printed|raised|thrown|reported|missing|undefined|among|in |[§·])/;
const TIMES = wording(String.raw`\b(?:once|twice|({N}) times)(?=[.,;:)]|$)`);
const NAMES_TESTS = wording(
  String.raw`(?:\b(?:{N}|failing|failed|failures|bad|red|they|those|{TESTS}|§ lines)(?: that fail)? (?:are|are for|name)|\bthat (?:already |still )?(?:fails|passes|pass)(?: already)? (?:is|are)|\bnamely|\bfails?(?: on an assertion)?:) (?:§(?:,| and|, and) )*$`,
);

/** A name that closes its clause and is not said to be a test or a place: "the name it cannot import is §". */
const isBareName = (sentence: Sentence, at: number): boolean =>
  /^[a-zA-Z_]\w*(?:::\w+)*$/.test(sentence.literal(at)) &&
  /^(?:[.,;)]|$)/.test(sentence.original.slice(at + 1)) &&
  /(?:\b(?:is|for|on|import of|find|resolve|know) |\()$/.test(sentence.original.slice(0, at)) &&
  !/\b(?:tests?|cases?|fail\w*|pass\w*|targets?|one)\b[^,:;()]*$/.test(sentence.original.slice(0, at));

/** A quoted text in a sentence, with the words around it. */
interface Quoted {
  sentence: Sentence;
  at: number;
  text: string;
  /** The sentence up to it, as it was written. */
  before: string;
  /** Its clause up to it, and its whole clause, less what is already read. */
  preceding: string;
  clause: string;
}

function quotedAt(sentence: Sentence, at: number): Quoted {
  const preceding = /[^,:;()—–]*$/.exec(sentence.text.slice(0, at))![0];
  const clause = preceding + /^[^,:;()—–]*/.exec(sentence.text.slice(at))![0];
  return { sentence, at, text: sentence.literal(at), before: sentence.original.slice(0, at), preceding, clause };
}

const isMessage = ({ text, preceding }: Quoted): boolean =>
  text.search(ERROR_NAME) >= 0 ||
  /^[#ℹ] \w+ \d|\d (?:passed|failed)/.test(text) ||
  /\b(?:with|says|saying|reads|is|prints?|printed|reports?) (?:an? )?$/.test(preceding);

/** It names a file, a tool or code that a remark is about. */
function isMentioned({ sentence, at, text, before, preceding, clause }: Quoted, reasons: Check[]): boolean {
  const following = sentence.text.slice(at + 1);
  const hasReason = reasons.some((check) => 'text' in check);
  return (
    (/\b(?:yet|still|so far|already|today|for now)\b/.test(clause) && !text.includes(' ')) ||
    (hasReason && /^[\w.:]+$/.test(text) && IS_EXPLAINED.test(following)) ||
    IS_DESCRIBED.test(following) ||
    text.endsWith('/') ||
    asPath(text)?.doubtful === false ||
    isSubject(sentence, at) ||
    (hasReason &&
      /^\w+$/.test(text) &&
      /\b(?:in|on|inside|from) $/.test(preceding) &&
      !/\b(?:fails?|stops?|dies) \w+ $/.test(before))
  );
}

const isBlamed = ({ sentence, at, text, before }: Quoted): boolean =>
  /^[\w.:]+$/.test(text) &&
  text.search(ERROR_NAME) < 0 &&
  !TEST_NAME.test(text) &&
  (BLAMES.test(before) || isBareName(sentence, at));

function asTest(quoted: Quoted): Check | undefined {
  const { sentence, at, text, before, preceding, clause } = quoted;
  const isTest =
    (TEST_NAME.test(text) && !/\b(?:with|says|prints?) $/.test(preceding)) ||
    ((!isMessage(quoted) || /\bthat (?:already )?passes/.test(before)) && NAMES_TESTS.test(before));
  const passes =
    (/^[^.;§]*\b(?:pass|green|ok\b|holds)/.test(sentence.original.slice(at + 1)) && !/fail/i.test(clause)) ||
    /\bpass\w*(?: \w+){0,2}(?: is| are|,|:| \() ?(?:§(?:,| and) )*$/.test(before);
  return isTest ? { kind: 'named-test', name: text, outcome: passes ? 'passed' : 'failed' } : undefined;
}

function asReason({ sentence, text, before }: Quoted): Check {
  if (/^(?:E|TS)\d{4}$/.test(text) && EACH.test(before)) return { kind: 'only-error', text };
  return {
    kind: 'prints',
    text,
    as: 'part',
    ofFailure:
      !/\b(?:pass|green|good|holds|already|ok\b)/i.test(sentence.quote().words) && !/^\W*(?:ok|pass|good)/i.test(text),
    perFailure: OF_EACH.test(before) && !/\d (?:passed|failed)|^[#ℹ]|^FAIL/.test(text),
  };
}

/** In a step that must fail, quoted text is the reason, a test that fails, or just a name. */
export function readReasons(sentence: Sentence, earlier: Check[], result: Gathered): void {
  const add = (from: number, to: number, check: Check): void => {
    result.stated.push({ from, to, check });
    sentence.strike(from, to);
  };
  const spans = sentence.spansIn();
  const texts = spans.map((at) => sentence.literal(at));
  const hasError = earlier.some(namesError) || texts.some((text) => namesError({ kind: 'prints', text, as: 'part' }));
  for (const { 0: text, index } of sentence.text.matchAll(ERROR_NAME))
    add(index, index + text.length, {
      kind: 'prints',
      text,
      as: 'part',
      perFailure: OF_EACH.test(sentence.original.slice(0, index)),
    });
  const times = texts.some((text) => /\bE\d{4}\b/.test(text)) && TIMES.exec(sentence.text);
  if (times)
    add(times.index, times.index + times[0].length, { kind: 'error-count', count: toNumber(times[1] ?? times[0]) });
  for (const at of spans) {
    const quoted = quotedAt(sentence, at);
    if (hasError && isBlamed(quoted))
      add(at, at + 1, { kind: 'blames', text: quoted.text.split(/\.|::/).at(-1)!, each: EACH.test(quoted.before) });
    else if (!isMessage(quoted) && isMentioned(quoted, [...earlier, ...result.stated.map(({ check }) => check)])) {
      result.remarks = true;
      sentence.strike(at, at + 1);
    } else add(at, at + 1, asTest(quoted) ?? asReason(quoted));
  }
}

/** "A `TypeError` here is the wrong failure" is an aside that can still be checked. */
export function wrongFailures({ words }: Quote): Check[] {
  if (!/^(?:an?|any) `.*\b(?:wrong|not (?:the|this|our) (?:failure|error|one)|something else)\b/i.test(words))
    return [];
  const quoted = [...words.matchAll(/`([^`]+)`/g)].map(([, text]) => text!);
  return quoted
    .filter((text) => text.search(ERROR_NAME) >= 0 || /^cannot /i.test(text))
    .map((text) => ({ kind: 'omits', text }));
}

const IS_MISSING =
  /\b(?:no|lacks|missing|unexpected|unknown|without|not (?:yet )?(?:define|export|have|know|take|accept))(?: an?| the)?(?: [a-z]+){0,2} `([\w.:]+)(?:\(\))?`|`([\w.:]+)(?:\(\))?` (?:does not (?:yet )?exist|is (?:still )?(?:missing|undefined|not (?:yet )?(?:there|defined|exported|declared)))/g;

/** "An `ImportError`, because there is no `parse` yet": the error must be about that name. */
export function statedCause({ words }: Quote, stated: Check[]): Check[] {
  if (!/^(?:because|since|as)\b/i.test(words)) return [];
  const errors = [...words.matchAll(/\b(?:with|on|at|raises?|throws?) an? `(\w+(?:Error|Exception))`/g)].map(
    ([, text]): Check => ({ kind: 'prints', text: text!, as: 'name' }),
  );
  if (![...stated, ...errors].some(namesError)) return [];
  const names = [...words.matchAll(IS_MISSING)].map(([, before, after]) => (before ?? after)!.split(/\.|::/).at(-1)!);
  return [...errors, ...names.map((text): Check => ({ kind: 'blames', text }))];
}

/** It names a kind of error whose message says what is wrong. A failed assertion does not. */
export const namesError = (check: Check): check is Check & { text: string } =>
  (check.kind === 'prints' || check.kind === 'only-error') &&
  check.text.search(ERROR_NAME) >= 0 &&
  !/assert/i.test(check.text);

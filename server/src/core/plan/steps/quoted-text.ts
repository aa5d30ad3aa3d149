import { asPath } from '../path-mentions';
import { isTool } from './programs';
import type { Check, Quote } from './reading';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { wording } from './vocabulary';

interface Found {
  stated: Stated[];
  remarks: boolean;
}

const ERROR_NAME = /\b(?:[A-Z]\w*(?:Error|Exception)|E\d{4}|TS\d{4}|ERR_[A-Z_]+|E[A-Z]{4,})\b/g;
const OF_EACH =
  /\b(?:each|every|all|both)\b[^(§:;]* (?:with|on|is|are|being|raises?|raising|throws?|says?) (?:an? |the same )?$|\b(?:each|both|all) (?:an? )?$/i;
const NAMES_TESTS = wording(
  String.raw`(?:\b(?:{N}|failing|failed|failures|bad|red|they|those|{TESTS}|§ lines)(?: that fail)? (?:are|are for|name)|\bnamely|\bfails?(?: on an assertion)?:) (?:§(?:,| and|, and) )*$`,
);
const TEST_NAME = /^(?:test_\w+|[Tt]est[A-Z]\w+|tests::\w+)$/;

/** In a step that must fail, quoted text is the reason, a test that fails, or just a name. */
export function readReasons(sentence: Sentence, result: Found): void {
  const add = (from: number, to: number, check: Check): void => {
    result.stated.push({ from, to, check });
    sentence.strike(from, to);
  };
  const spans = sentence.spansIn();
  const isOfEachFailure = (at: number): boolean => OF_EACH.test(sentence.original.slice(0, at));
  for (const { 0: name, index } of sentence.text.matchAll(ERROR_NAME))
    add(index, index + name.length, { kind: 'prints', text: name, as: 'part', perFailure: isOfEachFailure(index) });
  for (const at of spans) {
    const text = sentence.literal(at);
    const preceding = /[^,:;()—–]*$/.exec(sentence.text.slice(0, at))![0];
    const clause = preceding + /^[^,:;()—–]*/.exec(sentence.text.slice(at))![0];
    const isMessage =
      text.search(ERROR_NAME) >= 0 ||
      /^[#ℹ] \w+ \d|\d (?:passed|failed)/.test(text) ||
      /\b(?:with|says|saying|reads|is|prints?|printed|reports?) (?:an? )?$/.test(preceding);
    const isName =
      (/\b(?:yet|still|so far|already|today|for now)\b/.test(clause) && !text.includes(' ')) ||
      asPath(text)?.doubtful === false ||
      isSubject(sentence, at) ||
      (/\b(?:in|on|inside|from) $/.test(preceding) &&
        /^\w+$/.test(text) &&
        result.stated.length > 0 &&
        !/\b(?:fails?|stops?|dies) \w+ $/.test(sentence.original.slice(0, at)));
    if (isName && !isMessage) {
      result.remarks = true;
      sentence.strike(at, at + 1);
    } else if (!isMessage && (TEST_NAME.test(text) || NAMES_TESTS.test(sentence.original.slice(0, at)))) {
      const passes =
        /^[^.;§]*\b(?:pass|green|ok\b|holds)/.test(sentence.original.slice(at + 1)) && !/fail/i.test(clause);
      add(at, at + 1, { kind: 'named-test', name: text, outcome: passes ? 'passed' : 'failed' });
    } else if (/^(?:E|TS)\d{4}$/.test(text) && /\b(?:each|every|all|both)\b/i.test(sentence.original.slice(0, at)))
      add(at, at + 1, { kind: 'only-error', text });
    else
      add(at, at + 1, {
        kind: 'prints',
        text,
        as: 'part',
        ofFailure:
          !/\b(?:pass|green|good|holds|already|ok\b)/i.test(sentence.quote().words) &&
          !/^\W*(?:ok|pass|good)/i.test(text),
        perFailure: isOfEachFailure(at) && !/\d (?:passed|failed)|^[#ℹ]|^FAIL/.test(text),
      });
  }
}

/** The tool that does the printing, as in "`prove` counts 10". */
const isSubject = (sentence: Sentence, at: number): boolean =>
  /^(?:'s| [a-z]+s\b| ·)/.test(sentence.text.slice(at + 1)) &&
  isTool(sentence.literal(at)) &&
  /(?:^|[,:;(] ?|and )$/.test(sentence.text.slice(0, at));

/** Elsewhere it is something to look for in the output, unless it names the command or one of its arguments. */
export function lookFor(sentence: Sentence, at: number, commands: string[], result: Found): void {
  const text = sentence.literal(at);
  const preceding = sentence.original.slice(0, at);
  const isName = asPath(text) !== undefined || /\b(?:in|of|for|from|under|by) (?:the )?$/.test(preceding);
  const isInCommand = commands.some((command) => command.includes(text));
  if (
    !isSubject(sentence, at) &&
    !/(?:^| )N(?: |$)/.test(text) &&
    !(isInCommand && (isName || !/(?:[:(→,]|->|\b(?:with|and|is)) ?$/.test(preceding)))
  ) {
    // The only thing said of a command is its answer, not a part of it.
    const isAnswer =
      /\b(?:plain|bare) $|·+ is $|(?:¤ ?(?::|→|->)|\b(?:output|answer|result) is|\bexpect(?:ed)?:?) $/i.test(preceding);
    result.stated.push({
      from: at,
      to: at + 1,
      check: TEST_NAME.test(text)
        ? { kind: 'named-test', name: text, outcome: 'passed' }
        : { kind: 'prints', text, as: isName ? 'name' : isAnswer ? 'line' : 'part' },
    });
  }
  sentence.strike(at, at + 1);
}

/** "A `TypeError` here is the wrong failure" is an aside that can still be checked. */
export function wrongFailures({ words }: Quote): Check[] {
  if (!/^(?:an?|any) `.*\b(?:wrong|not the failure|something else)\b/i.test(words)) return [];
  const quoted = [...words.matchAll(/`([^`]+)`/g)].map(([, text]) => text!);
  return quoted
    .filter((text) => text.search(ERROR_NAME) >= 0 || /^cannot /i.test(text))
    .map((text) => ({ kind: 'omits', text }));
}

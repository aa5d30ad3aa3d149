import { asPath } from '../plan/path-mentions';
import { kindOf } from './command-kind';
import { isTool } from './programs';
import type { Stated } from './rule';
import type { Sentence } from './sentence';

export interface Gathered {
  stated: Stated[];
  remarks: boolean;
}

export const TEST_NAME = /^(?:test_\w+|[Tt]est[A-Z]\w+|tests::\w+)$/;

/** The tool that does the printing, as in "`prove` counts 10". */
export const isSubject = (sentence: Sentence, at: number): boolean =>
  /^(?:'s| [a-z]+s\b| ·)/.test(sentence.text.slice(at + 1)) &&
  isTool(sentence.literal(at)) &&
  /(?:^|[,:;(] ?|and )$/.test(sentence.text.slice(0, at));

/**
 * Quoted text is something to look for in the output, unless it names the command or one of its arguments, or is
 * code that an explanation speaks of.
 */
export function lookFor(sentence: Sentence, at: number, commands: string[], explains: boolean, result: Gathered): void {
  const text = sentence.literal(at);
  const preceding = sentence.original.slice(0, at);
  const isName = asPath(text) !== undefined || /\b(?:in|of|for|from|under|by) (?:the )?$/.test(preceding);
  const isInCommand = commands.some((command) => command.includes(text));
  const isFoundBySearch = kindOf(commands.at(-1)) === 'search' && asPath(text) !== undefined;
  const isOutput =
    isFoundBySearch ||
    /^(?:OK|PASS|FAIL|SKIP)[A-Z]*$|^\w[\w ]*: |^[\w#][^=(){}<>]* [^=(){}<>]*\d/.test(text.slice(0, 100));
  if (explains && !isOutput) {
    result.remarks = true;
    return sentence.strike(at, at + 1, ' ');
  }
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
        : { kind: 'prints', text, as: isName || explains ? 'name' : isAnswer ? 'line' : 'part' },
    });
  }
  sentence.strike(at, at + 1);
}

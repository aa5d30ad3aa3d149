import type { Fence } from '../markdown/block';
import { Prose } from '../markdown/prose';
import { parseScript } from '../shell/parse';
import type { Span } from '../text/span';
import { oneLine, shorten } from '../text/visible';
import { labelsAlternative, makesDemand } from './cues';
import { linesCheck } from './meaning';
import { parse } from './parse';
import { splitTranscript } from '../shell/transcript';
import type { StepBuilder } from './step-builder';
import { tokensOf } from './tokens';
import { isConditional } from '../plan/what-is-live';

const SHOWS_RESULT =
  /^(?:output|prints?|returns?|verify|confirm|(?:pass|fail)(?:es|s)?$|exits? \d|\d+(?: [a-z]+)?$|=>|->|→)/i;

export const fenceWords = ({ listing }: Fence): string => shorten(oneLine(listing.text));

/** Reads a comment that is nothing but results, such as "Expected: no output". */
function readComment(comment: string, span: Span, step: StepBuilder): boolean {
  const prose = new Prose(comment, comment.replace(/\.$/, ''), [], [], [], [], []);
  const tokens = tokensOf(prose, { start: 0, end: prose.text.length }, true);
  const clauses = parse(tokens);
  const meanings = clauses.flatMap((clause) => clause.meanings).filter(({ kind }) => kind !== 'announces');
  const checks = meanings.flatMap((meaning) => (meaning.kind === 'check' ? meaning.check : []));
  const isWhole = clauses.at(-1)?.to === tokens.length && checks.length === meanings.length && checks.length > 0;
  return isWhole && checks.every((check) => step.expect(check, span));
}

/** A shell fence is one script. The lines of a transcript are its output, and a comment may be a sentence of the step. */
export function readShellFence(fence: Fence, span: Span, step: StepBuilder): void {
  const { script, output } = splitTranscript(fence.listing.text);
  const { statements, comments } = parseScript(script);
  for (const words of comments.filter((comment) => isConditional(comment) || labelsAlternative(comment)))
    step.addUnread({ ...span, words, kind: 'before' });
  if (statements.length > 0) step.addRun([{ text: script.trim(), ...span }]);
  if (output.length > 0 && !step.expect(linesCheck(output, 'unclear'), span))
    step.addUnread({ ...span, words: fenceWords(fence) });
  for (const words of comments.filter((comment) => makesDemand(comment) || SHOWS_RESULT.test(comment))) {
    // Among several commands, a comment could be about any.
    if (statements.length !== 1 || !readComment(words, span, step)) step.addUnread({ ...span, words, place: 'result' });
  }
}

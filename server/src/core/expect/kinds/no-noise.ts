import { forEach, type Kind } from '../kind';
import type { Noise } from '../noise';
import { ownLines } from '../output';
import { differs, held, quoted, unknown } from '../verdict';

/** No line announces an error, or a warning, even with exit 0. */
export interface NoNoise {
  kind: 'no-noise';
  of: Noise;
}

/** Lines that may be a finding in a form that is not known: a place in a file, a lint code, or the word itself. */
const MAY_ANNOUNCE: Record<Noise, RegExp> = {
  error: /^\S+\.\w+[:(]\d+[:,](?!.*\b(?:warning|note)\b)|^\s*(?:[✗✘✖×❌]|errors?\b(?!: 0)|fail(?:ed|ure)?\b(?!:? 0))/i,
  warning:
    /^\S+\.\w+[:(]\d+[:,]|^\s*(?:⚠|\(!\)|▲|[A-Z]{1,4}\d{3,4}\b)|(?<!\b(?:0|no|zero) |[-=\w])(?:warn(?:ing)?s?|deprecated)\b(?![:=] ?0)/i,
};

export const noNoise: Kind<NoNoise> = {
  describe: ({ of }) => `no ${of}`,
  judge: ({ of }, outcome) =>
    forEach(outcome, (seen) => {
      if (seen.noise[of] !== undefined) return differs(quoted(seen.noise[of]));
      // The names of tests, and the commands that make repeats, may hold any word.
      const lines = seen.tests ? [] : ownLines(seen).filter((line) => line.length < 1000 && !/ --?[a-zA-Z]/.test(line));
      const suspect = lines.find((line) => MAY_ANNOUNCE[of].test(line));
      return suspect === undefined ? held('none') : unknown(quoted(suspect));
    }),
};

import { forEach, type Kind } from '../kind';
import { ownLines, TOO_LONG } from '../output';
import { differs, held, quoted, unknown } from '../verdict';

/** The text is nowhere in the output, not even inside a word. */
export interface Omits {
  kind: 'omits';
  text: string;
  /** Only the start of a line counts. */
  atStart?: boolean;
}

export const omits: Kind<Omits> = {
  describe: ({ text, atStart }) => `${atStart ? 'no line starts with' : 'does not print'} ${quoted(text)}`,
  judge: ({ text, atStart }, outcome) =>
    forEach(outcome, (seen) => {
      const has = (line: string, part: string): boolean =>
        atStart ? line.trimStart().startsWith(part) : line.includes(part);
      const sighted = atStart || seen.complete ? undefined : seen.sightings.get(text)?.line;
      const found = ownLines(seen).find((line) => has(line, text)) ?? sighted;
      if (found !== undefined) return differs(quoted(found));
      const alike = ownLines(seen).find((line) => has(line.toLowerCase(), text.toLowerCase()));
      const near = alike ?? (atStart ? undefined : seen.sightings.get(text)?.line);
      if (near !== undefined) return unknown(quoted(near));
      return seen.complete ? held('it is not printed') : unknown(TOO_LONG);
    }),
};

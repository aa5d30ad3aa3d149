import { isWithin } from '../../text/paths';
import { listed } from '../../text/words';
import { forEach, type Kind } from '../kind';
import { ownLines, TOO_LONG } from '../output';
import { differs, held, quoted, unknown } from '../verdict';
import { isListedAs, summariseFiles } from './lists';

/** The command lists none of these files. */
export interface ListsNot {
  kind: 'lists-not';
  paths: string[];
}

export const listsNot: Kind<ListsNot> = {
  describe: ({ paths }) => `does not list ${listed(paths)}`,
  judge: ({ paths }, outcome) =>
    forEach(outcome, (seen) => {
      const { listing } = seen;
      if (listing) {
        const actual = summariseFiles(listing);
        if (paths.some((name) => listing.some((file) => isListedAs(file, name)))) return differs(actual);
        // A pattern, or a file in a folder that git lists whole, may be listed all the same.
        const isUnclear = paths.some((name) => /[*?]/.test(name) || listing.some((file) => isWithin(file, name)));
        return (isUnclear ? unknown : held)(actual);
      }
      const found = ownLines(seen).find((line) => paths.some((name) => line.includes(name)));
      if (found !== undefined) return differs(quoted(found));
      if (/\bgit\b/.test(seen.command)) return unknown('git could not be asked for the full list');
      return seen.complete ? held('none of them') : unknown(TOO_LONG);
    }),
};

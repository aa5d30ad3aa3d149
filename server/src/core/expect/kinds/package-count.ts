import { plural } from '../../text/words';
import type { Kind } from '../kind';
import { ownLines } from '../output';
import { held, unknown } from '../verdict';

/** The tests of so many Go packages pass. */
export interface PackageCount {
  kind: 'package-count';
  count: number;
}

export const packageCount: Kind<PackageCount> = {
  describe: ({ count }) => `${plural(count, 'package')} passed`,
  judge({ count }, { seen }) {
    const passed = seen
      .flatMap(ownLines)
      .filter((line) => /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*\[no test)/.test(line));
    // Whether the author counted the packages that have no tests is for a person to say.
    return (passed.length === count ? held : unknown)(`${plural(passed.length, 'package')} passed`);
  },
};

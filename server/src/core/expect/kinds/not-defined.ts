import type { Kind } from '../kind';
import { needlePattern } from '../needle';
import { brokenTestLine, failureBesides, failureLines, failuresOf } from '../output';
import { differs, held, quoted, unknown } from '../verdict';

/** An error's own message says that this name or file is missing. */
export interface NotDefined {
  kind: 'not-defined';
  name: string;
}

/** An error says `total` of `Cart.total()`, and `./tax` of `src/tax.ts`. */
function shortName(name: string): string {
  const bare = name.replace(/\(.*\)$/, '');
  const isFile = /\/|\.(?:[cm]?[jt]sx?|py|go|rs|rb|json)$/.test(bare);
  return (isFile ? bare.replace(/\.\w+$|\/$/, '').split('/') : bare.split(/\.|::|#/)).at(-1) || name;
}

/** An error also names the file that it is in, and the type or module that lacks the name. */
const subjectOf = (line: string): string =>
  line
    .replace(/^(?:FAILED|ERROR) \S+ - |^\S+[:(]\d+[:,]\d+\)?:? /, '')
    .replace(/ (?:imported from|from|found for|on type|in module) .*| \(type .*/, '')
    .replace(/^.* (?=has no |does not provide )/, '');

export const notDefined: Kind<NotDefined> = {
  isReason: true,
  describe: ({ name }) => `${name} is not defined`,
  judge({ name }, { seen, checks }) {
    const reasons = checks.flatMap((check) => (check.kind === 'reason' ? check.text : []));
    const given = seen
      .flatMap(failuresOf)
      .flatMap(({ line }) => (reasons.some((text) => needlePattern(text).test(line)) ? line : []));
    const lines = [...seen.flatMap((one) => failureLines(one, 'not-defined', 'module-not-found')), ...given];
    const isNameIn = (text: string): boolean =>
      needlePattern(shortName(name)).test(text.replaceAll('_' + shortName(name), ''));
    const own = lines.find((line) => isNameIn(subjectOf(line)));
    if (own !== undefined) {
      const broken = seen.map(brokenTestLine).find((line) => line !== undefined && line !== own);
      return broken === undefined ? held(quoted(own)) : unknown(`it also fails with ${quoted(broken)}`);
    }
    const [first] = seen.flatMap(failuresOf);
    if (!first) return unknown('the output does not show why it fails');
    // A run may stop at one missing name before it comes to this one.
    const onlyAsserts = seen.every((one) => failureBesides(one, 'assertion') === undefined);
    const isRuledOut = (onlyAsserts || given.length > 0) && !seen.some(({ head }) => isNameIn(head));
    return (isRuledOut ? differs : unknown)(quoted(lines[0] ?? first.line));
  },
};

import type { Check } from './reading';
import { FAILS, rule, type Found, type Rule } from './rule';

const UNITS = String.raw`(?: (?:test )?(?:targets?|files?|suites?|modules?|programs?|binaries|crates?|packages?))`;
const ITS_TESTS = String.raw`(?:\b(?:(?:the|all|both|its) )*(?:(?<count>{N})|{SOME} ?{TESTS})(?:{SOME} {TESTS})? (?:of|in|from) )`;
const IS_SPARED = String.raw`(?:(?:builds?|compiles?|loads?|links?)(?: fine)?|(?:does|do|must) not (?:fail|break)|(?:is|are) (?:not (?:among the failures|affected|in the list)|unaffected|spared|fine))\b(?! with| error)`;
const FAILS_TOO = /\b(?:fail|not (?:compile|build|load|made|link))/i;

const failing = (found: Found): Check[] =>
  found.spans('names').map((name) => ({ kind: 'named-test', name, outcome: 'failed' }));

/** Beside a failure these words set some targets apart. Anywhere else they say that the whole run works. */
const spared = (found: Found): Check[] | undefined =>
  found.red || FAILS_TOO.test(found.sentence.replace(found.words, ''))
    ? found.spans('names').map((name) => ({ kind: 'spared', name }))
    : undefined;

/** Which targets of a red run fail, and which do not. */
export const TARGET_RULES: Rule[] = [
  rule(
    'build|compile|load|link|not |unaffected|spared|fine',
    String.raw`${ITS_TESTS}?(?<names>{SPANS})${UNITS}?(?: itself)?(?: (?:still|both|all|must|should|also))* ${IS_SPARED}(?![^.;§]*(?:\b(?:fail|but|then)\b|, and (?:its|all|both|\w+ of)))`,
    ['`basics` still compiles', 'The four of `letters` do not fail'],
    spared,
  ),
  rule(
    'no',
    String.raw`\b(?:nothing|none|no {TESTS}|no failure(?: is)?)(?: of (?:the|those)(?: {N})?(?: {TESTS})?)? (?:in|of|from) (?<names>{SPANS})(?: (?:fails?|breaks?))?(?=[.,;]|$)`,
    ['Nothing in `full` fails'],
    (found) => (/fail|break/.test(found.words) ? spared(found) : undefined),
  ),
  rule(
    'but|except',
    String.raw`(?<=\b(?:all|every \w+|all (?:of them|the \w+)) )(?:but|except(?: for)?) (?<names>{SPANS})`,
    ['Every check but `default` fails'],
    (found) => (/\bpass/.test(found.sentence) ? undefined : spared(found)),
  ),
  rule(
    '#|both|only',
    String.raw`(?:{N}|\bboth)${UNITS} (?:fails?|breaks?|(?:does|do) not (?:compile|build|load))(?: to \w+)?(?:[,:] | \()(?:namely )?(?<names>{SPANS})`,
    ['Two targets fail, `parser` and `lexer`'],
    (found) =>
      found.spans('names').some((name) => /Error|^E\d{4}$| /.test(name))
        ? undefined
        : [FAILS, ...failing(found), { kind: 'only-failing', names: [] }],
  ),
  rule(
    '#',
    String.raw`${ITS_TESTS}(?<names>§(?:, §)*,? and §){AUX} {FAIL}`,
    ['all five tests of `sign` and `digits` fail'],
    (found) => [
      FAILS,
      ...failing(found),
      ...(found.text('count') ? [{ kind: 'count', of: 'failed', count: found.number('count') } as const] : []),
    ],
  ),
  rule(
    'neither|not made|not built',
    String.raw`\bneither (?<names>§ nor §) (?:compiles|builds|loads|links|passes)|(?<others>{SPANS}) (?:is|are) not (?:made|built)`,
    ['Neither `parser` nor `lexer` compiles', '`build/a` is not made'],
    (found) => [
      FAILS,
      ...[...found.spans('names'), ...found.spans('others')].map((name): Check => ({
        kind: 'named-test',
        name,
        outcome: 'failed',
      })),
    ],
  ),
];

import type { Check } from './reading';
import { FAILS, rule, type Found, type Rule } from './rule';
import { toNumber, wording } from './vocabulary';

const UNITS = '(?:test )?(?:target|file|suite|module|program|crate|package)s?';
/** "the three tests of", "all of", "nothing in". */
const SHARE = String.raw`(?:(?:everything|nothing|none|all|both|(?:the|all) (?:\d+|two|three|four|five|six|seven|eight|nine|ten)|(?:(?:the|all|its) )*(?:\w+ ){1,2}(?:test|check|case)s?) (?:of|in|from) )`;
const ITEM = String.raw`(?:${SHARE}|the (?:targets |files |suites |old |older |new )?)?§(?: (?:target|file|suite|test|check|case)s?\b)?`;
const LIST = String.raw`(?<list>${ITEM}(?:(?:,|,? (?:and|or|nor|plus)) ${ITEM})*)`;
/** A reason that closes the clause before is no part of the list. */
const SUBJECTS = String.raw`(?<!\b(?:with|on|says?|gets?|got|an?|is|no|named|about|for|at) |\(|\w)${LIST}(?: itself)?(?: [a-z]+ (?:(?!fail|pass)[^,;:§·¤()]){1,40}? (?:and|but))??{AUX}`;

const BREAKS = String.raw`(?:fails? to|(?:does|do|will) not|no longer)(?: even)? (?:compile|build|load|link|import)s?|not (?:made|built)`;
const BUILDS = String.raw`(?:builds?|compiles?|loads?|links?)(?: fine)?\b(?! error)`;
const IS_SPARED = String.raw`not (?:fail|break|among the failures|affected)|unaffected|spared|fine\b`;
const FAILS_TOO = /\b(?:fail|not (?:compile|build|load|made|link))/i;
const COUNT = wording(String.raw`{N}|\bboth(?= {TESTS})`);

interface Item {
  name: string;
  count?: number;
  /** "nothing in" turns what is said of it around. */
  denied: boolean;
  isShare: boolean;
}

function itemsOf(found: Found): Item[] {
  const leads = found.text('list').split('§');
  return found.spans('list').map((name, at) => {
    const lead = leads[at]!;
    const count = COUNT.exec(lead)?.[0];
    return {
      name,
      count: count === undefined ? undefined : toNumber(count),
      denied: /\b(?:no|nothing|none)\b/i.test(leads[0]!),
      isShare: /\b(?:of|in|from) $/.test(lead),
    };
  });
}

const isBesideFailure = (found: Found): boolean => found.red || FAILS_TOO.test(found.sentence.replace(found.words, ''));

const spared = (found: Found, loadsOnly = false): Check[] | undefined =>
  isBesideFailure(found) ? itemsOf(found).map(({ name }) => ({ kind: 'spared', name, loadsOnly })) : undefined;

function failing(found: Found): Check[] | undefined {
  const items = itemsOf(found);
  const [first] = items;
  if (first!.denied) return spared(found);
  if (items.some(({ name }) => /(?:Error|Exception)\b|^E\d{4}$/.test(name))) return undefined;
  // "All five tests of `a` and `b`" counts them together.
  const isJointCount =
    items.length > 1 && items.slice(1).every(({ isShare }) => !isShare) && first!.count !== undefined;
  return [
    FAILS,
    ...items.map(({ name, count }): Check =>
      count === undefined || isJointCount
        ? { kind: 'named-test', name, outcome: 'failed' }
        : { kind: 'count', of: 'failed', count, target: name },
    ),
    ...(isJointCount ? [{ kind: 'count', of: 'failed', count: first!.count! } as const] : []),
  ];
}

const onlyFailing = (found: Found): Check[] | undefined => failing(found)?.concat({ kind: 'only-failing', names: [] });

/** "And so does" repeats a success, as in "builds", or else a failure, as in "fails to build". */
function likewise(found: Found): Check[] | undefined {
  const { sentence } = found;
  if (/\b(?:pass|build|compile)\w*,? and so do/.test(sentence) && !/(?:to|not) \w+,? and so do/.test(sentence))
    return spared(found);
  return FAILS_TOO.test(sentence) ? failing(found) : undefined;
}

const failsInTarget = (found: Found): Check[] => [
  FAILS,
  { kind: 'count', of: 'failed', count: found.number('count'), target: found.spans('target')[0] },
];

/** These patterns are costly to compile, and most sentences speak of no failure. */
export const mayNameTargets = (text: string, red: boolean): boolean =>
  text.includes('§') &&
  (red || /fail|\bnot (?:compile|build|load|made|link)|neither §|no longer|§ (?:is|are) (?:red|errors)/i.test(text));

/** Which targets of a red run fail, and which do not. */
export const TARGET_RULES: Rule[] = [
  rule(
    'not fail|not break|not among|affected|spared|fine',
    String.raw`${SUBJECTS} (?:${IS_SPARED})`,
    ['The four of `letters` do not fail', '`basics` is unaffected'],
    (found) => spared(found),
  ),
  rule(
    'do not.|does not.',
    String.raw`${LIST}(?: and the [\w ]{1,20})? (?:does|do) not(?=\.$)`,
    ['`test_car` and the old tests do not.'],
    (found) => (found.red ? spared(found) : undefined),
  ),
  rule(
    'fails in|fail in|fails of|nor do',
    String.raw`\b(?:(?:nothing|none|no {TESTS}) fails? (?:in|of)|nor (?:does|do)) ${LIST}(?: fail\b)?`,
    ['Nothing fails in `percent` or `show`'],
    (found) => (/fail/.test(found.sentence) ? spared(found) : undefined),
  ),
  rule(
    'but|except',
    String.raw`(?<=\b(?:all|every \w+|all (?:of them|the \w+)) )(?:but|except(?: for)?) ${LIST}`,
    ['Every check but `default` fails'],
    (found) => (/\bpass/.test(found.sentence) ? undefined : spared(found)),
  ),
  rule(
    'target|file|suite|module|program|crate|package',
    String.raw`(?:{N}|\bboth) ${UNITS} (?:fails?(?! to)|breaks?|${BREAKS})(?:[,:] | \()(?:namely )?${LIST}`,
    ['Two targets fail, `parser` and `lexer`'],
    onlyFailing,
  ),
  rule(
    'failures are',
    String.raw`\b(?:the|all) failures are (?:all )?in ${LIST}`,
    ['The failures are in `a.js` and `b.js`'],
    onlyFailing,
  ),
  rule(
    'neither',
    String.raw`\bneither ${LIST} (?:compiles|builds|loads|links|passes)`,
    ['Neither `parser` nor `lexer` compiles'],
    failing,
  ),
  rule(
    'once|twice',
    String.raw`(?<target>§) (?:fails )?(?<count>once|twice)`,
    ['`sizes` fails twice, and `fees` once'],
    (found) => (/§ fails (?:once|twice)/.test(found.sentence) ? failsInTarget(found) : undefined),
  ),
  rule(
    '#',
    String.raw`(?<target>§) fails (?:all )?(?<count>{N})(?: of (?:its |the )?(?<all>{N})?)?(?: ?{TESTS})?`,
    ['`warn` fails 1 of 2'],
    failsInTarget,
  ),
  rule(
    'fail|not |no longer|red|error|raise|throw|die',
    String.raw`(?<only>\bonly )?${SUBJECTS} (?:${BREAKS}|(?:fails?|red|(?<=are )(?:errors|failures)|error out|raise|throw|die)\b)`,
    ['the three tests of `a.test.js` and the two of `b.test.js` fail', 'Nothing in `full` fails'],
    (found) => (found.text('only') ? onlyFailing(found) : failing(found)),
  ),
  rule('so do', String.raw`\bso (?:does|do) ${LIST}`, ['and so does `kinds`'], likewise),
  rule('build|compile|load|link', String.raw`${SUBJECTS} ${BUILDS}`, ['`basics` still compiles'], (found) =>
    spared(found, true),
  ),
  rule(
    'pass|green| ok|is §|are §',
    String.raw`${SUBJECTS} (?:{PASS}|(?<=(?:is|are|stays?) )(?<quoted>§))(?! (?:its |all )?{N})`,
    ['`test_none` and all of `test_variance` pass'],
    (found) =>
      !isBesideFailure(found) ||
      itemsOf(found)[0]!.denied ||
      !/^(?:ok|pass(?:ed)?|)$/i.test(found.spans('quoted')[0] ?? '')
        ? undefined
        : itemsOf(found).map(({ name, isShare }) =>
            isShare ? { kind: 'spared', name } : { kind: 'named-test', name, outcome: 'passed' },
          ),
  ),
];

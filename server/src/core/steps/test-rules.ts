import type { TestOutcome } from '../runners/test-run';
import { isTool } from './programs';
import type { Check } from './reading';
import { FAILS, rule, type Found, type Rule } from './rule';
import { wording } from './vocabulary';

const OUTCOME = String.raw`(?<outcome>{FAIL}|{PASS}|{SKIP})`;
const IN_TARGET = String.raw`(?: (?:in|of|from|under) (?:the )?(?<target>§)(?: (?:file|target|module|class|suite))?)?`;
const IN_ALL = String.raw`(?: (?:in all|in total|total|altogether|overall|all told|between them))`;
const ACROSS = String.raw`(?: (?:in|from|across|over) {N} (?:files?|suites?|targets?|packages?|modules?|binaries|programs?))`;
const FURTHER_OUTCOME = wording(String.raw`\b(?:{FAIL}|{SKIP})`, 'gi');
const SKIPPED = wording('^{SKIP}');
const PASSED = wording('^{PASS}');

const outcomeOf = (words: string): TestOutcome =>
  SKIPPED.test(words) ? 'skipped' : PASSED.test(words) ? 'passed' : 'failed';
const isSubset = (words: string): boolean =>
  /\b(?:new|given|old|older|existing|others?|remaining|earlier|original|added|copied|previous)\b/i.test(words);

function counted(found: Found, of: TestOutcome | 'all', group = 'count'): Check[] {
  const count = found.number(group);
  const checks: Check[] = [
    {
      kind: 'count',
      of,
      count,
      target: [...found.spans('target'), ...found.spans('within')].find((name) => !isTool(name)),
      subset: isSubset(found.words),
    },
  ];
  return of === 'failed' && count > 0 ? [FAILS, ...checks] : checks;
}

const none = (of: TestOutcome): Check => ({ kind: 'count', of, count: 0 });

/** These come before the rules for failure, which would take "none fail" and "2 fail" for a bare "fail". */
export const COUNT_RULES: Rule[] = [
  rule(
    'no',
    String.raw`\b(?<outcome>skips|ignores|fails|passes) (?:none|nothing|no {TESTS})`,
    ['skips none'],
    (found) => none(/^[si]/i.test(found.text('outcome')) ? 'skipped' : outcomeOf(found.text('outcome'))),
  ),
  rule(
    '0|zero',
    String.raw`\b(?:{FAIL}|{SKIP})(?:(?:,| and|, and) (?:{FAIL}|{SKIP}|cancelled))*(?: counts?)?(?: (?:are|is|all|both|at|stays?))+ (?:0|zero)\b`,
    ['with fail and skipped both at 0'],
    (found) => found.words.match(FURTHER_OUTCOME)!.map((words) => none(outcomeOf(words))),
  ),
  rule(
    'half|some|most|several',
    String.raw`\b(?<part>half|some|most|several) of (?:the|its) (?<all>{N}){SOME}(?: {TESTS})?{AUX} {FAIL}`,
    ['half of its four tests fail'],
    (found) => [
      FAILS,
      ...counted(found, 'all', 'all'),
      ...(/half/i.test(found.text('part'))
        ? [{ kind: 'count', of: 'failed', count: found.number('all') / 2 } as const]
        : []),
    ],
  ),
  rule(
    'not',
    String.raw`(?<=pass,? (?:and |but )?)(?:the other )?(?<count>{N}) (?:do|does) not(?=[.,;:]|$)`,
    ['three pass, three do not'],
    (found) => counted(found, 'failed'),
  ),
  rule('single', String.raw`\ba single (?:compiler? )?error`, ['a single compile error'], () => [
    FAILS,
    { kind: 'count', of: 'failed', count: 1 },
  ]),
  rule('expected fail', String.raw`\bno expected failures?`, ['no expected failure'], () => none('skipped')),
  rule(
    '#',
    String.raw`(?<=[:,] |and )(?<outcome>pass|fail|skipped|todo) (?<count>\d+)(?=[,.;]|$| and)`,
    ['it says: pass 4, fail 0'],
    (found) => counted(found, outcomeOf(found.text('outcome'))),
  ),
  rule(
    '#|both',
    String.raw`(?<!\b(?:tests?|checks?|cases?|and|\d,) )(?:\b(?:all|the first|the last|the other) )?(?<count>{N}|\bboth)(?: {TESTS})?(?: of them)? (?:are|is|say|print|read)(?: now| still)? (?<quoted>§)`,
    ['all three are `ok`'],
    (found) => {
      const word = found.spans('quoted')[0]!;
      return /^(?:(?:not )?ok|pass(?:ed)?|fail(?:ed)?)$/i.test(word) ? counted(found, outcomeOf(word)) : undefined;
    },
  ),
  rule(
    'first|second|third',
    String.raw`(?<count>{N})(?: {TESTS})?(?:{AUX} {PASS})? (?:in|from|for) the (?<which>first|second|third)(?: (?:run|command|one))?\b(?! \w*(?:file|line))|\bthe (?<subject>first|second|third)(?: (?:run|command|one))?(?: (?:runs|has|passes|counts|reports))? (?<own>{N})(?: {TESTS}|(?=[.,;]|$| and))`,
    ['4 tests in the first, 3 in the second'],
    (found) =>
      /first file/.test(found.sentence)
        ? undefined
        : {
            kind: 'count',
            of: 'all',
            count: found.number(found.text('own') ? 'own' : 'count'),
            target: `the ${(found.text('which') || found.text('subject')).toLowerCase()} command`,
          },
  ),
  rule(
    'new|given|old|existing',
    String.raw`(?:\bthe )?(?<first>{N}) (?:new|given|old|existing)(?: {TESTS})? and (?:the )?(?<second>{N}) (?:new|given|old|existing)(?: {TESTS})?{AUX} {PASS}`,
    ['the 3 new and the 5 old tests pass'],
    (found) => ({ kind: 'count', of: 'passed', count: found.number('first') + found.number('second'), subset: true }),
  ),
  rule(
    '#',
    String.raw`(?:(?<!{N} )\b(?:tests?|checks?|cases?|points?|numbers?) |(?<=^|·,? (?:while|and|but) )(?=\d+(?:,| and) \d))(?<numbers>\d+(?:(?:,| and|, and) \d+)*)(?: \([^()]*\))?{AUX}(?: (?:prints?|says?|shows?|as))? (?:(?<outcome>{FAIL}|{PASS})|(?<quoted>§))`,
    ['Checks 1 and 2 are `not ok`'],
    (found) => {
      const outcome = found.spans('quoted')[0] ?? found.text('outcome');
      if (found.text('quoted') && !/^(?:not )?ok$/.test(outcome)) return undefined;
      // TAP numbers its tests, and no other output can show this.
      return found
        .text('numbers')
        .match(/\d+/g)!
        .flatMap((number): Check[] =>
          PASSED.test(outcome)
            ? [
                { kind: 'prints', text: `ok ${number}`, as: 'name' },
                { kind: 'omits', text: `not ok ${number}` },
              ]
            : [FAILS, { kind: 'prints', text: `not ok ${number}`, as: 'part' }],
        );
    },
  ),
  rule(
    'no|without|neither',
    String.raw`\b(?:no {TESTS}|(?:none|not one) of (?:the|its) (?<all>{N}){SOME}(?: {TESTS})?|none(?: of them| of (?:the|its){SOME}(?: {TESTS})?)?|nothing|not one(?: {TESTS})?|no|neither(?: of them| one)?|without|with no){AUX}(?: any| an?)? ${OUTCOME}(?: {TESTS})?(?<more>(?:(?:,|,? (?:or|nor|and none|and no))(?: an?)?{AUX} (?:{FAIL}|{SKIP}|deselected|cancelled|filtered out))*)`,
    ['none fail', 'no test is skipped'],
    (found) => [
      ...(outcomeOf(found.text('outcome')) === 'passed' ? [FAILS] : []),
      ...[found.text('outcome'), ...(found.text('more').match(FURTHER_OUTCOME) ?? [])].map((words) =>
        none(outcomeOf(words)),
      ),
      ...(found.text('more').match(/deselected|cancelled|filtered/g) ?? []).map((unit): Check => ({
        kind: 'figure',
        value: 0,
        unit,
      })),
      ...(found.text('all') ? counted(found, 'all', 'all').map((check) => ({ ...check, subset: true })) : []),
    ],
  ),
  rule(
    'skip|ignor|todo',
    String.raw`{DENIAL}\b(?:{SKIP}|ignores)(?:,? n?or(?: an?| marked)? {SKIP})*(?: directives?| markers?| any(?:thing)?)?`,
    ['No line of either carries a SKIP'],
    ({ words }) => (/fail|error|pass/i.test(words) ? undefined : { kind: 'count', of: 'skipped', count: 0 }),
  ),
  rule(
    'not fail|no longer',
    String.raw`\b(?:(?:does|do|must|should) not|no longer) fails?\b`,
    ['no longer fails'],
    () => ({
      kind: 'tests-pass',
      orSucceeds: true,
    }),
  ),
  rule(
    'no|before|without',
    String.raw`\b(?:(?:no|not one|not a single) {TESTS}|none(?: of (?:them|(?:the|its)(?: {N})?{SOME}(?: {TESTS})?))?|nothing)(?: in (?:it|§))?(?: (?:is|are|gets?(?: to)?|even))* (?:runs?|ran|collected|executed)\b|\b(?:before|without running) (?:any|a single|a) (?:of (?:its|the) )?{TESTS}(?: (?:can |is |has )?(?:runs?|starts?))?`,
    ['no test runs'],
    () => none('passed'),
  ),
  rule(
    'of|/',
    String.raw`(?:\b(?<verb>{PASS}|{FAIL}) )?(?<count>{N})(?: {TESTS})? ?(?:of|out of|/) ?(?:the |its |all )?(?<all>{N}){SOME}(?: {TESTS})?${IN_TARGET}(?:{AUX} ${OUTCOME})?`,
    ['2 of 5 tests fail', '7/7 pass'],
    (found) => {
      const stated = found.text('outcome') || found.text('verb');
      const outcome = stated
        ? outcomeOf(stated)
        : found.red && found.number('count') < found.number('all')
          ? 'failed'
          : 'passed';
      const part = counted(found, outcome).map((check) =>
        check.kind === 'count' && outcome === 'failed' ? { ...check, subset: false } : check,
      );
      return [...part, ...counted(found, 'all', 'all')];
    },
  ),
  rule(
    '#|both',
    String.raw`(?:(?<within>§) (?:has|with|reports|shows) )?(?:\b(?<every>all) (?:of )?)?(?:\b(?:the|its) )?(?:\b(?:other|remaining|same) )?(?<!\b(?:every|each) )(?<count>{N}|\bboth)(?: of (?:the|its))?{SOME}(?: (?<kind>§))?(?: {TESTS}| (?:compiler?|type)(?= errors?))?${IN_TARGET}{AUX},? ${OUTCOME}(?: {TESTS})?(?: (?:in|from|for) (?<after>§))?`,
    ['all 3 tests pass', 'both tests fail', '2 skipped', '4 pass in `parser`'],
    (found) => {
      const outcome = outcomeOf(found.text('outcome'));
      // "Both pass" may as well speak of two commands, and "2 errors" of the compiler.
      if (/^both/i.test(found.text('count')) && !/test|case|check/i.test(found.words) && outcome === 'passed')
        return undefined;
      if (/: |[=!]/.test(found.spans('within')[0] ?? '')) return undefined;
      const target =
        found.spans('within').find((name) => !isTool(name)) ??
        found.spans('target')[0] ??
        (outcome === 'passed' ? found.spans('after')[0] : undefined);
      const checks = counted(found, outcome).map((check) =>
        check.kind === 'count' ? { ...check, target, subset: check.subset || found.text('kind') !== '' } : check,
      );
      return found.text('every') && outcome === 'passed' && !isSubset(found.words) && !target
        ? [{ kind: 'tests-pass' }, ...checks]
        : checks;
    },
  ),
  rule(
    '#|both',
    String.raw`(?:(?<target>§){AUX} |\b)${OUTCOME}:? (?:all (?:of )?|exactly |with )?(?:its |the )?(?<count>{N}|both){SOME}(?: {TESTS}|(?=[,.;)]|$| and))(?: in (?<within>§))?`,
    ['passes all 7 tests'],
    (found) => counted(found, outcomeOf(found.text('outcome'))),
  ),
  rule(
    'other|rest|remaining|old|existing|earlier|else',
    String.raw`\b(?:(?:every|all|each)(?: of)?(?: the)? other|(?:the|all) (?:rest|others|other|remaining|old|older|existing|earlier)|everything else)(?: {TESTS}| (?:test )?(?:targets?|files?|suites?|modules?))?{AUX} (?:{PASS}|builds?|compiles?|loads?)|\b(?:nothing else|no other (?:{TESTS}|targets?|files?)){AUX} (?:{FAIL}|breaks|broken)`,
    ['Every other target builds', 'the rest pass'],
    (found) =>
      found.red
        ? { kind: 'only-failing', names: [] }
        : { kind: 'tests-pass', orSucceeds: /build|compile|load/i.test(found.words) },
  ),
  rule(
    'fail|error|red|bad|not ok|panic|throw|raise|die|crash',
    String.raw`(?<!§ )\b(?:every|all|each)(?: one)?(?: of)?(?: the| them| its)?{SOME}(?: {TESTS})?${IN_TARGET}{AUX} {FAIL}`,
    ['every test fails'],
    (found) =>
      isSubset(found.words) ||
      found.text('target') ||
      /^\w+ (?:of the |the )?(?:failures?|errors?|failing)$/i.test(found.words)
        ? undefined
        : [FAILS, none('passed')],
  ),
];

export const TOTAL_RULES: Rule[] = [
  rule(
    '#',
    String.raw`(?<targets>§ and §)(?: still)? (?:keep|have|run|hold|report)(?: their)? (?<first>{N}) and (?<second>{N})(?: {TESTS})?(?: respectively)?`,
    ['`wire` and `order` keep their 3 and 2'],
    (found) =>
      found.spans('targets').map((target, at) => ({
        kind: 'count',
        of: 'all',
        count: found.number(at === 0 ? 'first' : 'second'),
        target,
      })),
  ),
  rule(
    '#',
    String.raw`(?:\b(?:the|its|all) )?(?<count>{N}){SOME}(?: {TESTS})?(?: of (?:them|these|those|which))?(?: (?:are|is|comes?|runs?|being))? (?:in|from|for|under) (?:the )?(?:new |given )?(?<target>§)(?: (?:file|target|module|class|suite))?`,
    ['3 in `tool_summary`'],
    (found) =>
      counted(found, 'all').map((check) => ({ ...check, subset: /(?<!the) (?:new|added)\b/i.test(found.words) })),
  ),
  rule(
    '#',
    String.raw`(?<target>§)(?: (?:now|alone|still))?(?: (?:has|runs|holds|counts|contributes|reports|with|shows|accounts for)|:| \()? ?(?:its |all )?(?<count>{N})(?: {TESTS}${ACROSS}?| of them|(?=[,.;)]|$| and| ·))`,
    ['`parser` has 4 tests'],
    (found) => (/: |[=!]/.test(found.spans('target')[0]!) ? undefined : counted(found, 'all')),
  ),
  rule(
    '#|§',
    String.raw`\b(?:(?:tests?|check|case) (?:count|total)|number of {TESTS}|(?:a |the )?(?:count|total|tally|sum)|counts|counting|totals|tests(?=:)|(?:adds?|sums?) up|(?:comes?|amounts?) to)(?: (?:of|at|to|goes|go|rises|grows|comes|moves|reaches|stands|stays|becomes|up|down|falls|drops|unchanged|this time|by {N}|·+)|{IS},?)* (?<!by )(?<count>{N}|§)(?! (?:files?|suites?))(?: {TESTS})?${ACROSS}?`,
    ['Test count 1517', 'the total is 12'],
    (found) => (Number.isInteger(found.number('count')) ? counted(found, 'all') : undefined),
  ),
  rule(
    '#',
    String.raw`(?:\b(?:runs|ran|collects|finds|makes|makes it) )?(?:\b(?:all|the|its) )?(?<count>{N})(?:{SOME} {TESTS}${ACROSS}?(?: (?:are |is |were )?(?:run|ran|collected|counted))?${IN_ALL}?|${IN_ALL}| (?:run|ran)\b| of them(?! (?:with|on|says?)\b))`,
    ['with 1517 tests', '9 in all'],
    // Of a red run, "three in all" may as well be its failures.
    (found) =>
      found.red && /^\w+ (?:\w+ )?(?:in all|of them)$/i.test(found.words) && !found.sentence.startsWith(found.words)
        ? undefined
        : counted(found, 'all'),
  ),
];

/** In a sentence about tests, a number that counts nothing else counts them. */
export const BARE_COUNT_RULES: Rule[] = [
  rule(
    '#',
    String.raw`(?<=\b(?:at|with|to|is|are|be|of|now|makes?|reach(?:es)?|expect|reports?|shows?|gives?|says?) )(?<count>\d+)(?=[.,;:]?(?:$| [(·]| and\b| now\b)|[,;:] )`,
    ['the gate is green at 11'],
    (found) => counted(found, 'all'),
  ),
];

export const SUCCESS_RULES: Rule[] = [
  rule(
    'pass|succe|green|ok|good',
    String.raw`\b(?:(?:(?:every|all|each)(?: one)?(?: of)?(?: the| them| its)?{SOME}(?: {TESTS})?|(?:the )?(?:whole |full |test )*suite|{TESTS})${IN_TARGET}){AUX},? {PASS}`,
    ['every test passes', 'all green'],
    (found) => [
      { kind: 'tests-pass', orSucceeds: !/\b(?:tests?|cases?|specs?|suite)\b/i.test(found.words) },
      ...found.spans('target').map((name): Check => ({ kind: 'named-test', name, outcome: 'passed' })),
    ],
  ),
  rule(
    'pass|succe|green|ok|good',
    String.raw`(?:(?<names>{SPANS})(?: {TESTS})?{AUX} |\beverything{AUX} )?\b(?:{PASS}|success(?:ful(?:ly)?)?\b)`,
    ['passes', 'Expected: PASS'],
    (found) => {
      const named = found.spans('names').map((name): Check => ({ kind: 'named-test', name, outcome: 'passed' }));
      if (found.red)
        return named.length > 0
          ? named
          : /^(?:ok|green)$/i.test(found.words) ||
              !/\b(?:others?|rest|remaining|old\w*|existing|else)\b/i.test(found.sentence)
            ? undefined
            : { kind: 'only-failing', names: [] };
      return [{ kind: 'tests-pass', orSucceeds: true }, ...named];
    },
  ),
  rule(
    'compile|build|link|load|import|finish|complete',
    String.raw`\b(?:(?:it|they|everything|all|both|still|(?:the )?(?:code|file|crate|project|module|suite|{TESTS})|must|should)\b{AUX} |(?<=¤ )|(?<=: ))(?:compiles?|builds?|links?|loads?|imports?|finish(?:es)?|completes?)\b(?: fine)?`,
    ['it compiles'],
    () => ({ kind: 'tests-ran' }),
  ),
];

import { plural } from '../text/words';
import { readsAsCommand } from './programs';
import type { Check } from './reading';
import { FAILS, rule, type Rule } from './rule';

const NONE = String.raw`(?:(?:not|never)(?: (?:print|emit|report|show|give|produce|raise|issue|see|be|say|contain)s?)(?: (?:a single|one|an?|any))?|no|zero|0|without(?: any| an?| a single)?|not (?:a single|one|an?|any)|neither(?: an?)?|free of)`;
const NOISE = String.raw`(?:(?:new|compiler|compile|lint|type|deprecation) )?(?:errors?|warnings?)(?:s? summary)?`;
const DENIED = String.raw`(?:{SAYS}|contains?|containing|mentions?|mentioning|includes?|names?|sees?|be|an?|any|the|one|single|lines?|words?|with|starts?|starting|begins?|beginning|of|them|is|are|that|about|marked|as|sign|trace|longer|more|saying|carries|even|there|its|it|output|either|in|anywhere|text|has|have|for|on|rows?|entry)`;

const clean = (words: string): Check[] =>
  (['error', 'warning'] as const)
    .filter((of) => words.toLowerCase().includes(of.slice(0, 4)))
    .map((of) => ({ kind: 'clean', of }));

/** A summary prints `todo 0`, so that word stands for the tests that it counts. */
const omits = (text: string): Check =>
  /^(?:todo|skip|skipped|ignored)$/.test(text) ? { kind: 'count', of: 'skipped', count: 0 } : { kind: 'omits', text };

/** What a command must not do. These come first, so that "no error" is never read as an error. */
export const ABSENCE_RULES: Rule[] = [
  rule(
    'warning',
    String.raw`\b${NONE} (?:(?:{SKIP}|failures?)(?:,| or| and|, or) (?:no )?)+warnings?\b|\b${NONE} warnings?(?:(?:,| or|, or) (?:{SKIP}|failures?))+`,
    ['no skips, xfails or warnings'],
    ({ words }) => [
      ...clean('warning'),
      { kind: 'count', of: /skip|ignor/i.test(words) ? 'skipped' : 'failed', count: 0 },
    ],
  ),
  rule(
    'no other|any other|no further|no second|the only|nothing else',
    String.raw`\b(?:no (?:other|further|second)(?: kinds? of)? (?:errors?(?: codes?)?|codes?)|^any other (?:error|code)\b.*|(?:that|it|this) is the only (?:error|complaint)(?: code)?(?: (?:you should|to) (?:see|expect))?|(?:and|with) no other(?=[.,;)]|$)|(?<=§,? and )nothing else)`,
    ['fails with `E0599`. No other error appears'],
    (found) => (found.red || /error/.test(found.words) ? [FAILS, { kind: 'only-error', text: '' }] : undefined),
  ),
  rule(
    'neither',
    String.raw`\bneither (?:¤ nor ¤|of them|one|command)(?: (?:may|should|must))? (?:{SAYS}|has) (?:anything|a thing|a word|any output)(?: to \w+)?|(?<=\bneither ){SAYS} anything`,
    ['Neither prints anything'],
    () => ({ kind: 'silent' }),
  ),
  rule(
    'insertion|addition',
    String.raw`\b(?:only (?:insertions|additions)|(?:insertions|additions) only)`,
    ['insertions only'],
    () => ['deletion', 'deletions'].map((text) => ({ kind: 'omits', text })),
  ),
  rule('insertion|deletion', String.raw`\bno (?<what>insertion|deletion)s?\b`, ['no deletions'], (found) =>
    ['', 's'].map((ending) => ({ kind: 'omits', text: found.text('what') + ending })),
  ),
  rule('insertion|deletion', String.raw`(?<count>{N}) (?<what>insertion|deletion)s?\b`, ['3 insertions'], (found) => ({
    kind: 'prints',
    text: plural(found.number('count'), found.text('what')),
    as: 'part',
  })),
  rule(
    'error|warning',
    String.raw`\b${NONE} ${NOISE}(?:(?:,| and| or| nor|, and|, nor) (?:(?:no|an?|any|0|without|without an?) )?${NOISE})?(?: lines?)?(?: at all| of any kind)?`,
    ['prints no error and no warning', 'without warnings'],
    ({ words }) => clean(words),
  ),
  rule(
    'warn',
    String.raw`\b(?:(?:does|do|must|should|may) not|doesn't|nothing|never) warns?\b|\bwarning-free\b|\bwarns (?:about|of) nothing`,
    ['does not warn'],
    () => clean('warning'),
  ),
  rule(
    'clean|complain|diagnostic|finding|issue|problem|lint|nothing |not a word',
    String.raw`\b(?:(?:is|are|be|stays?|comes? (?:back|out)|builds?|compiles?|runs?|passes|finishes)(?: (?:both|all|now|still|then|again))* clean(?:ly)?|(?<=[:,] |and )clean(?=[.,;]|$)|(?:without|with no|no) (?:a word of |a |any )?(?:complaints?|diagnostics?|findings?|issues?|problems?|lints?)|(?:not a word|nothing) from (?:the )?(?:compiler|linker|linter|g?cc|clang|rustc|clippy)(?: itself)?|(?:has |finds )?nothing to (?:complain (?:about|of)|fix|flag|object to|grumble about)|does not complain|cleanly|clean (?:build|run|compile))\b`,
    ['builds cleanly'],
    () => clean('error warning'),
  ),
  rule(
    'no',
    String.raw`\b{SAYS} (?:nothing\b(?: to (?:say|report|show))?(?! (?:else|but|more|about|on|to|new)\b)|no (?:output|lines?|match(?:es)?|hits?|results?|files?|diff(?:erences?)?)\b(?! (?:with|containing|that|under|in|starting)))(?: at all| whatsoever| any ?more)?`,
    ['prints nothing', 'finds no match'],
    () => ({ kind: 'silent' }),
  ),
  rule(
    'silen|quiet|empty|no|without',
    String.raw`\b(?:(?:is|are|be|stays?|remains?|keeps?|comes? (?:back|up))(?: (?:both|all|each|now|still|then|again|also|completely|entirely))* (?:silent|quiet|empty)|(?<=[:,] |and |¤ )(?:silen(?:t|ce)|empty|nothing(?=[.;]?$))|silently|in silence|(?:no|empty|without(?: any)?) (?:output|match(?:es)?|hits)|without (?:a word|printing(?: anything)?)|(?:does|do|must|should) not (?:print|find|output) anything|nothing is printed)(?: at all)?\b`,
    ['is empty', 'no output'],
    () => ({ kind: 'silent' }),
  ),
  rule(
    "no|never|neither|without|free of|n't",
    String.raw`(?:\b(?:not|no|never|without|none|nothing|nowhere|free of|neither(?! §))|n't)(?: ${DENIED}){0,7} (?<texts>§(?:(?:,|,? or| nor|,? and no)(?: an?| any)? §)*)(?: lines?| entry| entries| markers?| directives?| anywhere)*`,
    ['does not print `TODO`'],
    (found) =>
      (found.red || /\b(?:fail|errors?\b)/.test(found.sentence.replace(/\b(?:no|none|0) .*/, ''))) &&
      /^(?:no|without) (?:an? |the |name )?§|^not (?:have|has)/i.test(found.words) &&
      found
        .spans('texts')
        .some(
          (text) =>
            /^[\w.:/-]+(?:\(\))?$/.test(text) &&
            !/Error|^E\d|^ok$|^(?:OK|FAIL|ERROR|PASS|SKIP|TODO|WARN)[A-Z]*$|:$/.test(text),
        )
        ? undefined
        : found.spans('texts').flatMap((text) => (readsAsCommand(text) === 'surely' ? [] : omits(text))),
  ),
  rule(
    'no|never|gone|absent',
    String.raw`(?<texts>{SPANS}) (?:(?:(?:does|do|must|should|may) not|no longer|never) (?:appears?|show(?:s? up)?|occurs?|be (?:mentioned|listed|printed|named|shown|there|in|among))|(?:is|are) (?:gone|absent|(?:not|no longer|never) (?:mentioned|listed|printed|named|shown|reported))|(?:appears?|is|occurs?) nowhere|is not (?:in|among))`,
    ['`TODO` does not appear'],
    (found) => found.spans('texts').map((text) => ({ kind: 'omits', text })),
  ),
  rule('traceback', String.raw`\b(?:no|without an?|not an?) traceback`, ['No traceback'], () => ({
    kind: 'omits',
    text: 'Traceback',
  })),
  rule('warn', String.raw`{DENIAL}\bwarn\w*(?: about| of)?`, ['with nothing to warn about'], () => clean('warning')),
  rule(
    'filtered|deselected|cancelled',
    String.raw`\b(?:no {TESTS}|none|nothing)(?: is| are| gets?)? (?<unit>filtered|deselected|cancelled)(?: out)?(?! or)`,
    ['with nothing filtered out'],
    (found) => ({ kind: 'figure', value: 0, unit: found.text('unit'), ofTests: true }),
  ),
  rule(
    'assert|not error',
    String.raw`(?:\b(?:on|at|in|by|with|is|are)|(?<=\bfails?)) (?:its|their|an?|the)(?: \w+)? assert(?:ion)?s?(?: (?:failures?|errors?))?\b|(?<!not (?:an )?)\b(?:plain |failed )?assertion failures?|\bfailures? (?:is|are)(?: all| both)?(?: an| plain)? assertions?|\bfailures?,? (?:and )?not (?:an )?errors?`,
    ['each on its assertion', 'They are failures, not errors'],
    ({ red, sentence }) => (red || /fail/i.test(sentence) ? [FAILS, { kind: 'by-assertion' }] : undefined),
  ),
];

import type { Check } from './reading';
import { rule, type Found, type Rule } from './rule';

const NONE = String.raw`(?:no|zero|0|without(?: any| an?| a single)?|not (?:a single|one|an?|any)|neither(?: an?)?|free of)`;
const NOISE = String.raw`(?:(?:new|compiler|compile|lint|type|deprecation|other) )?(?:errors?|warnings?)`;
const SAYS = String.raw`(?:print(?:s|ing)?|outputs?|says?|shows?|reports?|lists?|finds?|returns?|matche?s?|writes?|gives?|produces?|emits?|echo(?:es)?|answers?|yields?|turns? up)`;
const ONLY = String.raw`(?<only>,? (?:and|with|but) (?:nothing (?:else|more)|no (?:more|other (?:lines?|output)))|,? nothing (?:else|more)| only| alone| exactly)?`;
const OF_OUTPUT = String.raw`(?: (?:of|in) (?:(?:its|the|that) (?:output|run|gate)|¤(?:'s output)?)| of output| (?:it |that it )?print(?:s|ed))?`;

const fails: Check = { kind: 'fails' };
const clean = (words: string): Check[] =>
  (['error', 'warning'] as const)
    .filter((of) => new RegExp(of.slice(0, 4), 'i').test(words))
    .map((of) => ({ kind: 'clean', of }));

function printed(found: Found): Check[] {
  const lines = found.spans('texts');
  const count = found.text('count') === '' ? undefined : found.number('count');
  const exactly =
    /exactly|only|just|but/i.test(found.text('how')) ||
    found.text('only') !== '' ||
    (count === lines.length && !/^an?$/i.test(found.text('count')));
  const wholeLines =
    /^(?:print|output|echo|give|return|answer|write|yield)/i.test(found.text('verb')) &&
    !/message|text|word/i.test(found.text('what'));
  if (wholeLines && (exactly || (lines.length > 1 && /then|followed|lines/i.test(found.words))))
    return [{ kind: 'prints-lines', lines, exactly }];
  const each = /^(?:both|each)/i.test(found.words);
  const texts = lines.map((text): Check => ({
    kind: 'prints',
    text,
    as: wholeLines && !found.red ? 'line' : 'part',
    each,
  }));
  return count === undefined || /^an?$/i.test(found.text('count')) ? texts : [...texts, { kind: 'line-count', count }];
}

function edgeLine(found: Found, edge: 'first' | 'last', match: 'whole' | 'part'): Check[] {
  const texts = found.spans('texts');
  const text = (edge === 'last' ? texts.pop() : texts.shift())!;
  return [
    { kind: 'edge-line', edge, text, match },
    ...texts.map((other): Check => ({ kind: 'prints', text: other, as: 'part' })),
  ];
}

const edgeOf = (words: string): 'first' | 'last' =>
  /^(?:first|opening|start|begin|open)/i.test(words) ? 'first' : 'last';

/** What a command must not do. These come first, so that "no error" is never read as an error. */
export const ABSENCE_RULES: Rule[] = [
  rule(
    String.raw`\b${NONE} ${NOISE}(?:(?:,| and| or| nor|, and|, nor) (?:(?:no|an?|any|0) )?${NOISE})?(?: lines?)?(?: at all| of any kind)?`,
    ['prints no error and no warning', 'without warnings'],
    ({ words }) => clean(words),
  ),
  rule(
    String.raw`\b(?:(?:does|do|must|should|may) not|doesn't|nothing|never) warns?\b|\bwarning-free\b|\bwarns (?:about|of) nothing`,
    ['does not warn'],
    () => clean('warning'),
  ),
  rule(
    String.raw`\b(?:(?:is|are|be|stays?|comes? (?:back|out)|builds?|compiles?|runs?|passes|finishes) clean(?:ly)?|cleanly|clean (?:build|run|compile))\b`,
    ['builds cleanly'],
    () => clean('error warning'),
  ),
  rule(
    String.raw`\b${SAYS} (?:nothing\b(?! (?:else|but|more|about|on|to|new)\b)|no (?:output|lines?|match(?:es)?|hits?|results?|files?|diff(?:erences?)?)\b(?! (?:with|containing|that|under|in|starting)))(?: at all| whatsoever| any ?more)?`,
    ['prints nothing', 'finds no match'],
    () => ({ kind: 'silent' }),
  ),
  rule(
    String.raw`\b(?:(?:is|are|be|stays?|remains?|comes? (?:back|up)) (?:silent|quiet|empty)|silently|in silence|(?:no|empty|without(?: any)?) (?:output|match(?:es)?|hits)|without (?:a word|printing(?: anything)?)|(?:does|do|must|should) not (?:print|find|output) anything|nothing is printed)(?: at all)?\b`,
    ['is empty', 'no output'],
    () => ({ kind: 'silent' }),
  ),
  rule(
    String.raw`\b(?:(?:(?:does|do|must|should|may) not|doesn't|no longer|never) (?:print|contain|mention|show|say|report|include|list|name)s?|(?:prints|shows|has|contains|reports|with|and|there is) no(?: lines? (?:with|containing|saying|starting with))?|no (?:lines? (?:with|containing|saying|contains|says|mentions|starts with)|mention of|sign of|trace of)|nothing about|(?<=, |and |but )(?:not|never)(?: with| an?)?|(?<=, |^)no) (?<texts>§(?:(?:,| or| nor| and no) §)*)(?: lines?| anywhere)?`,
    ['does not print `TODO`'],
    (found) =>
      found.red && /\b(?:has|there is) no §/i.test(found.words)
        ? undefined
        : found.spans('texts').map((text) => ({ kind: 'omits', text })),
  ),
  rule(
    String.raw`(?<texts>{SPANS}) (?:(?:(?:does|do|must|should|may) not|no longer|never) (?:appears?|show up|occurs?)|(?:is|are) (?:gone|absent|not printed)|appears? nowhere)`,
    ['`TODO` does not appear'],
    (found) => found.spans('texts').map((text) => ({ kind: 'omits', text })),
  ),
];

export const EXIT_RULES: Rule[] = [
  rule(
    String.raw`\b(?:(?:exits?|exiting|ends?)(?: with)?(?: an?)?(?: exit)?(?: (?:status|code))?{IS} non-?zero(?: exit)?(?: (?:status|code))?|(?:an? )?non-?zero (?:exit(?: status| code)?|status))`,
    ['exits non-zero'],
    () => fails,
  ),
  rule(
    String.raw`\b(?:(?:exits?|exiting|exited)(?: with)?(?: an?| the)?(?: exit)?(?: (?:status|code))?|(?:return|status) code|status)(?: of)?{IS} ?=? (?<code>{N}|§)`,
    ['exits 2', 'exit status is 0'],
    (found) => {
      const code = found.number('code');
      return Number.isInteger(code) ? { kind: 'exit', code } : undefined;
    },
  ),
];

export const OUTPUT_RULES: Rule[] = [
  rule(
    String.raw`\b(?<edge>last|final|closing|first|opening)(?: output| printed)? line${OF_OUTPUT}{IS}(?<part> (?:starts?|begins?|ends?) with| contains?| has| mentions?| reports?| shows?| includes?)?,? (?<texts>§)`,
    ['Last line `gate: ok`', 'its first line is `TAP version 13`'],
    (found) => edgeLine(found, edgeOf(found.text('edge')), found.text('part') ? 'part' : 'whole'),
  ),
  rule(
    String.raw`\b(?<edge>end(?:s|ing)?|finish(?:es|ing)?|clos(?:es|ing)|signs? off|starts?|begins?|opens?) (?:with|in|on|by printing)(?: the)?(?<line> lines?| words| summary)?:? (?<texts>{SPANS})`,
    ['ends with `OK`'],
    (found) => edgeLine(found, edgeOf(found.text('edge')), found.text('line') === ' line' ? 'whole' : 'part'),
  ),
  rule(
    String.raw`(?:\bprints? )?(?<texts>§)(?:{IS}(?: as| on| for)? (?:its|the) (?:very )?(?<edge>last|final|first) line| (?:comes )?last\b| at the (?:very )?end\b)`,
    ['prints `done` as its last line'],
    (found) => edgeLine(found, edgeOf(found.text('edge')), /at the/.test(found.words) ? 'part' : 'whole'),
  ),
  rule(
    String.raw`\b(?:(?:both|each) )?(?<verb>${SAYS}|contains?|mentions?|includes?|names?|output(?= ?:| is| must| should| reads))(?<how>{IS}(?: (?:only|just|nothing but))?)(?: the)?(?: (?<count>{N}|a single|an?|single))?(?<what> (?:lines?|match(?:es)?|hits?|words?|text|number|message|value|string|summary))?(?: (?:reading|saying))?[:,]? (?<texts>{SPANS})${ONLY}`,
    ['prints `yes`', 'prints exactly `a` then `b`', 'contains `Finished`'],
    printed,
  ),
  rule(
    String.raw`(?<texts>{SPANS}) (?:(?:is|are|must be|should be) (?:printed|shown|in the output)|(?:must |should )?appears?(?: in the output)?|in (?:its|the) output)`,
    ['`ready` appears in the output'],
    (found) => found.spans('texts').map((text) => ({ kind: 'prints', text, as: 'part' })),
  ),
  rule(
    String.raw`\b(?:${SAYS} )?(?:exactly |only |just )?(?<count>{N}|a single) (?:matching )?(?:lines?|match(?:es)?|hits?)\b(?: of output)?(?: only| and no more)?`,
    ['prints 3 lines', 'finds exactly one match'],
    (found) => ({ kind: 'line-count', count: found.number('count') }),
  ),
  rule(
    String.raw`\b(?:prints?|outputs?|gives?|answers?) (?:the number )?(?<value>-?\d+(?:\.\d+)?)(?=[.,;)]?(?:$| (?:and|\(|·)))`,
    ['prints 42'],
    (found) => ({ kind: 'prints', text: found.text('value'), as: 'line' }),
  ),
];

export const FAILURE_RULES: Rule[] = [
  rule(
    String.raw`(?:(?<names>{SPANS})(?: {TESTS}| targets?| files?)?{AUX} )?\b(?:(?:(?:does|do|will|must|should|can) ?not|doesn't|don't|won't|can't|no longer|fails? to|failing to)(?: even| yet)?(?: be)? (?:compile|build|load|import|link|parse|type-?check|collect|start|resolve)\w*|(?:an? )?(?:compil(?:e|er|ation)|build|link(?:er)?|import|collection|load) (?:errors?|failures?))(?: yet)?`,
    ['`parser` does not compile', 'fails to load'],
    (found) => [fails, ...found.spans('names').map((name): Check => ({ kind: 'named-test', name, outcome: 'failed' }))],
  ),
  rule(
    String.raw`(?:(?<only>\bonly )?(?<names>{SPANS})(?: {TESTS})?{AUX} )?(?:\b(?:fail(?:s|ed|ing|ures?)?|errors? out|(?<=is |are |be |go |goes |stays )red|dies?|aborts?|crash(?:es)?|panics?|throws?|raises?|breaks|bails out|(?:stops?|halts?)(?= (?:with|at|on|in|during|before|while)\b)|(?:is|are) (?:refused|rejected))\b)`,
    ['fails', 'Expected: FAIL', '`adds_two` fails'],
    (found) => [
      fails,
      ...found.spans('names').map((name): Check => ({ kind: 'named-test', name, outcome: 'failed' })),
      ...(found.text('only') ? [{ kind: 'only-failing', names: [] } satisfies Check] : []),
    ],
  ),
];

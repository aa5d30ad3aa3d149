import type { Check } from './reading';
import { FAILS, rule, type Found, type Rule } from './rule';

const ONLY = String.raw`(?<only>,? (?:and|with|but) (?:nothing (?:else|more|besides|further)|no (?:more|other(?: (?:lines?|output|files?|paths?|match|hit)\b|(?=[.;,]|$))))|,? nothing (?:else|more|besides|further)| only| alone| exactly)?`;
const OF_OUTPUT = String.raw`(?: (?:of|in) (?:(?:its|the|that) (?:output|run|gate)|¤(?:'s output)?)| of output| (?:it |that it )?print(?:s|ed))?`;

function printed(found: Found): Check[] | undefined {
  // What it prints is already read, and the quoted text only follows that.
  if (/·,/.test(found.words) && found.text('count') === '' && /\bno\b/.test(found.sentence)) return undefined;
  if (found.text('verb') === 'name') return undefined;
  const lines = found.spans('texts');
  const count = found.text('count') === '' ? undefined : found.number('count');
  const exactly =
    /exactly|only|just|but/i.test(found.text('how')) ||
    found.text('only') !== '' ||
    (count === lines.length && !/^an?$/i.test(found.text('count')));
  const wholeLines =
    /^(?:print|output|echo|give|return|answer|respond|replies|write|yield)/i.test(found.text('verb')) &&
    !/message|text|word/i.test(found.text('what'));
  if (
    wholeLines &&
    (exactly ||
      (lines.length > 1 && (/then|followed/i.test(found.words) || /\b(?:order|lines?)\b/i.test(found.sentence))))
  )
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
    { kind: 'edge-line', edge, text, match, each: /\b(?:each|both)\b/i.test(found.sentence) },
    ...texts.map((other): Check => ({ kind: 'prints', text: other, as: 'part' })),
  ];
}

const edgeOf = (words: string): 'first' | 'last' =>
  /^(?:first|opening|start|begin|open)/i.test(words) ? 'first' : 'last';

/** For a command that lists files, one to a line. */
export const FILE_COUNT_RULES: Rule[] = [
  rule(
    'file|path|name',
    String.raw`(?:\b(?:{SAYS}|names) )?(?:exactly |only |just )?(?<count>{N}|a single|both) (?:files?|paths?|names?)\b(?: only)?`,
    ['names one file'],
    (found) => ({ kind: 'line-count', count: found.number('count') }),
  ),
];

export const EXIT_RULES: Rule[] = [
  rule(
    'after|on a line',
    String.raw`\b(?:with )?nothing(?: \w+){0,2} after (?:it|that)\b|\b(?:alone )?on a line (?:of its own|by itself)`,
    ['`OK` on a line of its own'],
    ({ sentence }) => (sentence.includes('§') ? [] : undefined),
  ),
  rule(
    'zero',
    String.raw`\b(?:(?:exits?|exiting|ends?)(?: with)?(?: an?)?(?: exit)?(?: (?:status|code))?{IS} non-?zero(?: exit)?(?: (?:status|code))?|(?:an? )?non-?zero (?:exit(?: status| code)?|status))`,
    ['exits non-zero'],
    () => FAILS,
  ),
  rule(
    'exit|status|code',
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
    'error|complaint',
    String.raw`\b(?:(?:every|each|all(?: the| {N})?) (?:\w+ )?errors?|(?:the(?: \w+'s)?|its) (?:only|one|single|sole) (?:\w+ )?(?:errors?|complaints?))(?: code)?(?: (?:it (?:prints|reports|gives)|reported|printed|shown|(?:that has|with) a code)|,[^,§]{1,30},)?{IS}(?: an?)? (?<text>§)`,
    ['Every error is `E0599`'],
    (found) => [FAILS, { kind: 'only-error', text: found.spans('text')[0]! }],
  ),
  rule(
    'line|times|once|twice',
    String.raw`(?:\b{SAYS} )?(?:exactly )?(?<count>{N}) (?:(?<text>§) lines?|lines? (?:that )?(?:start(?:ing|s)?|begin(?:ning|s)?) (?:with )?(?<start>§))|(?:\b{SAYS} )?(?<repeated>§) (?:exactly )?(?:(?<times>{N}) times|(?<word>once|twice))`,
    ['shows four `ok` lines', 'prints `retry` twice'],
    (found) => {
      const text = ['text', 'start', 'repeated'].flatMap((group) => found.spans(group))[0]!;
      const count = found.number(['count', 'times', 'word'].find((group) => found.text(group))!);
      if (/^(?:ok|pass(?:ed)?|--- PASS|[✔✓]):?$/i.test(text.trim())) return { kind: 'count', of: 'passed', count };
      if (/^(?:not ok|fail(?:ed)?|--- FAIL):?$/i.test(text.trim()))
        return [FAILS, { kind: 'count', of: 'failed', count }];
      return { kind: 'line-count', count, holding: text };
    },
  ),
  rule(
    'last|final|closing|first|opening',
    String.raw`\b(?<edge>last|final|closing|first|opening)(?: output| printed| two| three)?(?: (?:lines?|thing|words?|row)|(?: one| of them)?(?= (?:is|reads|being) ))${OF_OUTPUT}{IS}(?: an?(?: bare| plain)?)?(?<part> (?:starts?|begins?|ends?) with| contains?| has| mentions?| reports?| shows?| includes?)?,? (?<texts>§(?:(?<=lines .*)(?: ·+)?(?:,| and| then|, then|, and) §)*)`,
    ['Last line `gate: ok`', 'its first line is `TAP version 13`'],
    (found) =>
      // "The first is §" may as well be the first failure.
      /line|thing|word|row/i.test(found.words) || (!found.red && /^(?![^]*\b(?:test|fail|error))/i.test(found.sentence))
        ? edgeLine(found, edgeOf(found.text('edge')), found.text('part') ? 'part' : 'whole')
        : undefined,
  ),
  rule(
    'end|finish|clos|sign|conclud|start|begin|open',
    String.raw`(?<!\b(?:tracebacks?|messages?|errors?|failures?|collection|import|build|compilation|lines?|which|that) )\b(?<edge>end(?:s|ing)?|finish(?:es|ing)?|clos(?:es?|ing)|signs? off|concludes?|(?<=(?:¤|\bit|output|and|must|should|[,·]) )(?:starts?|begins?|opens?))(?: (?:with|in|on|by printing)|(?<=ends|ending))(?: the| a(?: bare| plain)?)?(?<line> lines?| words| summary)?:? (?<texts>{SPANS})`,
    ['ends with `OK`'],
    (found) => edgeLine(found, edgeOf(found.text('edge')), / line\b| bare| plain/.test(found.words) ? 'whole' : 'part'),
  ),
  rule(
    'last|line|at the',
    String.raw`(?:\bprints? )?(?<texts>§)(?:{IS}(?: as| on| for)? (?:its|the) (?:very )?(?<edge>last|final|first) (?:line|thing)(?: (?:it )?print(?:s|ed))?| (?:comes )?last\b| to (?:finish|close)\b| at the (?:very )?(?:end|bottom|foot)\b)`,
    ['prints `done` as its last line'],
    (found) => edgeLine(found, edgeOf(found.text('edge')), /at the/.test(found.words) ? 'part' : 'whole'),
  ),
  rule(
    '§',
    String.raw`\b(?:(?:both|each) )?(?<verb>{SAYS}|contains?|mentions?|includes?|names?|output(?= ?:| is| must| should| reads))(?<how>{IS}(?: (?:only|just|nothing but))?)(?: the)?(?: (?<count>{N}|a single|an?|single))?(?<what> (?:lines?|match(?:es)?|hits?|words?|text|numbers?|names?|rows?|message|values?|string|summary))?(?: (?:reading|saying))?[:,]? (?<texts>{SPANS})${ONLY}`,
    ['prints `yes`', 'prints exactly `a` then `b`', 'contains `Finished`'],
    printed,
  ),
  rule(
    '§',
    String.raw`(?<texts>{SPANS}) (?:(?:is|are|must be|should be) (?:printed|shown|in the output)|(?:must |should )?appears?(?: in the output)?|in (?:its|the) output)`,
    ['`ready` appears in the output'],
    (found) => found.spans('texts').map((text) => ({ kind: 'prints', text, as: 'part' })),
  ),
  rule(
    'line|match|hit|row',
    String.raw`\b(?:{SAYS} )?(?:exactly |only |just )?(?<!(?:last|first|final|closing) )(?<count>{N}|a single) (?:matching )?(?:lines?|match(?:es)?|hits?|rows?)\b(?: of output)?(?: only| and no more)?`,
    ['prints 3 lines', 'finds exactly one match'],
    (found) => ({ kind: 'line-count', count: found.number('count') }),
  ),
  rule(
    '#',
    String.raw`\b(?:prints?|outputs?|gives?|answers?) (?:the number )?(?<value>-?\d+(?:\.\d+)?)(?=[.,;)]?(?:$| (?:and|\(|·)))`,
    ['prints 42'],
    (found) =>
      /\b(?:add\w* up|sum\w*|figures)\b/i.test(found.sentence)
        ? undefined
        : { kind: 'prints', text: found.text('value'), as: 'line' },
  ),
];

export const FAILURE_RULES: Rule[] = [
  rule(
    "not|n't|no longer|to |error|failure|further|never",
    String.raw`(?:(?<names>{SPANS})(?: {TESTS}| targets?| files?)?{AUX} )?\b(?:(?:(?:does|do|will|must|should|can) ?not|doesn't|don't|won't|can't|no longer|fails? to|failing to)(?: even| yet)?(?: be)? (?:pass|succeed|compile|build|load|import|link|parse|type-?check|collect|start|resolve)\w*|(?:does|do) not(?=[:.;]| \(| yet[:.;,])|refuses? to (?:build|compile|load|run)|(?:gets? no further than|(?:does not|never) gets? (?:past|as far as))(?: the)? \w+|(?:an? )?(?:compil(?:e|er|ation)|build|link(?:er)?|import|collection|load) (?:errors?|failures?))(?: yet)?`,
    ['`parser` does not compile', 'fails to load'],
    (found) => [FAILS, ...found.spans('names').map((name): Check => ({ kind: 'named-test', name, outcome: 'failed' }))],
  ),
  rule(
    'fail|error|red|die|abort|crash|panic|throw|raise|break|bail|stop|halt|refused|rejected',
    String.raw`(?:(?<only>\bonly )?(?<names>{SPANS})(?: {TESTS})?{AUX} )?(?:\b(?:fail(?:s|ed|ing|ures?)?|errors? out|(?<=is |are |be |go |goes |stays |still |now )red|dies?|aborts?|crash(?:es)?|panics?|throws?|raises?|breaks|bails out|(?:stops?|halts?)(?= (?:with|at|on|in|during|before|while)\b)|(?:is|are) (?:refused|rejected))\b)`,
    ['fails', 'Expected: FAIL', '`adds_two` fails'],
    (found) => [
      FAILS,
      ...found.spans('names').map((name): Check => ({ kind: 'named-test', name, outcome: 'failed' })),
      ...(found.text('only') ? [{ kind: 'only-failing', names: [] } satisfies Check] : []),
    ],
  ),
];

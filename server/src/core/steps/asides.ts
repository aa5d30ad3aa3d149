import { CuedWording, cuesIn } from './cued';
import type { Quote } from './reading';
import type { Sentence } from './sentence';
import { matchesIn } from './vocabulary';

interface Aside {
  wording: CuedWording;
  examples: string[];
  /** It applies only when the sentence speaks of edits that this step has not made. */
  unmadeEdits?: boolean;
}

const aside = (cues: string, template: string, ...examples: string[]): Aside => ({
  wording: new CuedWording(cues, template, 'gi'),
  examples,
});

// To the end of the sentence, or of the brackets that it stands in.
const REST = String.raw`(?:[^()]|\([^()]*\))*`;
const CLAUSE = String.raw`[^,():—–]*`;
const EDITS = String.raw`(?:(?:edits? )?{ID}(?:(?:,| and| or| to) {ID})*|(?:the|any|both|either|these|those)(?: \w+)? (?:edits?|changes?|fix))`;
const ELSEWHERE = String.raw`(?:(?:step|task)s? \d+|(?:the )?(?:next|later|previous|last|following|earlier) (?:step|task))`;

const SUPPOSES = '(?:would|might|could have|used to)';

/** Words about a cause, a condition or another moment. They are never this step's expectation. */
export const ASIDES: Aside[] = [
  aside(
    'until',
    String.raw`^until ${EDITS}[^,]*, §(?: \w+){0,2} (?:goes on|keeps|continues)\b.*`,
    'Until L2 is in, `draw` goes on failing.',
  ),
  aside(
    'failed',
    String.raw`\b(?:that|which) (?:just )?failed(?: before| earlier)?(?=[,:.]| now| pass)(?!.*\b(?:is|are) §)`,
    'runs the three that failed: 3 passed',
  ),
  aside(
    'used to|before th|until now',
    String.raw`(?<=^§ )(?:used to\b.*|\w+ed\b[^,]* (?:before (?:this task|the (?:edits?|change))|until now)\.?$)`,
    '`sh a.sh` used to print `60`.',
  ),
  aside(
    'between|not here',
    String.raw`^(?!§ \w+s? §).*\b(?:(?:belongs?|comes?|appears?|shows? up) between the (?:two )?edits|not here)\b.*`,
    '`E0004` belongs between the two edits, not here.',
  ),
  aside(
    'nothing',
    String.raw`\bnothing (?:else )?(?:but|besides|except) the (?:time|timing|duration)\b`,
    'nothing else but the time',
  ),
  aside(
    'would|might|could have|used to',
    String.raw`(?<=^§.*[,(:—–])[^,():—–]*\b${SUPPOSES}\b${REST}`,
    '`make` prints `ok`, where the old code would crash.',
  ),
  aside(
    'would|might|could have|used to',
    String.raw`\([^()]*\b${SUPPOSES}\b[^()]*\)`,
    '(after L1 alone it would warn)',
  ),
  aside(
    'tracked',
    String.raw`(?<=^|[(:—–]|, (?:and|but|while) )(?![^(]*§[^(]*§)[^():—–]*?\b(?:is|are|being|stays?|remains?) (?:(?:still|new and) )*(?:untracked|not (?:yet )?tracked)\b(?![,.]? (?:and )?(?:no|nothing)\b)${REST}`,
    'The new test is untracked, so it does not appear.',
  ),
  aside(
    ':',
    String.raw`^\(?(?:note|why|rationale|reason|background|tip|hint|files?|lines?|action|changes?|requirements?|purpose|goal|context|depends on|dependencies|independent test|checkpoint):(?!.*\b(?:must|should)\b).*`,
    'Why: the field is unused.',
  ),
  aside(
    'if|unless|should|in case|otherwise|or else|were',
    String.raw`^\(?(?:if|unless|should (?:it|they|any|you)|in case|otherwise|or else|were)\b.*`,
    'If it passes, stop.',
  ),
  aside(
    "do not|don't|never|need|leave|keep|stop",
    String.raw`^\(?(?:do not|don't|never|no need|there is no need|you (?:need not|do not)|leave|keep|stop)\b(?:(?!\b(?:instead|just) run|, run ).)*`,
    'Do not run `make clean`.',
  ),
  aside(
    'take',
    String.raw`(?:\b(?:it|this|that|which|the \w+(?: \w+)?) )?\b(?:(?:can|may) take|takes (?:about|around|a few|a while|a moment|some|roughly|longer|under a|well under))\b${CLAUSE}`,
    'The first build takes about a minute.',
  ),
  aside(
    'before|until now|previously|as it did|today|so far|was|printed|gave|said|showed',
    String.raw`(?:^|(?<=[(,:—–] ?))(?:where(?:as)? |not |instead of )?(?:(?:it|that|this|which|the \w+) )?(?:(?:was|printed|gave|said|showed) )?§(?: as)? (?:before|until now|previously|as it did)\b${CLAUSE}|(?:^|(?<=[(,:—–] ?))(?:before(?: this task| the (?:edits?|change))?|today|previously|until now|so far),? (?:it|that|this|the \w+) (?:was|printed|prints|gave|gives|said|says|showed|failed|\w+ed)\b${REST}|\b(?:where(?:as)? )?(?:it|that|which) (?:was|printed|gave|said|showed) §${CLAUSE}`,
    '(it was `900` before this task)',
  ),
  aside(
    'before this|before the|previously|until now|formerly',
    String.raw`^\(?(?:before (?:this task|the (?:edits?|change|fix))|previously|until now|formerly)\b(?:(?!\bnow\b)[^§]|(?<=\b(?:was|got|gave|printed|said|showed|read|as|with|at) )§)*(?=\bnow\b|$)`,
    'Before this task the total came to 80.',
  ),
  aside(
    'normal|fine|harmless|worry',
    String.raw`^[^¤,:]*\b(?:is|are) (?:normal|fine|harmless|nothing to worry about)\b.*`,
    'A `[no test files]` line is normal.',
  ),
  aside(
    'as |way|per|following|see',
    String.raw`\b(?:(?:counted|summed|added up) )?(?:as|the way|the way that|per|following|see) §(?: (?:says|explains|describes|defines|asks|does|has it)(?: (?:it|how|to))*)|\b(?:counted|summed) as (?:in|per) §`,
    'counted as `AGENTS.md` explains',
  ),
  aside(
    'before|as |once|when|after',
    String.raw`\bbefore (?:you |any(?:thing)? (?:is|edit|change)|chang|edit|touch|start|copy)[^,:()¤§]*|\b(?:as|just as) it (?:did|was|does|always has)(?: before)?|\bas (?:usual|always|ever)\b|\b(?:once|when|after) (?:they|it|both|that|these|those) (?:are|is) (?:in|done|made|applied)(?: place)?\b`,
    'Before you change anything,',
  ),
  aside(
    'even|though|rather|instead|whether',
    String.raw`\b(?:even (?:with|though|when|if)|although|though|rather than|instead of|whether or not)\b${CLAUSE}`,
    'even with an invalid number in the list',
  ),
  aside(
    ', so',
    String.raw`^[^¤]*, so §(?: (?:had|has nothing|did|was))\b.*`,
    'The edits are formatted, so `cargo fmt` had nothing to do.',
  ),
  aside(
    'hold|keep|leave|save|skip|not|comes|waits|belongs|stays|is for',
    String.raw`(?:,? (?:and|but))?,? ?\b(?:(?:hold|keep|leave|save|skip) (?:back |off on )?{ID}(?:(?:,| and) {ID})*|not(?: yet)? {ID})${CLAUSE}|(?:,? (?:and|but) )?{ID} (?:comes|waits|belongs|stays|is for)\b${CLAUSE}`,
    'Make T1, and hold R1 back.',
  ),
  aside(
    'means|points to| is |does not count',
    String.raw`^(?:an?|any(?! other (?:error|code))|anything|some)\b[^,¤]*\b(?:means|points to|is (?:not (?:the|what|this|our|it)|the wrong|wrong|a different|a reason)|does not count)\b.*|^(?:this|that) is (?:(?!{N}|only error)[^§,:])*$`,
    'An `ImportError` here means that something else is wrong.',
  ),
  aside(
    'would|might|could have|used to',
    String.raw`(?<=·.*[,:—–])[^,:—–]*\b${SUPPOSES}\b.*|^.*\b${SUPPOSES}\b.*`,
    'Without the flag it would stop at the first error.',
  ),
  aside(
    'between|after|with|once|alone|by itself|on its own',
    String.raw`^\(?(?:(?:in )?between (?:{ID} and {ID}|the (?:two|edits)|them)|in between\b|(?:after|with|once) (?:only |just )?{ID}[^,]{0,30}\b(?:before|without|alone|only|but not|and not|not yet)|(?:with|after) (?:only|just) {ID}|{ID} (?:alone|without|by itself|on its own)).*`,
    'After L1 and before B1, the build fails.',
  ),
  {
    ...aside('after|once|when|with', String.raw`^\(?(?:after|once|when|with) ${EDITS}.*`, 'After L1 they pass.'),
    unmadeEdits: true,
  },
  {
    ...aside(
      'after|once|when',
      String.raw`(?:, but |, and |^)[^,:()¤]*\b(?:will|{PASS})${CLAUSE} (?:after|once|when) ${EDITS}${CLAUSE}`,
      'They will pass once L1 is in.',
    ),
    unmadeEdits: true,
  },
  aside('because|since|as ', String.raw`^(?:because|since|as) [^,¤]*,`, 'Since nothing is exported yet,'),
  aside(
    'before|until|with|after|once|when',
    String.raw`^(?:before|until|without|after|once|with|when) ${EDITS}(?: (?:is|are|in|made|applied|done|still|missing|not|yet|place))*,?`,
    'Before any edit,',
  ),
  aside(
    'because|since|owing|due|so that|in order|which|that is why|as ',
    String.raw`\b(?:because|since|owing to|due to|so that|in order to|which (?:is (?:why|what|how|the|fine|expected|right|correct|all)|means|proves|shows that)|that is why|as (?:there|nothing|it|they|§|the \w+) (?:is|are|has|have|does|do|still|\w+s)\b(?! (?:should|must)))(?:(?!, (?:and|but|while) (?:the )?(?:{N}|all|every|no|none|it|rest|other)\b|, then |, so )(?:[^()]|\([^()]*\)))*`,
    'because `helper` is still called',
  ),
  aside(
    'if|unless|otherwise|else|stop',
    String.raw`(?:,| or| and)? \b(?:if|unless|otherwise|or else|(?<=or )stop)\b${REST}`,
    'It is quick, unless the cache is cold.',
  ),
  aside(
    'until|before',
    String.raw`\b(?:until|(?<!{ID},? (?:goes |comes )?(?:in |first,? )?)before) (?:${EDITS}|${ELSEWHERE})(?: (?:is|are|in|made|applied|done|lands?|adds? (?:it|them)))*`,
    'until L1',
  ),
  aside(
    'step|task|as ',
    String.raw`\b(?:(?:just |same )?as (?:in|after|before)|(?:that|which) failed in|like|from|of|than(?: in| after)?|since|after) ${ELSEWHERE}(?:'s)?|\b(?:the )?${ELSEWHERE}'s|\bas (?:before|expected|intended|it should|they should|above|written)\b`,
    'as in step 2',
  ),
  aside(
    'step|task',
    String.raw`(?<=^|[,(:—–])(?:(?!§|\b\d+ )[^,():—–])*\b${ELSEWHERE}${CLAUSE}`,
    'Do L1 then B1 in step 3',
  ),
  aside(
    'this|that',
    String.raw`^(?:this|that) (?:step|run|failure|red) .*|^(?:this|that)(?: is|'s) (?:the (?:red|point|reason|failure|one|only(?! error)|first|right|expected|whole|same)|expected|intended|fine|normal|right|correct|all|what|how|why|deliberate|on purpose|as|not a).*`,
    'This step is the first build.',
  ),
  aside(
    'from the|root|order|commit|for now|this time|on st|arguments|§ may',
    String.raw`\bfrom the (?:repo(?:sitory)?|project|workspace|top)(?:'s)?(?: root| level| folder| directory)?(?: of the (?:repo(?:sitory)?|project|tree))?|\b(?:at|in) the (?:repo(?:sitory)? |project )?root\b|\bin (?:that|this|the (?:given|written)|any|either) order|\bin order\b|\b(?:after|once) (?:the|it is|you have) commit(?:ted)?\b|\bfor now\b|\bwith no arguments\b|^§ may (?:or may not )?(?:appear|show|be)\b.*|\bthis time\b|\bon (?:stdout|standard output) (?:or|and) (?:on )?(?:stderr|standard error)`,
    'From the repository root',
  ),
];

/** An aside may lead up to the step's command: "L1 alone leaves dead code, so make both: `make` is then silent". */
function resumesAt(words: string, isNewCommand: (index: number) => boolean): number | undefined {
  if (/^\W*(?:if|unless|otherwise|should|in case)\b/i.test(words)) return undefined;
  const afterCause = /^(?:because|since|as)\b[^§]*?(?=, §)/i.exec(words)?.[0].length;
  if (afterCause !== undefined && isNewCommand(afterCause + 2)) return afterCause;
  return [
    ...words.matchAll(/(?:[:—–]|,? (?:so|and|but)(?: only)? (?:then|now|afterwards)|, (?:so|then))(?: run)? §/g),
  ].find(
    ({ 0: lead, index }) =>
      isNewCommand(index + lead.length - 1) && !/^[^,]*\b(?:would|might)\b/.test(words.slice(index)),
  )?.index;
}

/** Strikes out the asides, and returns them. `made` are the edits that the step has made so far. */
export function strikeAsides(sentence: Sentence, made: boolean, isNewCommand: (index: number) => boolean): Quote[] {
  const struck: Quote[] = [];
  const cues = cuesIn(sentence.text);
  for (const { wording, unmadeEdits } of ASIDES) {
    if (!wording.mayMatch(cues)) continue;
    for (const { 0: words, index } of matchesIn(sentence.text, wording.pattern)) {
      const end = index + (resumesAt(words, (at) => isNewCommand(index + at)) ?? words.length);
      if (
        !/[\w§]/.test(sentence.text.slice(index, end)) ||
        (unmadeEdits && (made || sentence.spansIn(index, end).some(isNewCommand)))
      )
        continue;
      // A sentence that opens with a new command is about that command, whatever it goes on to say.
      if (index === 0 && sentence.text.startsWith('§') && isNewCommand(0) && !/^§ (?:would|might|used to)/.test(words))
        continue;
      struck.push(sentence.quote(index, end));
      sentence.strike(index, end);
    }
  }
  return struck;
}

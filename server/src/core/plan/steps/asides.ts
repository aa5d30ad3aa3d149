import type { Quote } from './reading';
import type { Sentence } from './sentence';
import { wording } from './vocabulary';

interface Aside {
  pattern: RegExp;
  examples: string[];
  /** It applies only when the sentence speaks of edits that this step has not made. */
  unmadeEdits?: boolean;
}

const aside = (template: string, ...examples: string[]): Aside => ({ pattern: wording(template, 'gi'), examples });

// To the end of the sentence, or of the brackets that it stands in.
const REST = String.raw`(?:[^()]|\([^()]*\))*`;
const CLAUSE = String.raw`[^,():—–]*`;
const EDITS = String.raw`(?:(?:edits? )?{ID}(?:(?:,| and| or| to) {ID})*|(?:the|any|both|either|these|those)(?: \w+)? (?:edits?|changes?|fix))`;
const ELSEWHERE = String.raw`(?:(?:step|task)s? \d+|(?:the )?(?:next|later|previous|last|following|earlier) (?:step|task))`;

/** Words about a cause, a condition or another moment. They are never this step's expectation. */
/** "The command of step 3", "repeat step 2": another step's command, to be run again. */
export const OTHER_STEPS_COMMAND =
  /\b(?:(?:re-?)?run |repeat )?(?:the (?:same )?(?:test )?(?:command|run) (?:of|from|in|as in|as) step (\d+)|step (\d+)'s command)|\b(?:repeat|re-?run|redo|run) step (\d+)|\bthe same (?:\w+ )?command\b/i;

const SUPPOSES = '(?:would|might|could have|used to)';

export const ASIDES: Aside[] = [
  aside(
    String.raw`(?<=^§.*[,(:—–])[^,():—–]*\b${SUPPOSES}\b${REST}`,
    '`make` prints `ok`, where the old code would crash.',
  ),
  aside(OTHER_STEPS_COMMAND.source, 'The command of step 3'),
  aside(
    String.raw`(?<=^|[(:—–]|, (?:and|but|while) )(?![^(]*§[^(]*§)[^():—–]*?\b(?:is|are|being|stays?|remains?) (?:(?:still|new and) )*(?:untracked|not (?:yet )?tracked)\b(?![,.]? (?:and )?(?:no|nothing)\b)${REST}`,
    'The new test is untracked, so it does not appear.',
  ),
  aside(
    String.raw`^\(?(?:note|why|rationale|reason|background|tip|hint|files?|lines?|action|changes?|requirements?|purpose|goal|context|depends on|dependencies|independent test|checkpoint):.*`,
    'Why: the field is unused.',
  ),
  aside(
    String.raw`^\(?(?:if|unless|should (?:it|they|any|you)|in case|otherwise|or else|were)\b.*`,
    'If it passes, stop.',
  ),
  aside(
    String.raw`^\(?(?:do not|don't|never|no need|there is no need|you (?:need not|do not)|leave|keep|stop)\b(?:(?!\b(?:instead|just) run|, run ).)*`,
    'Do not run `make clean`.',
  ),
  aside(
    String.raw`(?:\b(?:it|this|that|which|the \w+(?: \w+)?) )?\b(?:(?:can|may) take|takes (?:about|around|a few|a while|a moment|some|roughly|longer|under a|well under))\b${CLAUSE}`,
    'The first build takes about a minute.',
  ),
  aside(
    String.raw`(?:^|(?<=[(,:—–] ?))(?:where(?:as)? |not |instead of )?(?:(?:it|that|this|which|the \w+) )?(?:(?:was|printed|gave|said|showed) )?§(?: as)? (?:before|until now|previously|as it did)\b${CLAUSE}|(?:^|(?<=[(,:—–] ?))(?:before(?: this task| the (?:edits?|change))?|today|previously|until now|so far),? (?:it|that|this) (?:was|printed|prints|gave|gives|said|says|showed|failed)\b${REST}|\b(?:where(?:as)? )?(?:it|that|which) (?:was|printed|gave|said|showed) §${CLAUSE}`,
    '(it was `900` before this task)',
  ),
  aside(
    String.raw`\b(?:(?:counted|summed|added up) )?(?:as|the way|the way that|per|following|see) §(?: (?:says|explains|describes|defines|asks|does|has it)(?: (?:it|how|to))*)|\b(?:counted|summed) as (?:in|per) §`,
    'counted as `AGENTS.md` explains',
  ),
  aside(
    String.raw`\bbefore (?:you |any(?:thing)? (?:is|edit|change)|chang|edit|touch|start|copy)[^,:()¤§]*|\b(?:as|just as) it (?:did|was|does|always has)(?: before)?|\bas (?:usual|always|ever)\b|\b(?:once|when|after) (?:they|it|both|that|these|those) (?:are|is) (?:in|done|made|applied)(?: place)?\b`,
    'Before you change anything,',
  ),
  aside(
    String.raw`\b(?:even (?:with|though|when|if)|although|though|rather than|instead of|whether or not)\b${CLAUSE}`,
    'even with an invalid number in the list',
  ),
  aside(
    String.raw`^[^¤]*, so §(?: (?:had|has nothing|did|was))\b.*`,
    'The edits are formatted, so `cargo fmt` had nothing to do.',
  ),
  aside(
    String.raw`(?:,? (?:and|but))?,? ?\b(?:(?:hold|keep|leave|save|skip) (?:back |off on )?{ID}(?:(?:,| and) {ID})*|not(?: yet)? {ID})${CLAUSE}|(?:,? (?:and|but) )?{ID} (?:comes|waits|belongs|stays|is for)\b${CLAUSE}`,
    'Make T1, and hold R1 back.',
  ),
  aside(
    String.raw`^(?:an?|any|anything|some)\b[^,¤]*\b(?:means|points to|is (?:not (?:the|what)|the wrong|wrong|a different|a reason)|does not count)\b.*|^(?:this|that) is (?:(?!{N}|only error)[^§,:])*$`,
    'An `ImportError` here means that something else is wrong.',
  ),
  aside(
    String.raw`\([^()]*\b${SUPPOSES}\b[^()]*\)|^.*\b${SUPPOSES}\b.*`,
    'Without the flag it would stop at the first error.',
  ),
  aside(
    String.raw`^\(?(?:between {ID} and {ID}|(?:after|with|once) (?:only |just )?{ID}[^,]{0,30}\b(?:before|without|alone|only|but not|and not|not yet)|(?:with|after) (?:only|just) {ID}|{ID} (?:alone|without|by itself|on its own)).*`,
    'After L1 and before B1, the build fails.',
  ),
  { ...aside(String.raw`^\(?(?:after|once|when|with) ${EDITS}.*`, 'After L1 they pass.'), unmadeEdits: true },
  {
    ...aside(
      String.raw`(?:, but |, and |^)[^,:()¤]*\b(?:will|{PASS})${CLAUSE} (?:after|once|when) ${EDITS}${CLAUSE}`,
      'They will pass once L1 is in.',
    ),
    unmadeEdits: true,
  },
  aside(String.raw`^(?:because|since|as) [^,¤]*,`, 'Since nothing is exported yet,'),
  aside(
    String.raw`^(?:before|until|without|after|once|with|when) ${EDITS}(?: (?:is|are|in|made|applied|done|still|missing|not|yet|place))*,?`,
    'Before any edit,',
  ),
  aside(
    String.raw`\b(?:because|since|owing to|due to|so that|in order to|which (?:is (?:why|what|how|the|fine|expected|right|correct|all)|means|proves|shows that)|that is why|as (?:there|nothing|it|they|§|the \w+) (?:is|are|has|have|does|do|still|\w+s)\b(?! (?:should|must)))(?:(?!, (?:and|but|while) (?:the )?(?:{N}|all|every|no|none|it|rest|other)\b|, then |, so )(?:[^()]|\([^()]*\)))*`,
    'because `helper` is still called',
  ),
  aside(
    String.raw`(?:,| or| and)? \b(?:if|unless|otherwise|or else|(?<=or )stop)\b${REST}`,
    'It is quick, unless the cache is cold.',
  ),
  aside(
    String.raw`\b(?:until|before) (?:${EDITS}|${ELSEWHERE})(?: (?:is|are|in|made|applied|done|lands?|adds? (?:it|them)))*`,
    'until L1',
  ),
  aside(
    String.raw`\b(?:(?:just |same )?as (?:in|after|before)|(?:that|which) failed in|like|from|of|than(?: in| after)?|since|after) ${ELSEWHERE}(?:'s)?|\b(?:the )?${ELSEWHERE}'s|\bas (?:before|expected|intended|it should|they should|above|written)\b`,
    'as in step 2',
  ),
  aside(String.raw`(?<=^|[,(:—–])(?:(?!§|\b\d+ )[^,():—–])*\b${ELSEWHERE}${CLAUSE}`, 'Do L1 then B1 in step 3'),
  aside(
    String.raw`^(?:this|that) (?:step|run|failure|red) .*|^(?:this|that)(?: is|'s) (?:the (?:red|point|reason|failure|one|only(?! error)|first|right|expected|whole|same)|expected|intended|fine|normal|right|correct|all|what|how|why|deliberate|on purpose|as|not a).*`,
    'This step is the first build.',
  ),
  aside(
    String.raw`\bfrom the (?:repo(?:sitory)?|project|workspace|top)(?:'s)?(?: root| level| folder| directory)?(?: of the (?:repo(?:sitory)?|project|tree))?|\b(?:at|in) the (?:repo(?:sitory)? |project )?root\b|\bin (?:that|this|the (?:given|written)|any|either) order|\bin order\b|\b(?:after|once) (?:the|it is|you have) commit(?:ted)?\b|\bfor now\b|\bthis time\b`,
    'From the repository root',
  ),
];

/** Strikes out the asides, and returns them. `made` are the edits that the step has made so far. */
export function strikeAsides(sentence: Sentence, made: boolean, isNewCommand: (index: number) => boolean): Quote[] {
  const struck: Quote[] = [];
  for (const { pattern, unmadeEdits } of ASIDES) {
    // `matchAll` copies its pattern, which costs more than the search.
    if (sentence.text.search(pattern) < 0) continue;
    for (const { 0: words, index } of sentence.text.matchAll(pattern)) {
      const end = index + words.length;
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

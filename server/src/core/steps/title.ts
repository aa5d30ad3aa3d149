import type { ProseBlock } from '../markdown/block';
import type { Prose } from '../markdown/prose';
import { oncePer } from '../text/memo';
import { shorten } from '../text/visible';

export interface Title {
  text: string;
  /** Where it starts in the prose, after the step's number and tags. */
  start: number;
  /** Where it ends and the body starts. It is `start` when the first sentence serves as both. */
  end: number;
}

const NUMBERING = /^(?:step ?\d+[a-z]?(?:\.\d+)*\b|\d+(?=[.):]\s|[.):]?$))[.):]?\s*[—–-]?\s*/i;
/** "Step 2:", "1.3", "T012 [P] [US1]". */
const PREFIX =
  /^(?:(?:(?:step|步骤|단계|ステップ) ?\d+[a-z]?(?:\.\d+)*\b|\d+(?:\.\d+)+[a-z]?\b|\d+(?=[.):](?:\s|$))|T\d{2,4}[a-z]?\b)[.):：]?\s*[—–-]?\s*)?(?:\[[\w -]{1,12}\] ?)*/i;

const tidy = (words: string): string => shorten(words.replaceAll('`', '').replace(NUMBERING, '').replace(/[.:]$/, ''));

/** A bold label of the grammar's own opens the body. */
const IS_LABEL = /^(?:run|expected|note|why):?$/i;

const paragraphTitle = oncePer((prose: Prose): Title => {
  const start = PREFIX.exec(prose.text)![0].length;
  const bold = prose.strong.find((range) => range.start <= start && range.end > start);
  if (bold && !IS_LABEL.test(prose.text.slice(start, bold.end))) {
    const end = bold.end + /^[.:]?/.exec(prose.text.slice(bold.end))![0].length;
    return { text: tidy(prose.quote(0, bold.end)), start, end };
  }
  const rest = prose.text.slice(start, start + 300);
  const length = /[.!?](?: |$)|\n/.exec(rest)?.index ?? rest.length;
  const isLabel = /^step/i.test(prose.text) && !rest.includes('§');
  return {
    text: tidy(prose.quote(0, start + length)),
    start,
    end: isLabel ? start + Math.min(rest.length, length + 1) : start,
  };
});

export function titleOf({ kind, prose }: ProseBlock): Title {
  if (kind === 'paragraph') return paragraphTitle(prose);
  return { text: tidy(prose.quote()), start: PREFIX.exec(prose.text)![0].length, end: prose.text.length };
}

const SEE = String.raw`(?:see|watch|verify|confirm|check|ensure|make sure|prove|observe|expect(?:ing)?|capture)`;
const SUBJECT = String.raw`(?:that )?(?:it|they|them|both|all|everything|(?:all )?(?:the )?(?:[\w-]+ ){0,2}(?:tests?|suite|checks?|build|gate))`;
const FAILS = 'fails?|failures?|red|(?:does|do) not (?:build|compile)';
const SUCCEEDS = 'compiles|builds|succeeds|compilation|(?<!^)build';
const SAYS_OUTCOME = new RegExp(
  String.raw`(?:(?:^|\b${SEE} )(?:${SUBJECT} )?|\b(?:should|must) )(?:now |still |is |are )?(?:(${FAILS})|(pass(?:es)?|green)|${SUCCEEDS})\)?$`,
  'i',
);
const NEGATES = /\b(?:no|none|nothing|never|not (?!build|compile)|or)\b|n't\b/i;

/** What a title says of the step's result. */
export function outcomeIn(title: string): 'fails' | 'passes' | 'succeeds' | undefined {
  const [said, fails, passes] = SAYS_OUTCOME.exec(title) ?? [];
  if (said === undefined || NEGATES.test(title)) return undefined;
  return fails ? 'fails' : passes ? 'passes' : 'succeeds';
}

/** It says more than that tests pass or fail: how many do, or, where the body is silent, which. */
export const qualifiesOutcome = (title: string, bodyStatesResult: boolean): boolean =>
  /(?<!\b(?:task|step|phase) )\b(?:\d+|two|three|four|five|six) (?:[\w-]+ ){0,2}(?:pass|fail)/i.test(title) ||
  (!bodyStatesResult && /(?:\b(?:new|added|both)\b|`).* (?:pass|fail)/i.test(title));

const CLAIMS = new RegExp(
  String.raw`\b(?:${SEE}|validate|assert|review|inspect|examine|compare|audit|look|search|scan|sweep) \S|\b(?:is|are|has|have|no|none|nothing|not|should|must|still|only|fail\w*|red|pass\w*|remains?|exists?|matches|works|clean|empty|unchanged|prints|returns)\b`,
  'i',
);
const OTHER_LANGUAGE =
  /(?![a-z])\p{L}|\b(?:que|el|la|los|las|del|para|les|et|il|che|und|der|das|dass|den|het|een|dat|os|ejecutar|executar|comprobar|verificar|pruebas?|testes|lancer|eseguire|falla|falha)\b/iu;

/** Where the body states no result, such a title may be all that the plan says of one. */
export const mayHoldClaim = (words: string): boolean =>
  CLAIMS.test(words) || /[`\d]/.test(words) || OTHER_LANGUAGE.test(words);

export const saysCommit = (title: string): boolean =>
  /^(?:final |git )?commit\b|(?:\b(?:and|then)|[&,;+]) ?commit\b/i.test(title);

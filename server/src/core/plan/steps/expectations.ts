import { fileListQuery } from '../../shell/git-command';
import { ABSENCE_RULES } from './absence-rules';
import type { FoundCommand } from './command-spans';
import { strikeBreakdowns, sumOf } from './count-sum';
import { strikeFileListing } from './file-listing';
import { judgeLeftovers } from './leftovers';
import { EXIT_RULES, FAILURE_RULES, OUTPUT_RULES } from './output-rules';
import { isSetUp } from './programs';
import { applyRules, isFailure, type Stated } from './rule';
import type { Sentence } from './sentence';
import type { StepBuilder } from './step-builder';
import { BARE_COUNT_RULES, COUNT_RULES, SUCCESS_RULES, TOTAL_RULES } from './test-rules';
import { HAS_NUMBER, WORK_ORDER, wording } from './vocabulary';

/** In the order in which they are tried: the more specific a wording, the earlier. */
export const RULES = [
  ...ABSENCE_RULES,
  ...EXIT_RULES,
  ...OUTPUT_RULES,
  ...COUNT_RULES,
  ...TOTAL_RULES,
  ...FAILURE_RULES,
  ...SUCCESS_RULES,
];

export interface Position {
  expected: boolean;
  /** What the fence straight after this sentence holds. */
  leadsTo?: 'command' | 'output';
  /** The step says that it commits. */
  commits: boolean;
  /** Its title says that it must fail. */
  redTitle: boolean;
}

const SHOWS_FAILURE = /^(?:Result: |test result: )?FAIL|\b[1-9]\d* (?:failed|failing)\b|^[#ℹ] fail [1-9]/;
const INEXACT_COUNT = wording(
  String.raw`\b(?:at (?:least|most)|(?:more|fewer|less) than|about|around|roughly) {N}|{N}(?:\+| or (?:more|fewer|so))`,
  'gi',
);

/** What a sentence says must come of its commands. What it says beyond that is noted as a claim or an aside. */
export function readExpectations(
  sentence: Sentence,
  step: StepBuilder,
  commands: FoundCommand[],
  position: Position,
  ordersEdits: boolean,
): Stated[] {
  const { reading } = step;
  const spokenOf =
    commands.length > 0 ? commands.map(({ text }) => text) : (step.current?.commands.map(({ text }) => text) ?? []);
  const isListed = step.current?.expectations.some(({ kind }) => kind === 'lists');
  const regions = commands.length > 1 ? commands : spokenOf.slice(-1).map((text) => ({ index: -1, text }));
  const stated = regions.flatMap(({ index, text }, at) =>
    fileListQuery(text) &&
    position.leadsTo === undefined &&
    (commands.length > 0 || !isListed || /\b(?:not|lists?|too|also)\b/.test(sentence.text))
      ? strikeFileListing(sentence, index + 1, regions[at + 1]?.index ?? sentence.text.length, text.includes('status'))
      : [],
  );
  // A count that is only a bound is not one that the rules could check.
  for (const { 0: words, index } of HAS_NUMBER.test(sentence.text) ? sentence.text.matchAll(INEXACT_COUNT) : []) {
    reading.claims.push(sentence.quote());
    sentence.strike(index, index + words.length);
  }
  const breakdowns = strikeBreakdowns(sentence);
  const isSameCommand = commands.every((command) => command.repeats) && position.leadsTo !== 'command';
  const wasRed = (isSameCommand && step.red) || (position.redTitle && !spokenOf.every(isSetUp));
  if (!WORK_ORDER.test(sentence.text) || commands.length > 0) stated.push(...applyRules(RULES, sentence, wasRed));
  if (/\b(?:tests?|gate|suite)\b/i.test(`${sentence.original} ${spokenOf.join(' ')}`))
    stated.push(...applyRules(BARE_COUNT_RULES, sentence, wasRed));
  stated.push(...impliedFailure(stated, spokenOf));

  const total = [...(step.current?.expectations ?? []), ...stated.map(({ check }) => check)].findLast(
    (check) => check.kind === 'count' && !check.target && check.count > 0,
  );
  if (total?.kind === 'count')
    reading.sum ??= breakdowns.map((breakdown) => sumOf(breakdown, total.count)).find(Boolean);

  const leftovers = judgeLeftovers(sentence, {
    red: wasRed || stated.some(({ check }) => isFailure(check)),
    hasReason: (isSameCommand && step.hasReason) || stated.some(({ check }) => 'text' in check),
    understood: stated.length > 0 || ordersEdits || position.leadsTo === 'output',
    firstChecked: stated.length > 0 ? Math.min(...stated.map(({ to }) => to)) : undefined,
    expected: position.expected,
    leadsTo: position.leadsTo,
    commands: spokenOf,
  });
  const checksSomething =
    stated.length + leftovers.stated.length + (step.current?.expectations.length ?? 0) > 0 ||
    position.leadsTo === 'output';
  for (const breakdown of breakdowns)
    (checksSomething || /\b(?:was|were)\b/.test(breakdown.words) ? reading.asides : reading.claims).push(breakdown);
  if (leftovers.claims) reading.claims.push(sentence.quote());
  else if (leftovers.remarks && stated.length + leftovers.stated.length === 0) reading.asides.push(sentence.quote());
  return [...stated, ...leftovers.stated, ...impliedFailure(leftovers.stated, spokenOf)];
}

/** A test run that is to print `2 failed` is to fail, whether or not the step says so. */
function impliedFailure(stated: Stated[], commands: string[]): Stated[] {
  const quoted = stated.find(
    ({ check }) => 'text' in check && check.kind !== 'omits' && SHOWS_FAILURE.test(check.text),
  );
  const runsTests = commands.some((text) => /test|prove|gate/.test(text) && !/\||grep/.test(text));
  return quoted && runsTests ? [{ ...quoted, check: { kind: 'fails' } }] : [];
}

import { fileListQuery } from '../../shell/git-command';
import { strikeAsides } from './asides';
import { markCommands, type FoundCommand } from './command-spans';
import { strikeBreakdowns, sumOf } from './count-sum';
import { strikeEditReferences } from './edit-references';
import { closesList, strikeFileListing } from './file-listing';
import { judgeLeftovers } from './leftovers';
import { ABSENCE_RULES, EXIT_RULES, FAILURE_RULES, OUTPUT_RULES } from './output-rules';
import { isSetUp, readsAsCommand } from './programs';
import { applyRules, isFailure, type Stated } from './rule';
import type { Sentence } from './sentence';
import type { StepBuilder } from './step-builder';
import { BARE_COUNT_RULES, COUNT_RULES, SUCCESS_RULES, TOTAL_RULES } from './test-rules';
import { strikeTimeouts } from './timeouts';
import { APPEARANCE, LOOK_ORDER, RESULT_WORDS, WORK_ORDER, wording } from './vocabulary';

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

const BOOKKEEPING = /\b(?:commit\w*|log|row|cells?|columns?|stag(?:e|ed|ing)|subject|notes?|date)\b/i;
const SHOWS_FAILURE = /^(?:Result: |test result: )?FAIL|\b[1-9]\d* (?:failed|failing)\b|^[#ℹ] fail [1-9]/;
const ALL_OUTPUT =
  /\b(?:(?:that|this|which) is (?:all|everything|the whole)(?: (?:that )?(?:it|there) (?:prints|says|writes|is)| (?:of )?(?:its|the) output| output)?(?=[.;,]|$)|(?:prints?|says?|writes?) nothing (?:else|more|besides|further)|no (?:other|further|more) output|not (?:a|one) (?:line|word|character|thing) more|nothing (?:else )?on (?:stderr|standard error)|(?:the|its) (?:whole|entire|only) output(?= is §))/i;
const INEXACT_COUNT = wording(
  String.raw`\b(?:at (?:least|most)|(?:more|fewer|less) than|about|around|roughly) {N}|{N}(?:\+| or (?:more|fewer|so))`,
  'gi',
);
const JOINS = /^[\s·,]*(?:and|&|nor)[\s·]*$|^[\s·]*,[\s·]*$/;

export function readSentence(sentence: Sentence, step: StepBuilder, position: Position): void {
  const { reading } = step;
  if (closesList(sentence) && step.closeList()) return;
  const isBracketed = /^\(.*\)\.?$/.test(sentence.text) && !position.expected;
  if (isBracketed && step.current?.expectations.length && !/\b(?:must|should)\b/.test(sentence.text))
    return void reading.asides.push(sentence.quote());
  const allOutput = ALL_OUTPUT.exec(sentence.text);
  if (allOutput) sentence.strike(allOutput.index, allOutput.index + allOutput[0].length);
  const earlier = step.recentCommands;
  const madeEdits = reading.actions.some(({ kind }) => kind !== 'run');
  const isNewCommand = (at: number): boolean =>
    readsAsCommand(sentence.literal(at)) !== undefined && !earlier.includes(sentence.literal(at));
  reading.asides.push(...strikeAsides(sentence, madeEdits, isNewCommand));

  const commands = markCommands(sentence, /\b(?:make|apply)\b/i.test(sentence.text) ? [] : earlier);
  const edits = strikeEditReferences(sentence);
  const timeouts = strikeTimeouts(sentence);
  const isAboutResult = [RESULT_WORDS, WORK_ORDER, LOOK_ORDER, APPEARANCE].some((pattern) =>
    pattern.test(sentence.text),
  );
  const isBookkeeping =
    position.commits &&
    (BOOKKEEPING.test(sentence.text) || !isAboutResult) &&
    !RESULT_WORDS.test(sentence.text.slice(commands[0]?.index ?? Infinity));
  // Copying files has no result to speak of, so what follows it is about the files.
  const followsSetUp =
    commands.length === 0 &&
    !position.leadsTo &&
    step.current?.commands.every(({ text }) => /^(?:cp|mkdir|mv)\b/.test(text) && isSetUp(text));
  if (followsSetUp && !isAboutResult && !position.expected && edits.length + timeouts.length === 0)
    return void reading.asides.push(sentence.quote());
  const speaksOfCommands = commands.length > 0 || step.current !== undefined || position.leadsTo === 'command';
  const stated =
    isBookkeeping || !speaksOfCommands ? [] : readExpectations(sentence, step, commands, position, edits.length > 0);
  if (!isBookkeeping && !speaksOfCommands) noteWithoutCommand(sentence, step, edits.length > 0, position);

  const firstCommand = commands[0]?.index ?? (position.leadsTo === 'command' ? Infinity : -1);
  // Words ahead of a command speak of it, unless they close what was said of the one before.
  const forNext = (at: number): boolean =>
    at < firstCommand && !(step.current && /\bthen\b/i.test(sentence.original.slice(at, firstCommand)));
  const events: [number, () => void][] = [
    ...commands.map((found, at): [number, () => void] => [
      found.index,
      () => addCommand(sentence, step, found, commands[at - 1]),
    ]),
    ...edits.map(({ index, action }): [number, () => void] => [index, () => step.addAction(action)]),
    ...timeouts.map(({ index, timeoutMs }): [number, () => void] => [
      index,
      () => step.limit(timeoutMs, forNext(index)),
    ]),
    ...stated.map(({ from, to, check }): [number, () => void] => [
      to - 0.5,
      () => step.expect(check, sentence.quote(from, to), forNext(to - 1)),
    ]),
  ];
  for (const [, happen] of events.sort(([a], [b]) => a - b)) happen();
  if (allOutput && position.leadsTo !== 'output' && !step.closeList()) reading.claims.push(sentence.quote());
}

function addCommand(sentence: Sentence, step: StepBuilder, found: FoundCommand, previous?: FoundCommand): void {
  if (found.repeats) return step.returnTo(found.repeats);
  const { start, end } = sentence.quote(found.index, found.index + 1);
  const joined =
    previous !== undefined &&
    [sentence.text, sentence.original].some((text) => JOINS.test(text.slice(previous.index + 1, found.index)));
  step.addCommand({ text: found.text, start, end }, joined);
}

function readExpectations(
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
  for (const { 0: words, index } of sentence.text.matchAll(INEXACT_COUNT)) {
    reading.claims.push(sentence.quote());
    sentence.strike(index, index + words.length);
  }
  const breakdowns = strikeBreakdowns(sentence);
  const isSameCommand = commands.every((command) => command.repeats) && position.leadsTo !== 'command';
  const wasRed = (isSameCommand && step.red) || (position.redTitle && !spokenOf.every(isSetUp));
  if (!WORK_ORDER.test(sentence.text) || commands.length > 0) stated.push(...applyRules(RULES, sentence, wasRed));
  if (/\b(?:tests?|gate|suite)\b/i.test(`${sentence.original} ${spokenOf.join(' ')}`))
    stated.push(...applyRules(BARE_COUNT_RULES, sentence, wasRed));
  const quotedFailure = stated.find(
    ({ check }) => 'text' in check && check.kind !== 'omits' && SHOWS_FAILURE.test(check.text),
  );
  if (quotedFailure && spokenOf.some((text) => /test|prove|gate/.test(text) && !/\||grep/.test(text)))
    stated.push({ ...quotedFailure, check: { kind: 'fails' } });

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
  (checksSomething ? reading.asides : reading.claims).push(...breakdowns);
  if (leftovers.claims) reading.claims.push(sentence.quote());
  else if (leftovers.remarks && stated.length + leftovers.stated.length === 0) reading.asides.push(sentence.quote());
  return [...stated, ...leftovers.stated];
}

/** With no command to speak of, a sentence can still order work or promise a result. */
function noteWithoutCommand(sentence: Sentence, step: StepBuilder, ordersEdits: boolean, { expected }: Position): void {
  const clauses = sentence.text.split(/,? (?:then|and) |, /);
  const orders = clauses.some((clause) => WORK_ORDER.test(clause) || LOOK_ORDER.test(clause));
  const promises =
    expected ||
    (RESULT_WORDS.test(sentence.text) && /\b(?:should|must|expect)/i.test(sentence.text)) ||
    /\b(?:pass|fail|compile|build|print)s?\b/i.test(sentence.text);
  if (orders || promises) step.reading.claims.push(sentence.quote());
  else if (!ordersEdits && /\w/.test(sentence.text)) step.reading.asides.push(sentence.quote());
}

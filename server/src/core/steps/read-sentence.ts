import { strikeAsides } from './asides';
import { kindOf } from './command-kind';
import { markCommands, type FoundCommand } from './command-spans';
import { strikeEditReferences } from './edit-references';
import { readExpectations, type Position } from './expectations';
import { closesList, listedFile } from './file-listing';
import { findBorrowing, markBorrowed } from './implied-commands';
import { isSetUp, readsAsCommand } from './programs';
import { statedCause, wrongFailures } from './reasons';
import type { Quote } from './reading';
import { isAbsence } from './rule';
import type { Sentence } from './sentence';
import type { StepBuilder } from './step-builder';
import { strikeTimeouts } from './timeouts';
import { APPEARANCE, countNumbers, LOOK_ORDER, RESULT_WORDS, WORK_ORDER } from './vocabulary';

const BOOKKEEPING = /\b(?:commit\w*|log|row|cells?|columns?|stag(?:e|ed|ing)|subject|notes?|date)\b/i;
const CLOSING_ORDER = /(?:^|,? (?:and|then)(?: then)? )(?:commit|stage|log|(?:add|write) (?:the|a) (?:log )?row)\b/i;
/** It tells of a command that is nowhere written out. */
const VARIES_COMMAND = /^with(?:out)? §[^§,]*,? it (?:prints|gives|answers|says|exits|shows)\b/i;
const SPEAKS_OF_TWO =
  /^(?:the first(?: (?:run|command|one))? (?:runs|has|passes|counts|reports)|each|both|neither|all (?:of them )?pass)\b/i;
const ALL_OUTPUT =
  /\b(?:(?:that|this|which) is (?:all|everything|the whole)(?: (?:that )?(?:it|there) (?:prints|says|writes|shows|is)| (?:of )?(?:its|the) output| output)?(?=[.;,]|$)|(?:prints?|says?|writes?) nothing (?:else|more|besides|further)|no (?:other|further|more) output|not (?:a|one) (?:line|word|character|thing) more|and only that|(?<=, |and )no (?:second|third|fourth|fifth) (?:file|line|path|match|hit)|neither(?: \w+){1,2} anything (?:else|more|besides|further)|(?<=(?:followed by|then) )(?:a single|just one|one) \w+(?=[,:]? §)|(?:the|its) (?:whole|entire|only) output(?= is §))/i;
// Both streams are read as one, so this is checked as "and no other line".
const NOTHING_ON_STDERR =
  /\b(?:(?:nothing|no output|not a word|neither(?: \w+){1,2} anything)(?: else| at all| goes| is \w+| appears)* (?:on|to) (?:stderr|standard error)|(?:stderr|standard error) (?:is|stays|remains) (?:empty|silent|quiet)|an empty stderr)/i;
const LIKEWISE =
  /\b(?:so|nor|neither|as) (?:does|do|is|has|must|should) ¤|^the same (?:goes|holds) for ¤|¤ (?:(?:does (?:so|the same)|likewise)\b|(?:too|as well)(?=[.;]?$))/i;
const JOINS = /^[\s·,]*(?:and|&|nor)[\s·]*$|^[\s·]*,[\s·]*$/;
/** Each number and quoted text is weighed against its whole sentence, so one with more goes to a person unread. */
const MOST_VALUES = 100;

/** Accounts for one sentence: its asides, commands, edits, timeouts and expectations, in the order written. */
export function readSentence(sentence: Sentence, step: StepBuilder, position: Position): void {
  const { reading } = step;
  if (isCrowded(sentence)) return void reading.claims.push(sentence.quote());
  const file = listedFile(sentence);
  if (file !== undefined && step.extendList(file)) return;
  if (closesList(sentence) && step.closeList()) return;
  const isBracketed = /^\(.*\)\.?$/.test(sentence.text) && !position.expected;
  if (isBracketed && step.current?.expectations.length && !/\b(?:must|should)\b/.test(sentence.text))
    return void reading.asides.push(sentence.quote());
  if (step.current && VARIES_COMMAND.test(sentence.text)) return void reading.claims.push(sentence.quote());
  if (SPEAKS_OF_TWO.test(sentence.text)) step.joinLastTwo();
  const closers = [ALL_OUTPUT, NOTHING_ON_STDERR].flatMap((pattern) => strikeOut(sentence, pattern) ?? []);
  const earlier = step.recentCommands;
  const madeEdits = reading.actions.some(({ kind }) => kind !== 'run');
  const isNewCommand = (at: number): boolean =>
    readsAsCommand(sentence.literal(at)) !== undefined && !earlier.includes(sentence.literal(at));
  const borrowed = borrowCommands(sentence, step, position);
  const asides = strikeAsides(sentence, madeEdits, isNewCommand);
  const quoted = markCommands(sentence, /\b(?:make|apply)\b/i.test(sentence.text) ? [] : earlier);
  const commands = [...borrowed, ...quoted].sort((a, b) => a.index - b.index);
  const likewise = strikeOut(sentence, LIKEWISE);
  const edits = strikeEditReferences(sentence, position.editTitle && reading.actions.length === 0);
  const timeouts = strikeTimeouts(sentence);
  const isAboutResult = [RESULT_WORDS, WORK_ORDER, LOOK_ORDER, APPEARANCE].some((pattern) =>
    pattern.test(sentence.text),
  );
  const isBookkeeping =
    position.commits &&
    !strikeClosingOrder(sentence, commands, step) &&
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
  if (likewise) step.expectTheSame();
  if (commands.length === 0 && /\b(?:n?either|both|each)\b/i.test(sentence.original))
    for (const { from, to, check } of stated)
      if (isAbsence(check) || (/^(?:each|both) /i.test(sentence.original) && 'text' in check))
        step.expectOfPrevious(check, sentence.quote(from, to));
  for (const aside of asides) noteAside(aside, step);
  for (const words of position.leadsTo === 'output' ? [] : closers) {
    const runs = /^neither/i.test(words) ? step.runs.slice(-2) : [step.current];
    // Without every line of the output, no line can be told to be from the other stream.
    const isPartial =
      /stderr|standard error/.test(words) &&
      runs.some((run) => run?.expectations.some((check) => check.kind === 'prints' && check.as !== 'line'));
    if (isPartial || !runs.every((run) => step.closeList(run))) reading.claims.push(sentence.quote());
  }
}

const isCrowded = (sentence: Sentence): boolean =>
  sentence.text.length > MOST_VALUES && sentence.spansIn().length + countNumbers(sentence.text) > MOST_VALUES;

/** "Run the gate: 5 tests, then commit" speaks of the gate up to its last order. Returns whether this sentence does. */
function strikeClosingOrder(sentence: Sentence, commands: FoundCommand[], step: StepBuilder): boolean {
  const [subject] = commands.length > 0 ? commands : (step.current?.commands ?? []);
  if (!subject || kindOf(subject.text) === 'git' || isSetUp(subject.text)) return false;
  const git = commands.find(({ text }) => kindOf(text) === 'git')?.index ?? sentence.text.length;
  const order = sentence.text.search(CLOSING_ORDER);
  const end = Math.min(git, order < 0 ? git : order);
  if (commands.length === 0 && BOOKKEEPING.test(sentence.text.slice(0, end))) return false;
  if (end < (commands[0]?.index ?? 0)) return false;
  sentence.strike(end, sentence.text.length);
  return true;
}

function strikeOut(sentence: Sentence, pattern: RegExp): string | undefined {
  const match = pattern.exec(sentence.text);
  if (match) sentence.strike(match.index, match.index + match[0].length);
  return match?.[0];
}

/** Why a step fails, or how it must not, can be held against the output though it is said in passing. */
function noteAside(aside: Quote, step: StepBuilder): void {
  const checks = step.red ? [...wrongFailures(aside), ...statedCause(aside, step.current?.expectations ?? [])] : [];
  for (const check of checks) step.expect(check, aside);
  if (checks.length === 0) step.reading.asides.push(aside);
}

/** "Run it again" repeats the step's own command if it has one, and else an earlier step's. */
function borrowCommands(sentence: Sentence, step: StepBuilder, { implied, leadsTo }: Position): FoundCommand[] {
  const quotesCommand = (at: number): boolean => readsAsCommand(sentence.literal(at)) !== undefined;
  const found = leadsTo === 'command' ? undefined : findBorrowing(sentence, quotesCommand);
  if (!found) return [];
  const own = step.current?.commands.flatMap(({ text }) => (isSetUp(text) ? [] : text)) ?? [];
  if (own.length > 0 && !found.isOrder) return [];
  if (own.length > 0 && found.step === 0) return markBorrowed(sentence, found.from, found.to, own);
  step.reading.borrows = { step: found.step, all: found.all };
  if (!implied) step.reading.claims.push(sentence.quote());
  return markBorrowed(sentence, found.from, found.to, implied ?? []);
}

function addCommand(sentence: Sentence, step: StepBuilder, found: FoundCommand, previous?: FoundCommand): void {
  if (found.repeats) return step.returnTo(found.repeats);
  const { start, end } = sentence.quote(found.from ?? found.index, found.index + 1);
  const joined =
    previous !== undefined &&
    (previous.index === found.index ||
      [sentence.text, sentence.original].some((text) => JOINS.test(text.slice(previous.index + 1, found.index))));
  step.addCommand({ text: found.text, start, end }, joined);
}

/** With no command to speak of, a sentence can still order work or promise a result. */
function noteWithoutCommand(sentence: Sentence, step: StepBuilder, ordersEdits: boolean, { expected }: Position): void {
  const clauses = sentence.text.split(/,? (?:then|and) |, /);
  const orders = clauses.some((clause) => WORK_ORDER.test(clause) || LOOK_ORDER.test(clause));
  const promises =
    expected ||
    (RESULT_WORDS.test(sentence.text) && /\b(?:should|must|expect)/i.test(sentence.text)) ||
    /(?<!\b(?:to|not) )\b(?:pass|fail|compile|build|print)s?\b/i.test(sentence.text);
  if (orders || promises) step.reading.claims.push(sentence.quote());
  else if (!ordersEdits && /\w/.test(sentence.text)) step.reading.asides.push(sentence.quote());
}

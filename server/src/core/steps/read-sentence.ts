import type { Quote } from '../expect/run';
import type { Prose } from '../markdown/prose';
import { rolesIn } from '../shell/role';
import { shift, type Span } from '../text/span';
import { applyMeaning, kindOfClause } from './apply-clause';
import { makesDemand, putsCommandAside, setsCondition } from './cues';
import { clausesAt, parse, SEPARATORS, type Clause } from './parse';
import type { StepContext } from './read-step';
import type { StepBuilder } from './step-builder';
import type { Token } from './tokens';
import type { Met } from './unread';

/** One sentence of a step, with what surrounds it. */
export class Sentence {
  /** What comes straight after it, if it is the last of its paragraph. */
  leadsTo?: 'command' | 'list';
  /** It is in an `Expected:` line, where no code span is a command. */
  isExpectedLine = false;
  /** It is under a condition, so that its commands are not live. */
  isAside = false;

  constructor(
    readonly context: StepContext,
    private readonly prose: Prose,
    /** Where the prose starts in the step. */
    private readonly base: number,
    readonly tokens: Token[],
  ) {}

  spanOf({ start, end }: Span): Span {
    return shift(this.prose.span(start, end), this.base);
  }

  /** The author's words for some of the tokens, less the marks that set them off. */
  quote(tokens = this.tokens): Quote {
    const words = tokens.filter(({ key }) => key !== '<block>');
    const first = Math.max(
      0,
      words.findIndex(({ key }) => !SEPARATORS.has(key)),
    );
    const count = (mark: string): number => words.slice(first).filter(({ key }) => key === mark).length;
    const closes = count(')') > count('(');
    const last = words.findLastIndex(({ key }) => !SEPARATORS.has(key) || (key === ')' && !closes));
    const range = { start: (words[first] ?? tokens[0]!).start, end: (words[last] ?? tokens.at(-1)!).end };
    return { ...this.spanOf(range), words: this.prose.quote(range.start, range.end) };
  }
}

const hasWords = (tokens: Token[]): boolean => tokens.some(({ key }) => !SEPARATORS.has(key));

/** "Tests pass: `make test`" gives the result first. */
function givesResultFirst(clauses: Clause[], tokens: Token[], sentence: Sentence): boolean {
  const said = clauses.filter((clause) => kindOfClause(clause) !== 'announces');
  const last = said.at(-1);
  const endsInCommand = kindOfClause(last) === 'run' && [':', '('].includes(tokens[last!.from - 1]?.key ?? '');
  const leadsToFence =
    sentence.leadsTo === 'command' && tokens.at(-1)!.key === ':' && !hasWords(tokens.slice(last?.to));
  const results = endsInCommand ? said.slice(0, -1) : leadsToFence ? said : [];
  return !sentence.isExpectedLine && results.length > 0 && results.every((clause) => kindOfClause(clause) === 'check');
}

/** Applies clauses until one makes no sense in its place, and returns those that did. */
function applyClauses(clauses: Clause[], tokens: Token[], sentence: Sentence, step: StepBuilder): Clause[] {
  if (givesResultFirst(clauses, tokens, sentence)) step.waiting = [];
  const isWhole = !hasWords(tokens.slice(clauses.at(-1)?.to));
  const refused = clauses.findIndex((clause, at) => {
    const [previous, next] = [clauses[at - 1], clauses[at + 1]];
    const joint = tokens.slice(previous?.to ?? 0, clause.from + 1).map(({ key }) => key);
    const { start, end } = sentence.quote(tokens.slice(clause.from, clause.to));
    const place = { sentence, span: { start, end }, previous, next, joint, isWhole };
    return !clause.meanings.every((meaning) => applyMeaning(meaning, place, step));
  });
  if (refused < 0 && isWhole) return clauses;
  step.waiting = undefined;
  // Words that only led to what is unread are unread with it.
  const applied = refused < 0 ? clauses : clauses.slice(0, refused);
  return applied.slice(0, applied.findLastIndex((clause) => kindOfClause(clause) !== 'announces') + 1);
}

const ORDERS_COMMAND =
  /(?:^|[,;:—(] |\b(?:and|then|first|now|also) )(?:(?:re-?)?run|execute|(?:verify|confirm|check|ensure)(?: that| with)?)(?: :)?$/;
const STATES_RESULT = /^(?:prints?|outputs|exits|returns|fails|passes|succeeds|should|must)$/;

/** Where the first command stands that the words order, or that they make the subject of a claim. */
function orderedCommandIn(tokens: Token[], opensSentence: boolean): number {
  return tokens.findIndex(({ key, items }, at) => {
    if (key !== '<command>') return false;
    if (
      ORDERS_COMMAND.test(
        tokens
          .slice(Math.max(0, at - 4), at)
          .map((token) => token.key)
          .join(' '),
      )
    )
      return true;
    if (at > 0 || !opensSentence) return false;
    const roles = items!.flatMap(({ text }) => rolesIn(text));
    return STATES_RESULT.test(tokens[1]?.key ?? '') || (roles.length > 0 && !roles.includes('other'));
  });
}

function onlyAnnounces(tokens: Token[]): boolean {
  const clauses = parse(tokens);
  return clauses.every((clause) => kindOfClause(clause) === 'announces') && !hasWords(tokens.slice(clauses.at(-1)?.to));
}

function placeOf(head: Clause[], rest: Token[], sentence: Sentence): Met['place'] {
  if (sentence.isExpectedLine) return 'result';
  const last = kindOfClause(head.at(-1));
  if (!last) return sentence.leadsTo === 'command' ? 'lead' : undefined;
  if (['check', 'bare-text', 'nothing-else'].includes(last)) return 'result';
  return last === 'run' && rest[0]!.key === '(' ? 'brackets' : 'command';
}

function setAside(tokens: Token[], sentence: Sentence, step: StepBuilder): void {
  const items = tokens.flatMap(({ key, items = [] }) => (key === '<command>' ? items : []));
  step.reading.onRequest.push(...items.map((item) => ({ text: item.text, ...sentence.spanOf(item) })));
}

/** Reads what it can from the start of the tokens. What is left is unread, up to the next command that it orders. */
function readTokens(tokens: Token[], sentence: Sentence, step: StepBuilder): void {
  const head = applyClauses(parse(tokens), tokens, sentence, step);
  const rest = tokens.slice(head.at(-1)?.to ?? 0);
  if (!hasWords(rest)) return;
  const quote = sentence.quote(rest);
  const isBecause = /^because\b/i.test(quote.words) && kindOfClause(head.at(-1)) === 'check';
  if (isBecause && !step.isFailing && !makesDemand(quote.words) && !setsCondition(quote.words))
    return void step.reading.notes.push(quote);

  const part = head.length > 0 ? 'tail' : 'sentence';
  const at = putsCommandAside(quote.words) ? -1 : orderedCommandIn(rest, head.length === 0);
  if (at < 0) {
    if (putsCommandAside(quote.words) || rest[0]!.key === '<command>') setAside(rest, sentence, step);
    return step.addUnread({ ...quote, part, place: placeOf(head, rest, sentence) });
  }
  const [lead, ordered] = [rest.slice(0, at), rest.slice(at)];
  if (hasWords(lead) && !onlyAnnounces(lead))
    step.addUnread({ ...sentence.quote(lead), place: head.length > 0 ? placeOf(head, rest, sentence) : 'lead' });
  if (parse(ordered).length > 0) return readTokens(ordered, sentence, step);

  // The words go on from the command with no mark between, so they may be a condition as well as a claim.
  step.addUnread({ ...sentence.quote(ordered), kind: 'before', place: 'lead' });
  applyClauses(clausesAt(ordered, 0).slice(0, 1), ordered.slice(0, 1), sentence, step);
  step.addUnread({ ...sentence.quote(ordered.slice(1)), kind: 'after', place: 'result' });
  setAside(ordered.slice(1), sentence, step);
}

/** After a result that is checked, a sentence about an edit that is not yet made, or about a later step. */
function speaksOfLater({ tokens, context }: Sentence, step: StepBuilder): boolean {
  if (!step.current?.expectations.length) return false;
  const isMade = (id: string): boolean =>
    step.reading.actions.some((action) => action.kind === 'named-edit' && action.id === id);
  return tokens.some(({ key, items, number = 0 }, at) => {
    if (key === '<edits>') return items!.some(({ text }) => context.isPendingEdit(text) && !isMade(text));
    if (key === 'step') return tokens[at - 1]?.key === 'next';
    return /^steps?$/.test(tokens[at - 1]?.key ?? '') && number > context.number;
  });
}

/** A sentence is read, or is a note, or is unread. */
export function readSentence(sentence: Sentence, step: StepBuilder, isQuoted = false): void {
  const { tokens } = sentence;
  if (!hasWords(tokens)) return;
  const quote = sentence.quote();
  const isMarkedAsNote = isQuoted || (/^(?:note|why)$/.test(tokens[0]!.key) && tokens[1]?.key === ':');
  const isAboutLater = (): boolean =>
    speaksOfLater(sentence, step) && parse(tokens).length === 0 && orderedCommandIn(tokens, false) < 0;
  // A command that a note leads to may be part of the note.
  const leadsToCommand = sentence.leadsTo === 'command' && tokens.at(-1)!.key === ':';
  if (isMarkedAsNote && (leadsToCommand || setsCondition(quote.words)) && sentence.context.holdsAction) {
    setAside(tokens, sentence, step);
    step.addUnread({ ...quote, kind: 'before' });
  } else if ((isMarkedAsNote || isAboutLater()) && !makesDemand(quote.words) && !setsCondition(quote.words)) {
    step.reading.notes.push(quote);
  } else if (isMarkedAsNote || sentence.isAside) {
    setAside(tokens, sentence, step);
    step.addUnread(quote);
  } else readTokens(tokens, sentence, step);
}

import { hasProse, type Block, type Fence, type ProseBlock } from '../markdown/block';
import { effectsOf } from '../shell/effects';
import { shift, type Span } from '../text/span';
import { shorten } from '../text/visible';
import { callsGit, placeCommit } from './commit';
import { ordersStop } from './cues';
import { linesCheck } from './meaning';
import { parse } from './parse';
import { readsAsCommand, runsGate } from '../shell/programs';
import { fenceWords, readShellFence } from './read-fence';
import { readSentence, Sentence } from './read-sentence';
import { readTitle } from './read-title';
import { commandsIn, type Reading } from './reading';
import { sentencesOf } from './sentences';
import { splitTranscript } from '../shell/transcript';
import { StepBuilder } from './step-builder';
import { outcomeIn, saysCommit, type Title } from './title';
import { tokensOf, type Token } from './tokens';
import { classify, runsInDoubt } from './unread';
import { opensWithCondition } from '../plan/what-is-live';

/** `aside` is a command that is not live, and `dropped` an edit that is not. */
export type FenceRole = 'command' | 'output' | 'edit' | 'shown' | 'aside' | 'dropped';

/** What a step's reader needs to know of the rest of the plan. */
export interface StepContext {
  /** The number by which the plan calls the step. */
  number: number;
  roleOf(fence: Fence): FenceRole;
  isLive(block: Block): boolean;
  isPendingEdit(id: string): boolean;
  /** The commands that the step points back to, or none if that is unclear. */
  commandsOf(step: number | 'latest' | 'gate'): string[];
  holdsEdit: boolean;
  /** It has an edit, a shell fence or a code span, so it may do something. */
  holdsAction: boolean;
}

/** Past this many, the rest of a step is unread. */
const MOST_SENTENCES = 500;
const EXPECTED_LABEL = /^expect(?:ed)?\b/i;
const ORDERS_RUN = /^(?:(?:then|now|next|finally),? )?(?:re-?)?run\b/i;

/** An edit's id and the sentence that leads to its fence are read with the edit, unless they speak of a run. */
const belongsToEdit = (words: string, isLast: boolean): boolean =>
  (isLast || /^[A-Z]{1,3}\d{1,3}[a-z]?$/.test(words)) &&
  !ordersStop(words) &&
  !EXPECTED_LABEL.test(words) &&
  !/(?:^|\b(?:then|and) )run:? §/i.test(words);

class StepReader {
  private readonly step: StepBuilder;
  private readonly head: ProseBlock;
  private sentencesLeft = MOST_SENTENCES;
  /** The depth of an `Expected:` line whose list is being read. */
  private expectedDepth?: number;
  /** The fence that the latest sentence took as its last word. */
  private takenFence?: Fence;

  constructor(
    private readonly blocks: Block[],
    private readonly title: Title,
    private readonly context: StepContext,
  ) {
    this.head = blocks[0] as ProseBlock;
    this.step = new StepBuilder(title.end > title.start && outcomeIn(title.text) === 'fails');
  }

  read(): Reading {
    const { step, title, head } = this;
    const { reading, met } = step;
    const label = title.end > title.start ? this.sentence(head, { start: title.start, end: title.end }) : undefined;
    const titleIsRead = label !== undefined && this.readTitleAsSentence(label);
    this.blocks.forEach((block, at) => {
      if (block.kind === 'fence') this.readFence(block);
      else if (hasProse(block)) this.readProse(block, at === 0 ? title.end : 0, this.blocks[at + 1]);
    });

    const hasCommands = step.runs.length > 0;
    const titleCommits =
      label !== undefined && saysCommit(title.text) && (callsGit(reading.actions, 'add') || !hasCommands);
    reading.commits =
      callsGit(reading.actions, 'commit') || step.saysCommit || (titleCommits && reading.onRequest.length === 0);
    if (reading.commits) placeCommit(reading.actions);
    for (const words of met)
      for (const run of runsInDoubt(words, reading.actions))
        if (!step.titleSaysFails || run.expectations.length > 0) run.inDoubt = true;
    if (label && !titleIsRead) readTitle(label.quote(), step);
    else if (reading.actions.length + met.length === 0)
      step.addUnread({ ...this.spanOf(head), words: head.prose.quote(), kind: 'after' });
    step.settleTexts();
    reading.unread = classify(met, reading.actions);

    const commands = commandsIn(reading);
    reading.isGate = !reading.commits && commands.some(({ text }) => /\bgate\b/i.test(title.text) || runsGate(text));
    for (const command of commands) {
      const effects = effectsOf(command.text);
      if (effects.length > 0) (reading.effects ??= new Map()).set(command, effects);
    }
    return reading;
  }

  private spanOf({ start, end }: Block): Span {
    return shift({ start, end }, -this.head.start);
  }

  private sentence(block: ProseBlock, range: Span, isExpectedLine = false): Sentence {
    const sentence = new Sentence(
      this.context,
      block.prose,
      block.start - this.head.start,
      tokensOf(block.prose, range, isExpectedLine),
    );
    return Object.assign(sentence, { isExpectedLine });
  }

  /** A title such as "Run `make`" or "Make L1" is the step's first sentence, unless the body gives those itself. */
  private readTitleAsSentence(label: Sentence): boolean {
    const { head, title, blocks } = this;
    const mayGiveOrder = label.tokens.some(({ key }) => ['<command>', '<edits>', 'edit', 'edits'].includes(key));
    if (!mayGiveOrder) return false;
    const orders = parse(label.tokens).flatMap(({ meanings }) => meanings.map(({ kind }) => kind));
    const body = blocks
      .map((block) => (hasProse(block) ? block.prose.text.slice(block === head ? title.end : 0) : ''))
      .join('\n');
    const opensWithIds =
      label.tokens[0]?.key === '<edits>' &&
      label.tokens[0].items!.every(({ text }) => this.context.isPendingEdit(text));
    const namesEdits =
      opensWithIds ||
      orders.includes('edits') ||
      orders.includes('other-edits') ||
      /^(?:the )?edits?$/i.test(title.text);
    if (namesEdits && (this.context.holdsEdit || /\b(?:make|apply)\b|\b[A-Z]{1,3}\d{1,3}\b/i.test(body))) return false;
    const hasOwnCommand = blocks.some(({ kind }) => kind === 'fence') || /^(?!expect).*§/im.test(body);
    if (!namesEdits && (!orders.includes('run') || hasOwnCommand)) return false;
    if (orders.length === 0 && !opensWithIds) this.step.addEdit({ kind: 'other-edits' });
    else readSentence(label, this.step);
    return true;
  }

  private readProse(block: ProseBlock, from: number, next?: Block): void {
    const { step, context } = this;
    const { prose } = block;
    const role = next?.kind === 'fence' ? context.roleOf(next) : undefined;
    const ranges = block.kind === 'paragraph' && block.rows ? [] : sentencesOf(prose, from);
    if (ranges.length > this.sentencesLeft || (block.kind === 'paragraph' && block.rows)) {
      if (this.sentencesLeft >= 0) step.addUnread({ ...this.spanOf(block), words: shorten(prose.quote(from), 300) });
      if (ranges.length > 0) this.sentencesLeft = -1;
      return;
    }
    this.sentencesLeft -= ranges.length;
    if (block.depth <= (this.expectedDepth ?? Infinity)) this.expectedDepth = undefined;
    let isExpectedLine = this.expectedDepth !== undefined;
    let isAside = !context.isLive(block);
    for (const range of ranges) {
      const words = prose.text.slice(range.start, range.end);
      const isLast = range === ranges.at(-1);
      if (role === 'edit' && belongsToEdit(words, isLast)) continue;
      if (prose.text[range.start - 1] === '\n') isAside = !context.isLive(block);
      if (EXPECTED_LABEL.test(words)) step.joinUnstatedRuns();
      isExpectedLine = EXPECTED_LABEL.test(words) || (isExpectedLine && !ORDERS_RUN.test(words));
      const sentence = this.sentence(block, range, isExpectedLine);
      sentence.isAside = isAside;
      this.takeBareCommand(sentence, block, range);
      if (isLast && next) this.leadTo(next, sentence, block);
      readSentence(sentence, step, block.quoted && !this.head.quoted);
      isAside ||= opensWithCondition(words) && !ordersStop(words);
    }
    if (isExpectedLine && prose.text.endsWith(':')) this.expectedDepth ??= block.depth;
  }

  /** `Run: make test`, with no code span. Its text is the source's, since prose leaves out marks such as `*`. */
  private takeBareCommand({ tokens }: Sentence, { prose }: ProseBlock, range: Span): void {
    const [verb, colon, first] = tokens;
    if (verb?.key !== 'run' || colon?.key !== ':' || !first || prose.codesIn(range.start, range.end).length > 0) return;
    const text = prose.source.slice(prose.span(first.start, first.end).start).split('\n', 1)[0]!.trim();
    if (!readsAsCommand(text) || /[.;] |\w\.$|[(—]/.test(text) || text.length < range.end - first.start) return;
    const span = { start: first.start, end: range.end };
    tokens.splice(2, Infinity, { ...span, key: '<command>', items: [{ ...span, text }] });
  }

  private leadTo(next: Block, sentence: Sentence, block: ProseBlock): void {
    if (next.kind !== 'fence') {
      if (next.depth > block.depth || (next.kind === 'paragraph' && next.opensItem && block.depth === 0))
        sentence.leadsTo = 'list';
      return;
    }
    const role = this.context.roleOf(next);
    if (role === 'command') sentence.leadsTo = 'command';
    const isShown = role === 'output' || (role === 'shown' && !/\bignore\b/.test(next.listing.info));
    if (!isShown || next.flaw || /[.!?]$/.test(block.prose.text)) return;
    const { end } = sentence.tokens.at(-1)!;
    const token: Token = {
      start: end - 1,
      end,
      key: '<block>',
      items: next.listing.text.split('\n').map((text) => ({ start: end, end, text })),
    };
    sentence.tokens.push(token);
    this.takenFence = next;
  }

  private readFence(fence: Fence): void {
    const { step } = this;
    const role = this.context.roleOf(fence);
    const span = this.spanOf(fence);
    const unread = { ...span, words: fenceWords(fence) };
    this.expectedDepth = undefined;
    if (role === 'edit') step.addEdit({ kind: 'held-edit', start: span.start });
    else if (role === 'shown' || fence === this.takenFence) return;
    else if (fence.flaw) step.addUnread({ ...span, words: 'a fence that does not close as its author meant' });
    else if (role === 'command') readShellFence(fence, span, step);
    else if (role === 'aside')
      step.reading.onRequest.push({ text: splitTranscript(fence.listing.text).script.trim(), ...span });
    else if (role === 'dropped') step.addUnread({ ...unread, kind: 'after' });
    else if (!step.expect(linesCheck(fence.listing.text.split('\n'), 'unclear'), span)) step.addUnread(unread);
  }
}

/** Reads one step: what it does, what must come of it, and what it says that the grammar does not read. */
export const readStep = (blocks: Block[], title: Title, context: StepContext): Reading =>
  new StepReader(blocks, title, context).read();

import { effectsOf } from '../shell/effects';
import { gitCalls } from '../shell/git-command';
import { shorten } from '../text/visible';
import type { FenceUse } from '../plan/edits/lone-fence';
import { hasProse, type Block, type Fence, type ProseBlock } from '../markdown/block';
import { runsGate } from './command-kind';
import { markCommands } from './command-spans';
import { strikeEditReferences } from './edit-references';
import { copyCommand, pointsBack } from './implied-commands';
import { isSetUp, readsAsCommand } from './programs';
import { readSentence } from './read-sentence';
import { commandsIn, expectationsIn, type Command, type Quote, type Reading } from './reading';
import { isFailure } from './rule';
import { sentencesOf, type Sentence } from './sentence';
import { readShellFence } from './shell-fence';
import { StepBuilder } from './step-builder';
import type { Title } from './title';
import { WORK_ORDER } from './vocabulary';

/** What a fence in the step is: one of the uses, or part of an edit. */
export type FenceRole = FenceUse | 'edit';

const RED_TITLE =
  /^(?:red|fail(?:ing|ure)?)\b|^(?:it|they|both|the(?: \w+){1,2}) (?:fails?|(?:is|are) red|(?:does|do) not (?:build|compile|load))\b|\b(?:see|watch|verify|confirm|check|ensure|make sure|prove|show|expect|let|must|should|go|start)\b(?!.*\b(?:no|not(?! build| compile)|nothing|none|pass|green)\b).*\b(?:fails?|failing|failure|red|break|refuse|crash|die|not (?:build|compile))\b|\bexpect(?:ing|ed)? (?:fail|red)/i;
const GREEN_TITLE = /\b(?:verify|confirm|check|ensure|make sure|see|watch)\b.*\bpass(?:es)?\b/i;
const EDIT_TITLE = /\b(?:edits?|apply|the (?:changes?|fix|code|new file))\b/i;
const COMMIT_TITLE = /^(?:final |git )?commit\b|\b(?:and|then|&|,) ?commit\b/i;
const COMMIT_ORDER = /(?:^|[.;:] |\b(?:then|and) )commit\b(?! (?:subject|message|hash))/i;
const EXPECTED_LABEL = /^expect(?:ed)?(?: (?:output|result|outcome))?:?/i;

/**
 * Reads one step: what it does, what must come of it, and what it says that no check covers. `implied` are
 * commands that it speaks of without quoting them.
 */
export function readStep(
  blocks: Block[],
  title: Title,
  roleOf: (fence: Fence) => FenceRole,
  implied?: string[],
): Reading {
  const step = new StepBuilder();
  const { reading } = step;
  const head = blocks[0] as ProseBlock;
  const isUnspoken = title.text === '' && !pointsBack(head.prose.text);
  for (const text of (isUnspoken && implied) || []) step.addCommand({ text, start: 0, end: 1 }, true);
  const copies: Command[] = [];
  const saysCommit = (block: Block): boolean =>
    hasProse(block) && COMMIT_ORDER.test(block.prose.text) && !/\bnot commit/i.test(block.prose.text);
  const mayCommit = COMMIT_TITLE.test(title.text) || blocks.some(saysCommit);
  let expected = false;
  let sentencesLeft = 500;

  blocks.forEach((block, index) => {
    if (block.kind === 'fence') return readFence(block, roleOf(block), blocks[index - 1]!, step, head.start);
    if (!hasProse(block) || (block.kind === 'heading' && index > 0)) return;
    const next = blocks[index + 1];
    const leadsTo = next?.kind === 'fence' ? roleOf(next) : undefined;
    const sentences = sentencesOf(
      block.prose,
      index === 0 ? title.end : 0,
      block.prose.text.length,
      block.start - head.start,
    );
    if (leadsTo === 'edit' || leadsTo === 'shown') dropIntroduction(sentences);
    const wrapped = next?.kind === 'paragraph' && next.depth > block.depth ? wrappedExit(sentences.at(-1)) : undefined;
    // Each sentence looks back over the step, so the rest of an endless one goes to a person unread.
    const [unread] = sentences.splice(Math.max(0, sentencesLeft));
    if (unread && sentencesLeft >= 0) reading.claims.push(unread.quote());
    sentencesLeft = unread ? -1 : sentencesLeft - sentences.length;
    // The items under a bare "Expected:" are expectations too.
    expected &&= block.kind === 'paragraph' && block.depth > head.depth;
    for (const sentence of sentences) {
      const copy = copyCommand(sentence);
      if (copy) copies.push(copy);
      if (/^run:/i.test(sentence.text)) expected = false;
      const label = EXPECTED_LABEL.exec(sentence.text);
      if (label) sentence.strike(0, label[0].length);
      expected ||= label !== null;
      // "`a` prints the lines below, and `b` prints `x`": the fence is not the last command's.
      const pointer = leadsTo === 'output' ? sentence.text.search(/\bbelow, (?:and|then) §/) : -1;
      const introduces =
        pointer < 0 &&
        sentence === sentences.at(-1) &&
        (leadsTo === 'output' || (leadsTo === 'command' && (!step.current || sentence.text.endsWith(':'))));
      if (!readBareRunLine(sentence, step))
        readSentence(sentence, step, {
          expected,
          leadsTo: introduces ? leadsTo : undefined,
          implied,
          commits: mayCommit,
          editTitle: EDIT_TITLE.test(title.text),
          redTitle: title.end > 0 && RED_TITLE.test(title.text),
        });
      if (pointer >= 0) step.returnToRunBefore(sentence.quote(pointer).start);
    }
    if (wrapped) step.expect({ kind: 'exit', code: 1 }, wrapped);
  });
  readTitle(head, title, step);
  for (const copy of reading.actions.length === 0 ? copies : []) step.addCommand(copy, false);

  const commands = commandsIn(reading).map(({ text }) => text);
  const calls = (name: string): boolean => commands.some((text) => gitCalls(text, name).length > 0);
  reading.commits =
    calls('commit') ||
    (mayCommit &&
      (calls('add') ||
        /\b(?:then|and) commit\.?$/i.test(blocks.findLast(hasProse)!.prose.text) ||
        (commands.length === 0 &&
          ((COMMIT_TITLE.test(title.text) && title.text.length < 40) ||
            /^\W*(?:then |now )?commit\b/i.test(head.prose.text.slice(title.end))))));
  reading.isGate = !reading.commits && commands.length > 0 && (/\bgate\b/i.test(title.text) || commands.some(runsGate));
  for (const command of commandsIn(reading)) {
    const effects = effectsOf(command.text);
    if (effects.length > 0) (reading.effects ??= new Map()).set(command, effects);
  }
  return step.finish();
}

/** The words that introduce an edit's block describe that edit, and are no order of their own. */
function dropIntroduction(sentences: Sentence[]): void {
  const last = sentences.pop();
  const isBrief = (last?.text.split(' ').length ?? 0) <= 4;
  if (
    isBrief &&
    sentences.length > 0 &&
    WORK_ORDER.test(sentences.at(-1)!.text) &&
    !/\b(?:add|also)\b/i.test(sentences.at(-1)!.text)
  )
    sentences.pop();
}

/** A line that wraps before the "1." of "exits 1." starts a list, and markdown takes the number for its marker. */
function wrappedExit(sentence?: Sentence): Quote | undefined {
  const index = sentence?.text.search(/\b(?:exits(?: with)?(?: status| code)?|exit (?:status|code)(?: is)?)$/) ?? -1;
  if (index < 0) return undefined;
  sentence!.strike(index, sentence!.text.length);
  return sentence!.quote(index);
}

/** `Run: make test`, with no code span. */
function readBareRunLine(sentence: Sentence, step: StepBuilder): boolean {
  const label = /^run: (?=[a-z./][^§]*$)/i.exec(sentence.text);
  const quote = label && sentence.quote(label[0].length);
  const source = quote && sentence.source(quote);
  if (!quote || !source || !readsAsCommand(source) || /[.;] /.test(source)) return false;
  step.addCommand({ text: source, start: quote.start, end: quote.end }, false);
  return true;
}

function readFence(fence: Fence, role: FenceRole, previous: Block, step: StepBuilder, origin: number): void {
  const place = { start: fence.start - origin, end: fence.end - origin };
  const { text } = fence.listing;
  const quote = { ...place, words: shorten(text.trim().replace(/\s+/g, ' ')) };
  if (role === 'edit') return step.addAction({ kind: 'held-edit', start: place.start });
  if (role === 'shown') return;
  if (fence.flaw)
    return void step.reading.claims.push({ ...place, words: 'a fence that does not close as its author meant' });

  const expectLines = (lines: string[], exactly: boolean): void => {
    const shown = lines.filter((line) => line.trim() !== '' && !/^\s*(?:\.\.\.|…)\s*$/.test(line));
    const elided = lines.some((line) => /^\s*(?:\.\.\.|…)\s*$/.test(line));
    if (shown.length > 0) step.expect({ kind: 'prints-lines', lines: shown, exactly: exactly && !elided }, quote);
  };
  if (role === 'output') {
    const lead = hasProse(previous) ? previous.prose.text.slice(-200) : '';
    const isPart =
      !/\b(?:exactly|only|no more|nothing else):?$/i.test(lead) &&
      /\b(?:includ(?:es?|ing)|contain|among|last|first|final|ends?\b|like|similar|something|roughly|e\.g\.|with\b|starts?\b)/i.test(
        lead,
      );
    const saysPrints =
      /\b(?:exactly|only|prints?|whole|no other|nothing else|in full|output is|these \w+ lines)\b/i.test(lead);
    const edge = /\b(?:last|final|closing) (?:\w+ )?lines?\b|\bends? (?:with|in)\b/i.test(lead)
      ? text.trimEnd().split('\n').at(-1)
      : undefined;
    if (edge) step.expect({ kind: 'edge-line', edge: 'last', text: edge, match: 'part' }, quote);
    return expectLines(text.split('\n'), saysPrints && !isPart && !step.red);
  }
  const { script, output, claims } = readShellFence(text);
  if (script !== '') step.addCommand({ text: script, ...place }, false);
  expectLines(output, false);
  step.reading.claims.push(...claims.map((words) => ({ ...place, words })));
}

/** A title is a label. It counts only for what the body leaves unsaid. */
function readTitle(head: ProseBlock, title: Title, step: StepBuilder): void {
  const { actions } = step.reading;
  const sentences = sentencesOf(head.prose, title.start, title.end, 0);
  const isEmpty = actions.length === 0;
  if (!actions.some(({ kind }) => kind === 'named-edit' || kind === 'held-edit') && !RED_TITLE.test(title.text)) {
    const named = sentences.flatMap((sentence) => strikeEditReferences(sentence).map(({ action }) => action));
    const vague = actions.findIndex(({ kind }) => kind === 'other-edits');
    if (named.length > 0) actions.splice(Math.max(vague, 0), vague < 0 ? 0 : 1, ...named);
    else if (vague < 0 && /^(?:the )?edits?$/i.test(title.text)) actions.unshift({ kind: 'other-edits' });
  }
  for (const sentence of isEmpty ? sentences : []) {
    if (!/\brun\b|^§/i.test(sentence.text)) continue;
    for (const { index, text } of markCommands(sentence, []))
      step.addCommand({ ...sentence.quote(index, index + 1), text }, false);
  }

  const last = step.runs.findLast((run) => !run.commands.every(({ text }) => isSetUp(text)));
  if (!last || title.end === 0) return;
  const stated = expectationsIn(step.reading);
  if (stated.some((check) => isFailure(check) || check.kind === 'exit' || check.kind === 'tests-pass')) return;
  const { start, end } = head.prose.span(title.start, title.end);
  const quote = { start, end, words: title.text };
  if (RED_TITLE.test(title.text)) last.expectations.push({ kind: 'fails', ...quote });
  else if (GREEN_TITLE.test(title.text) && stated.length === 0)
    last.expectations.push({ kind: 'tests-pass', orSucceeds: true, ...quote });
}

import { gitCalls } from '../../shell/git-command';
import { shorten } from '../../text/visible';
import { leadOf } from '../edits/lead';
import type { FenceUse } from '../edits/lone-fence';
import { hasProse, type Block, type Fence, type ProseBlock } from '../markdown/block';
import { markCommands } from './command-spans';
import { readsAsCommand } from './programs';
import { readSentence } from './read-sentence';
import type { Reading } from './reading';
import { isFailure } from './rule';
import { sentencesOf, type Sentence } from './sentence';
import { readShellFence } from './shell-fence';
import { StepBuilder } from './step-builder';
import type { Title } from './title';
import { WORK_ORDER } from './vocabulary';

/** What a fence in the step is: one of the uses, or part of an edit. */
export type FenceRole = FenceUse | 'edit';

const RED_TITLE =
  /^red\b|\b(?:see|watch|verify|confirm|check|ensure|make sure|prove|show|expect|let)\b(?!.*\b(?:no|not|nothing|none|pass|green)\b).*\b(?:fails?|failing|failure|red)\b|\bexpect(?:ing|ed)? (?:fail|red)/i;
const GREEN_TITLE = /\b(?:verify|confirm|check|ensure|make sure|see|watch)\b.*\bpass(?:es)?\b/i;
const COMMIT_TITLE = /^(?:final |git )?commit\b|\b(?:and|then|&|,) ?commit\b/i;
const COMMIT_ORDER = /(?:^|[.;:] |\b(?:then|and) )commit\b(?! (?:subject|message|hash))/i;
const EXPECTED_LABEL = /^expect(?:ed)?(?: (?:output|result|outcome))?:?/i;

/** Reads one step: what it does, what must come of it, and what it says that no check covers. */
export function readStep(blocks: Block[], title: Title, roleOf: (fence: Fence) => FenceRole): Reading {
  const step = new StepBuilder();
  const { reading } = step;
  const head = blocks[0] as ProseBlock;
  const saysCommit = (block: Block): boolean =>
    hasProse(block) && COMMIT_ORDER.test(block.prose.text) && !/\bnot commit/i.test(block.prose.text);
  const mayCommit = COMMIT_TITLE.test(title.text) || blocks.some(saysCommit);
  let expected = false;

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
    // The items under a bare "Expected:" are expectations too.
    expected &&= block.kind === 'paragraph' && block.depth > head.depth;
    for (const sentence of sentences) {
      if (/^run:/i.test(sentence.text)) expected = false;
      const label = EXPECTED_LABEL.exec(sentence.text);
      if (label) sentence.strike(0, label[0].length);
      expected ||= label !== null;
      const introduces =
        sentence === sentences.at(-1) &&
        (leadsTo === 'output' || (leadsTo === 'command' && (!step.current || sentence.text.endsWith(':'))));
      if (!readBareRunLine(sentence, step))
        readSentence(sentence, step, { expected, leadsTo: introduces ? leadsTo : undefined, commits: mayCommit });
    }
  });
  readTitle(head, title, step);

  const commands = step.runs.flatMap((run) => run.commands.map(({ text }) => text));
  const calls = (name: string): boolean => commands.some((text) => gitCalls(text, name).length > 0);
  reading.commits =
    calls('commit') ||
    (mayCommit && (calls('add') || (commands.length === 0 && COMMIT_TITLE.test(title.text) && title.text.length < 40)));
  reading.isGate =
    !reading.commits &&
    commands.length > 0 &&
    (/\bgate\b/i.test(title.text) ||
      commands.some((text) => /^(?!grep|cat|git|cp)\S*(?: \S+){0,3}?[ /:]gate(?:\.\w+)?(?: |$)/.test(text)));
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
    const isPart = /\b(?:includ|contain|among|ends?\b|like|similar|something|roughly|e\.g\.|with\b|starts?\b)/i.test(
      lead,
    );
    const saysPrints =
      hasProse(previous) && leadOf(previous.prose).introducesOutput && /\b(?:exactly|only|prints?)\b/i.test(lead);
    return expectLines(text.split('\n'), saysPrints && !isPart && !step.red);
  }
  const { script, output, claims } = readShellFence(text);
  if (script !== '') step.addCommand({ text: script, ...place }, false);
  expectLines(output, false);
  step.reading.claims.push(...claims.map((words) => ({ ...place, words })));
}

/** A title is a label. It counts only for what the body leaves unsaid. */
function readTitle(head: ProseBlock, title: Title, step: StepBuilder): void {
  const sentences = sentencesOf(head.prose, 0, title.end, 0);
  if (step.reading.actions.length === 0) {
    for (const sentence of sentences) {
      if (sentence.text.includes('§') && /\brun\b|^[\d. ]*§/i.test(sentence.text)) {
        for (const { index, text } of markCommands(sentence, []))
          step.addCommand({ ...sentence.quote(index, index + 1), text }, false);
      } else if (/\b(?:make|apply|edits?) [A-Z]{1,3}\d|\b(?:make|apply) the edits/i.test(sentence.text)) {
        readSentence(sentence, step, { expected: false, commits: false });
      }
    }
  }
  const last = step.runs.at(-1);
  if (!last || title.end === 0) return;
  const stated = step.runs.flatMap((run) => run.expectations);
  const quote = { ...head.prose.span(0, title.end), words: title.text };
  const saysOutcome = stated.some((check) => isFailure(check) || check.kind === 'exit' || check.kind === 'tests-pass');
  if (saysOutcome) return;
  if (RED_TITLE.test(title.text)) last.expectations.push({ kind: 'fails', ...quote });
  else if (GREEN_TITLE.test(title.text) && stated.length === 0)
    last.expectations.push({ kind: 'tests-pass', orSucceeds: true, ...quote });
}

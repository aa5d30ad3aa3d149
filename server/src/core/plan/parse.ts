import { LIMITS, megabytes } from '../limits';
import { normalise } from '../text/lines';
import { once } from '../text/memo';
import { readDoneWhen, readStopRules } from './closing';
import { readEdits } from './edits/read-edits';
import { sitesOf } from './edits/sites';
import { readChangeTable, readFileLists } from './file-list';
import { readHeader } from './header';
import { MarkdownParser } from '../markdown/parser';
import { outlineOf } from './outline';
import type { Plan } from './plan';
import { StepsReader } from '../steps/read-steps';
import { abandonedAs } from './what-is-live';

/** Reads any text as a plan. It never throws: what it cannot read becomes a finding later. */
export function parsePlan(source: string, markdown = new MarkdownParser()): Plan {
  if (source.length > LIMITS.planBytes) return tooLarge(source.length);
  // In markdown, unlike in a target, a lone CR ends a line too. Replacing it moves no offset.
  const text = normalise(source).replaceAll('\r', '\n');
  const { blocks, frontMatter, refusal } = markdown.parse(text);
  if (refusal) return refused(refusal);
  const outline = outlineOf(blocks);
  const fileLists = readFileLists(outline.sections);
  const edits = readEdits(sitesOf(blocks, outline, fileLists.entries));
  const reader = new StepsReader(blocks, outline.steps, edits);
  // Nobody asks for the steps of most old plans.
  const sentences = once(() => {
    const steps = reader.readSteps();
    const commitSteps = outline.steps.filter((_, at) => steps[at]!.reading.commits);
    const header = readHeader(blocks, steps[0]?.start ?? Infinity, commitSteps);
    return { steps, header, doneWhen: readDoneWhen(outline.sections, reader) };
  });
  return {
    text,
    title: outline.title,
    blocks,
    abandoned: abandonedAs(frontMatter),
    edits: reader.edits,
    stepCount: outline.steps.length,
    get steps() {
      return sentences().steps;
    },
    get doneWhen() {
      return sentences().doneWhen;
    },
    get header() {
      return sentences().header;
    },
    stopRules: readStopRules(outline.sections),
    files: fileLists.files,
    onlyListedFiles: fileLists.onlyListed,
    changeTable: readChangeTable(outline.sections),
  };
}

export const tooLarge = (bytes: number): Plan =>
  refused(
    `This plan is ${megabytes(bytes)}, past the limit of ${megabytes(LIMITS.planBytes)}, so it was not read. Split it into several tasks.`,
  );

function refused(refusal: string): Plan {
  const header = { needsCleanTree: false, unread: [], logCells: {} };
  const nothing = { blocks: [], edits: [], steps: [], doneWhen: [], stopRules: [], files: [], changeTable: [] };
  return { text: '', title: '', stepCount: 0, refusal, header, onlyListedFiles: false, ...nothing };
}

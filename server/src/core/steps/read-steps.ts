import { hasProse, type Block, type Fence, type ProseBlock } from '../markdown/block';
import type { EditsRead } from '../plan/edits/read-edits';
import type { StepOutline } from '../plan/outline';
import type { Edit, Step } from '../plan/plan';
import { editFinder, resolveActions } from '../plan/step-edits';
import { rolesIn } from '../shell/role';
import { areSame, oncePer } from '../text/memo';
import { readStep, type FenceRole, type StepContext } from './read-step';
import { commandsIn, type Reading } from './reading';
import { titleOf, type Title } from './title';
import { markOf, notLiveBlocks, type NotLive } from '../plan/what-is-live';

const ownNumber = ({ prose }: ProseBlock): number | undefined => {
  const written = /^(?:step ?(\d+)\b|(\d+)[.):] )/i.exec(prose.text);
  return written ? Number(written[1] ?? written[2]) : undefined;
};

const workingCommands = (reading?: Reading): string[] =>
  commandsIn(reading ?? { actions: [] }).flatMap(({ text }) => (rolesIn(text).length > 0 ? text : []));

/** None of its commands is live, and its words are the person's to carry out. */
function leftToPerson(reading: Reading, head: ProseBlock): Reading {
  const unread = [{ start: 0, end: head.end - head.start, words: head.prose.quote(), kind: 'after' as const }];
  const onRequest = [...commandsIn(reading), ...reading.onRequest].sort((a, b) => a.start - b.start);
  return {
    actions: [],
    unread,
    notes: reading.notes,
    onRequest,
    commits: false,
    isGate: false,
  };
}

/**
 * The latest readings of the steps that hold a block, each with all that it rested on. The markdown parser keeps the
 * objects of unchanged text, and has one for text that several steps share.
 */
const lastReadings = oncePer<object, { facts: unknown[]; reading: Reading }[]>(() => []);
const MOST_READINGS = 50;

const contentOf = (block: Block): object =>
  block.kind === 'fence' ? block.listing : hasProse(block) ? block.prose : block;

/** Reads a plan's steps in order, so that each can point back to those before it. */
export class StepsReader {
  /** The plan's edits that are live. */
  readonly edits: Edit[];
  private readonly steps: Step[] = [];
  private readonly notLive: Map<Block, NotLive>;
  private readonly editFences: Set<Fence>;
  private readonly uses: EditsRead['uses'];
  private readonly pendingEdits: Set<string>;
  /** The latest step of each number, since each task of a plan may count from 1. */
  private readonly byNumber = new Map<number, Reading>();

  constructor(
    blocks: Block[],
    private readonly outlines: StepOutline[],
    { edits, uses }: EditsRead,
  ) {
    this.uses = uses;
    this.notLive = notLiveBlocks(blocks, new Set(outlines.map(({ head }) => head)), (fence) => !uses.has(fence));
    for (const { head, blocks: body } of outlines)
      if (this.notLive.get(head) === 'struck') for (const block of body) this.notLive.set(block, 'struck');
    const byHand = new Set(
      outlines.flatMap(({ head, blocks: body, groups }) =>
        markOf(head, groups, this.notLive.get(head)) === 'person' ? body : [],
      ),
    );
    this.edits = edits.filter(
      ({ first, second }) => ![first, second].some((fence) => this.notLive.has(fence) || byHand.has(fence)),
    );
    this.editFences = new Set(this.edits.flatMap(({ first, second }) => [first, second]));
    this.pendingEdits = new Set(this.edits.map(({ id }) => id));
  }

  /** Call it once, and before `read`. */
  readSteps(): Step[] {
    const find = editFinder(this.edits);
    for (const outline of this.outlines) {
      const step = this.readOutline(outline);
      this.steps.push(step);
      for (const action of step.reading.actions) {
        if (action.kind === 'other-edits') this.pendingEdits.clear();
        if (action.kind === 'named-edit')
          for (const { id } of find(action.id, action.through) ?? []) this.pendingEdits.delete(id);
      }
    }
    resolveActions(this.steps, this.edits);
    return this.steps;
  }

  /** Reads blocks as a step that follows those read so far. */
  read(blocks: Block[], title: Title, number = Infinity): Reading {
    // A step that is not live as a whole can be asked for, and then its own words decide.
    const wholeStep = this.notLive.get(blocks[0]!);
    const isLive = (block: Block): boolean => (this.notLive.get(block) ?? wholeStep) === wholeStep;
    const roleOf = (fence: Fence): FenceRole => {
      const use = this.uses.get(fence);
      if (this.notLive.get(fence) === 'struck') return 'shown';
      if (!use) return this.editFences.has(fence) ? 'edit' : 'dropped';
      if (isLive(fence) && (!fence.quoted || blocks[0]!.quoted)) return use;
      return use === 'command' ? 'aside' : 'shown';
    };
    const fences = blocks.filter((block) => block.kind === 'fence');
    const head = blocks[0] as ProseBlock;
    const facts = blocks.flatMap((block): unknown[] => [
      contentOf(block),
      block.kind === 'fence' ? roleOf(block) : isLive(block),
      block.start - head.start,
    ]);
    facts.push(number, title.end);
    const readings = lastReadings(contentOf(blocks.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a))));
    const last = readings.find((one) => areSame(one.facts, facts));
    if (last) return last.reading;

    // What rests on other steps is read afresh each time.
    let standsAlone = true;
    const context: StepContext = {
      number,
      roleOf,
      isLive,
      isPendingEdit: (id) => {
        standsAlone = false;
        return this.pendingEdits.has(id);
      },
      commandsOf: (step) => {
        standsAlone = false;
        return this.commandsOf(step);
      },
      holdsEdit: fences.some((fence) => this.editFences.has(fence)),
      holdsAction: fences.length > 0 || blocks.some((block) => hasProse(block) && block.prose.codes.length > 0),
    };
    const reading = readStep(blocks, title, context);
    if (standsAlone && readings.push({ facts, reading }) > MOST_READINGS) readings.shift();
    return reading;
  }

  /** Of several commands, "the command" would be a guess. */
  private commandsOf(step: number | 'latest' | 'gate'): string[] {
    const readings = this.steps.flatMap(({ mark, reading }) => (mark ? [] : reading));
    if (step === 'gate') return workingCommands(readings.findLast(({ isGate }) => isGate)).slice(-1);
    const lender =
      step === 'latest' ? readings.findLast((reading) => workingCommands(reading).length > 0) : this.byNumber.get(step);
    const commands = workingCommands(lender);
    return commands.length === 1 ? commands : [];
  }

  private readOutline({ head, blocks, groups, level }: StepOutline): Step {
    const position = this.steps.length + 1;
    const number = ownNumber(head) ?? position;
    const title = titleOf(head);
    const parent = level > 0 ? this.steps.findLast((step) => step.level < level) : undefined;
    const isPartOfOptional = parent?.mark === 'optional' && String(parent.groups) === String(groups);
    const mark = markOf(head, groups, this.notLive.get(head)) ?? (isPartOfOptional ? 'optional' : undefined);
    const isStruck = this.notLive.get(head) === 'struck';
    const own = this.read(isStruck ? [head] : blocks, title, number);
    const reading = mark === 'person' || isStruck ? leftToPerson(own, head) : own;
    this.byNumber.set(number, reading);
    const box = head.kind === 'paragraph' ? head.box : undefined;
    return {
      number: position,
      start: head.start,
      end: blocks.at(-1)!.end,
      line: head.line,
      title: isStruck ? head.prose.struck.map(({ text }) => text).join(' ') : title.text,
      groups,
      level,
      box: box && { ticked: box.ticked, offset: head.start - box.inset },
      mark,
      reading,
      actions: [],
    };
  }
}

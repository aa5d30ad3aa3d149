import type { Code } from '../landed/code';
import { isThere, landedIn } from '../landed/landed';
import { wordHashes } from '../landed/word-hashes';
import { hasTick, surePathsAround } from '../plan/facts';
import type { Edit, Plan } from '../plan/plan';
import { oncePer } from '../text/memo';
import { endsWithPath, folderOf, isWithin } from '../text/paths';
import { contains } from '../text/span';
import { unique } from '../text/words';
import { textOf, type Workspace } from '../workspace';
import { couldHold } from './block-files';
import { codeOf } from './blocks';

/** Enough to tell most from few, and few enough for a repository with a hundred plans. */
const MOST_SOUGHT = 11;
const MOST_FILES = 4;
const MANY_WORDS = 6;

const countWords = (text: string): number => wordHashes(text).length;

/** A block that shows whether its plan was carried out. */
export interface Sought {
  edit: Edit;
  /** Of the files that it may be meant for, as the plan spells them. */
  names: string[];
  /** `quoted`: it was there when the plan was written, so it may be mere context. */
  answer?: 'landed' | 'quoted' | 'absent';
}

/** Blocks from all over a plan. Where some boxes are ticked, the question is about the steps that are not. */
export const blocksToSeek = oncePer((plan: Plan): Readonly<Omit<Sought, 'answer'>>[] => {
  const telling = plan.edits.filter(
    ({ before, after, malformed }) =>
      !malformed && (before === '' ? countWords(after) >= MANY_WORDS : countWords(before) > 0 || countWords(after) > 0),
  );
  const ticked = hasTick(plan) ? plan.steps.filter(({ box }) => box?.ticked) : [];
  const isTicked = (edit: Edit): boolean =>
    ticked.some(
      (step) => contains(step, edit) || step.actions.some((action) => action.kind === 'edit' && action.edit === edit),
    );
  const open = telling.filter((edit) => !isTicked(edit));
  const blocks = open.length > 0 ? open : telling;
  const count = Math.min(blocks.length, MOST_SOUGHT);
  return Array.from({ length: count }, (_, at) => blocks[Math.floor(((at + 0.5) * blocks.length) / count)]!)
    .map((edit) => ({ edit, names: namesFor(edit) }))
    .filter(({ names }) => names.length > 0);
});

/** Whether every block replaces text that still stands in its file. Such a plan is open, with no look at the history. */
export const isUntouched = (plan: Plan, workspace: Workspace): boolean =>
  blocksToSeek(plan).every(({ edit, names }) => {
    const { before, after } = codeOf(edit);
    const text = after.includes(before) ? undefined : textOf(workspace.read(names[0]!));
    return text !== undefined && text.includes(before) && !text.includes(after);
  });

function namesFor(edit: Edit): string[] {
  const names = surePathsAround(edit);
  return names.filter((name, at) => couldHold(name, edit) || (at === 0 && edit.clues[0]?.strength !== 'weak'));
}

/** `filesNamed` gives the files, of today or of the past, that have a name's last part. */
export function filesFor({ names }: Sought, filesNamed: (name: string) => readonly string[]): string[] {
  const paths = names.flatMap((name) => {
    const files = filesNamed(name).filter((path) => endsWithPath(path, name) || endsWithPath(name, path));
    // A new file is often put in a folder below the planned one, as tests are in `__tests__`.
    if (files.length === 0)
      return filesNamed(name).filter((path) => name.includes('/') && isWithin(folderOf(name), path));
    return files.includes(name) && name.includes('/') ? [name] : files;
  });
  return unique(paths).slice(0, MOST_FILES);
}

/** What it means that a block was in a file when its plan was first committed, as the work may have come first. */
export function answerAtStart(edit: Edit, file: Code, isFirstCommit: boolean): Sought['answer'] {
  const answer = landedIn(codeOf(edit), file);
  const isNewFile =
    edit.kind === 'create' ||
    edit.listed.some(({ action, path }) => action === 'create' && endsWithPath(file.path, path));
  if (answer !== 'exact' || countWords(edit.after) < MANY_WORDS) return undefined;
  return isNewFile || isFirstCommit || codeOf(edit).before !== '' ? 'landed' : 'quoted';
}

export const arrivedIn = (edit: Edit, file: Code, atStart: Code): boolean =>
  isThere(landedIn(codeOf(edit), file, atStart)) && landedIn(codeOf(edit), atStart) !== 'exact';

/** Undefined while the blocks with no answer could tip it either way. */
export function hasMostLanded(sought: Sought[]): boolean | undefined {
  const count = (answer: Sought['answer']): number => sought.filter((one) => one.answer === answer).length;
  const [lead, open] = [count('landed') - count('absent'), count(undefined)];
  return lead > open ? true : lead + open > 0 ? undefined : false;
}

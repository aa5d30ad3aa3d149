import type { Edit, Plan } from '../plan/plan';
import { contains } from '../text/span';
import { endsWithPath } from '../text/paths';
import { unique } from '../text/words';
import { couldHold } from './block-files';
import { codeOf } from './blocks';
import { wordsOf, type Code } from './code';
import { isThere, landedIn } from './landed';

/** Enough to tell most from few, and few enough for a repository with a hundred plans. */
const MOST_SOUGHT = 11;
const MOST_FILES = 4;
const FEWEST_WORDS = 6;

/** A block that shows whether its plan was carried out, with the files that it may be meant for. */
export interface Sought {
  edit: Edit;
  paths: string[];
  /** `quoted`: it was there when the plan was written, so it may be mere context. */
  answer?: 'landed' | 'quoted';
}

/** Blocks from all over a plan. Where some boxes are ticked, the question is about the steps that are not. */
export function blocksToSeek(plan: Plan): Edit[] {
  const telling = plan.edits.filter(
    ({ before, after, malformed }) =>
      !malformed && wordsOf(`${before} ${after}`).length >= (before === '' ? FEWEST_WORDS : 1),
  );
  const ticked = plan.steps.filter(({ box }) => box?.ticked);
  const isTicked = (edit: Edit): boolean =>
    ticked.some(
      (step) => contains(step, edit) || step.actions.some((action) => action.kind === 'edit' && action.edit === edit),
    );
  const open = telling.filter((edit) => !isTicked(edit));
  const blocks = open.length > 0 ? open : telling;
  const count = Math.min(blocks.length, MOST_SOUGHT);
  return Array.from({ length: count }, (_, at) => blocks[Math.floor(((at + 0.5) * blocks.length) / count)]!);
}

/** `filesNamed` gives the files, of today or of the past, that have a name's last part. Nothing for a block with no file. */
export function soughtOf(edit: Edit, filesNamed: (name: string) => readonly string[]): Sought[] {
  const mentions = [...edit.clues.flatMap(({ paths }) => paths), ...edit.listed];
  const names = unique(mentions.filter(({ doubtful }) => !doubtful).map(({ path }) => path));
  const meant = names.filter((name, at) => couldHold(name, edit) || (at === 0 && edit.clues[0]?.strength !== 'weak'));
  const paths = meant.flatMap((name) => {
    const files = filesNamed(name).filter((path) => endsWithPath(path, name) || endsWithPath(name, path));
    return files.includes(name) && name.includes('/') ? [name] : files;
  });
  return meant.length > 0 ? [{ edit, paths: unique(paths).slice(0, MOST_FILES) }] : [];
}

/** What it means that a block was in a file when its plan was first committed, as the work may have come first. */
export function answerAtStart(edit: Edit, file: Code, isFirstCommit: boolean): Sought['answer'] {
  const answer = landedIn(codeOf(edit), file);
  const isNewFile =
    edit.kind === 'create' ||
    edit.listed.some(({ action, path }) => action === 'create' && endsWithPath(file.path, path));
  if (answer !== 'exact' || wordsOf(edit.after).length < FEWEST_WORDS) return undefined;
  return isNewFile || isFirstCommit || codeOf(edit).before !== '' ? 'landed' : 'quoted';
}

export const arrivedIn = (edit: Edit, file: Code, atStart: Code): boolean =>
  isThere(landedIn(codeOf(edit), file, atStart)) && landedIn(codeOf(edit), atStart) !== 'exact';

export function hasMostLanded(sought: Sought[]): boolean {
  const count = (answer: Sought['answer']): number => sought.filter((one) => one.answer === answer).length;
  return count('landed') > count(undefined);
}

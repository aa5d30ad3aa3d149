import type { JudgedTask } from '../edits/chain';
import type { JudgedEdit } from '../edits/simulate';
import { annotateFence, pathAttribute } from '../plan/writing';
import { unique } from '../text/words';
import type { Finding } from './finding';

const MOST_FILES = 5;

/** Ways to say in the fence's info string what the prose did not. */
export function explicitFixes(
  { task: { plan }, edits }: JudgedTask,
  judged: JudgedEdit,
): NonNullable<Finding['fix']>[] {
  const { edit, state, path } = judged;
  const annotate = (words: string, fence = edit.first): ReturnType<typeof annotateFence> =>
    annotateFence(fence, plan.text, words);
  if (state === 'no-target' || (state === 'no-file' && path === null)) {
    const named = unique(
      [...edit.clues.flatMap(({ paths }) => paths), ...edit.listed]
        .filter(({ doubtful }) => !doubtful)
        .map((one) => one.path),
    );
    const files = state === 'no-target' && named.length > 0 ? named.slice(0, MOST_FILES) : ['FILE'];
    return files.map((file) => ({
      title: `Name the target: ${pathAttribute(file)}`,
      changes: [annotate(pathAttribute(file))],
    }));
  }
  if (state !== 'manual') return [];
  const target = pathAttribute(path ?? 'FILE');
  const next = edits[edits.indexOf(judged) + 1];
  const second =
    edit.second !== edit.first
      ? edit.second
      : next?.state === 'manual' && next.edit.first !== edit.first
        ? next.edit.first
        : undefined;
  const pair = second
    ? [
        {
          title: 'Mark this block and the next as before and after',
          changes: [annotate(`before ${target}`), annotate('after', second)],
        },
      ]
    : [];
  if (edit.second !== edit.first) return pair;
  return [
    ...pair,
    { title: `Mark as a new file: create ${target}`, changes: [annotate(`create ${target}`)] },
    { title: `Mark as added at the end: append ${target}`, changes: [annotate(`append ${target}`)] },
    { title: 'Mark as no edit: ignore', changes: [annotate('ignore')] },
  ];
}

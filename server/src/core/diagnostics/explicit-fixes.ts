import type { JudgedTask } from '../edits/chain';
import { mentionsOf } from '../edits/mend/rename-mentions';
import { relativePath } from '../edits/resolve-path';
import type { JudgedEdit } from '../edits/simulate';
import { surePathsAround } from '../plan/facts';
import type { Plan } from '../plan/plan';
import { annotateFence, pathAttribute } from '../plan/writing';
import { endsWithPath } from '../text/paths';
import { contains } from '../text/span';
import type { Finding } from './finding';

const MOST_FILES = 10;

/** Settles a name that fits several files. */
function chooseFile(
  file: string,
  { edit, mention }: JudgedEdit,
  plan: Plan,
  base: string,
): NonNullable<Finding['fix']> {
  const name = mention!.path;
  if (edit.kind === 'create' && endsWithPath(file, name)) {
    const line = `root: ${file.slice(0, -name.length - 1) || '.'}\n`;
    const hasFrontMatter = /^---\n[\w-]+:/.test(plan.text);
    const start = hasFrontMatter ? '---\n'.length : 0;
    const text = hasFrontMatter ? line : `---\n${line}---\n\n`;
    return { title: `Create ${file}: add ${line.trim()}`, changes: [{ start, end: start, text }] };
  }
  const path = relativePath(base, file);
  // A name in the fence itself, as in a diff's header, counts for more than one that is added to it.
  const inFence = mentionsOf(name, plan).filter((one) => one.name === name && contains(edit.first, one));
  return {
    title: `Name the target: ${pathAttribute(path)}`,
    changes:
      inFence.length > 0
        ? inFence.map(({ start, end }) => ({ start, end, text: path }))
        : [annotateFence(edit.first, plan.text, pathAttribute(path))],
  };
}

/** Ways to say in the fence's info string what the prose did not. */
export function explicitFixes(
  { task: { plan }, edits, base }: JudgedTask,
  judged: JudgedEdit,
): NonNullable<Finding['fix']>[] {
  const { edit, state, path } = judged;
  const annotate = (words: string, fence = edit.first): ReturnType<typeof annotateFence> =>
    annotateFence(fence, plan.text, words);
  if (judged.candidates)
    return judged.candidates.slice(0, MOST_FILES).map((file) => chooseFile(file, judged, plan, base.folder));
  if (state !== 'no-target' && state !== 'manual') return [];
  const ignoring = { title: 'Mark as no edit: ignore', changes: [annotate('ignore')] };
  if (path === null) {
    const named = surePathsAround(edit);
    const files = named.length > 0 ? named.slice(0, MOST_FILES) : ['FILE'];
    const naming = files
      .map(pathAttribute)
      .map((words) => ({ title: `Name the target: ${words}`, changes: [annotate(words)] }));
    return state === 'manual' && edit.second === edit.first ? [...naming, ignoring] : naming;
  }
  const target = pathAttribute(relativePath(base.folder, path));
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
    ignoring,
  ];
}

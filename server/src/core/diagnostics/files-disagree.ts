import type { JudgedTask } from '../edits/chain';
import { inBase, resolvePath } from '../edits/resolve-path';
import { isNative, logPath, stagedPaths } from '../plan/facts';
import { openingOf } from '../markdown/fence';
import { commandsIn, expectationsIn } from '../steps/reading';
import { isWithin, joinPath } from '../text/paths';
import { shift, type Span } from '../text/span';
import { listed } from '../text/words';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

interface Part {
  name: string;
  named: Map<string, Span>;
  /** Whether it is at odds with the others by leaving this file out. */
  omits(path: string): boolean;
}

/** One finding for each file that some parts of the task name and others leave out. */
export const filesDisagree = diagnostic({
  code: 'files-disagree',
  cause: 'The change table, Files, the edits, `git add` and "Done when" do not name the same files.',
  fix: 'Add the file where it is left out, or remove it where it is named.',
  find: (judged) => {
    if (!isNative(judged.task.plan)) return [];
    const parts = partsOf(judged).filter((part) => part.named.size > 0 || part.name === '`git add`');
    const paths = new Set(parts.flatMap((part) => [...part.named.keys()]));
    return [...paths].flatMap((path): Problem[] => {
      const naming = parts.filter((part) => part.named.has(path));
      const omitting = parts.filter((part) => !part.named.has(path) && part.omits(path));
      if (omitting.length === 0) return [];
      const names = (some: Part[]): string => listed(some.map(({ name }) => name));
      const message = `${path} is in ${names(naming)}, but not in ${names(omitting)}.`;
      return [{ severity: 'warning', span: naming[0]!.named.get(path)!, message }];
    });
  },
});

function partsOf({ task: { plan }, edits, copies, files, paths }: JudgedTask): Part[] {
  const resolve = (name: string): string => {
    const found = resolvePath(name, paths);
    return found.length === 1 ? found[0]! : inBase(name, paths);
  };
  const log = logPath(plan);
  const staged = stagedPaths(plan).map((name) => joinPath(paths.base.commandsFolder, name));
  const entries = plan.files.flatMap((entry, at) =>
    entry.action === 'forbid' || (entry.doubtful && !files[at]!.exists)
      ? []
      : [{ ...entry, path: resolve(entry.path) }],
  );
  const changed = new Map<string, Span>(copies.map(({ to, step, command }) => [to, shift(command, step.start)]));
  for (const { path, mention, edit } of edits) if (path) changed.set(path, mention ?? openingOf(edit.first, plan.text));
  const doneLists = plan.doneWhen.flatMap((item) =>
    expectationsIn(item).flatMap((check) =>
      check.kind === 'lists' ? [{ check, span: shift(check, item.start) }] : [],
    ),
  );
  const doneIsComplete = doneLists.some(({ check }) => check.only);
  const isRoutine = (path: string): boolean => path === log || /(?:\.lock|-lock\.\w+|\.sum)$/.test(path);
  const commandText = plan.steps.flatMap((step) => (step.reading.commits ? [] : commandsIn(step)));
  const mayBeWrittenByCommand = (path: string): boolean =>
    commandText.some(({ text }) => text.includes(path) && !/^(?:git|grep|cat)\b/.test(text));
  return [
    { name: 'the edits and copies', named: changed, omits: (path) => !isRoutine(path) && !mayBeWrittenByCommand(path) },
    { name: 'Files', named: new Map(entries.map((entry) => [entry.path, entry])), omits: () => true },
    {
      name: 'the change table',
      named: new Map(plan.changeTable.filter((row) => !row.doubtful).map((row) => [resolve(row.path), row])),
      omits: (path) => !isRoutine(path),
    },
    {
      name: '`git add`',
      named: new Map(),
      omits: (path) => staged.length > 0 && !staged.some((added) => isWithin(added, path) || added.includes('*')),
    },
    {
      name: '"Done when"',
      named: new Map(doneLists.flatMap(({ check, span }) => check.paths.map((path) => [resolve(path), span] as const))),
      omits: (path) => doneIsComplete && !(path === log && doneLists.some(({ check }) => check.withLog)),
    },
  ];
}

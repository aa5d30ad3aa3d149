import { inBase } from '../edits/resolve-path';
import type { Code } from '../landed/code';
import type { Step } from '../plan/plan';
import { lineEnd } from '../text/lines';
import { isWithin } from '../text/paths';
import type { Span } from '../text/span';
import { filesMeantBy, sourcesOf } from './block-files';
import type { Subject } from './subject';

/** A file that comes with the plan, to be copied into the tree. */
export interface GivenFile {
  path: string;
  /** As it was at the base, so that weakening both copies does not pass. */
  source: Code;
  step?: Step;
  span: Span;
  /** This task or a later one is to change it. */
  mayChange: boolean;
}

export function givenFiles(subject: Subject): GivenFile[] {
  const { judged } = subject;
  const { paths, copies, task } = judged;
  const copied = copies
    .filter(({ from }) =>
      paths.givenFolders.some((folder) => isWithin(inBase(folder, paths), from) || isWithin(folder, from)),
    )
    .map(({ from, to, step }) => ({ from, to, step, span: titleOf(step, task.plan.text) }));
  const onlyListed = task.plan.files.flatMap((entry) => {
    const to = inBase(entry.path, paths);
    if (entry.action !== 'copy' || copied.some((copy) => copy.to === to)) return [];
    const from = sourcesOf(entry, paths).find((path) => paths.workspace.read(path).kind === 'text');
    return from ? [{ from, to, step: undefined, span: { start: entry.start, end: entry.end } }] : [];
  });

  const changedLater = new Set(
    [judged, ...subject.later].flatMap((later) => [
      ...later.edits.map(({ path }) => path),
      ...later.task.plan.files
        .filter(({ action }) => action === 'modify' || action === 'delete' || (later !== judged && action === 'copy'))
        .flatMap((entry) => filesMeantBy(entry, later.paths)),
    ]),
  );
  return [...copied, ...onlyListed].flatMap(({ from, to, step, span }) => {
    const changes = subject.changesFor(step);
    const source = changes.existed(from) ? changes.earlier(from) : changes.now(from);
    const canTell = source.text !== '' && changes.canTell(from) && changes.canTell(to);
    return canTell ? [{ path: to, source, step, span, mayChange: changedLater.has(to) }] : [];
  });
}

/** A step's first line. */
export const titleOf = ({ start }: Pick<Step, 'start'>, text: string): Span => ({ start, end: lineEnd(text, start) });

import picomatch from 'picomatch/posix';
import { resolvePath } from '../../core/edits/resolve-path';
import { filesOf } from '../../core/edits/simulate';
import { commitSteps, logPath } from '../../core/plan/facts';
import type { Step } from '../../core/plan/plan';
import type { TaskRecord } from '../../core/proof/task-record';
import { gitCalls } from '../../core/shell/git-command';
import { commandsIn } from '../../core/steps/reading';
import { isWithin, joinPath } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import type { Judged } from '../project/judge';

/** What the steps name in `git add`, `git rm` and `git mv`, as paths from the root. The root itself names no file. */
export function stagedBy(judged: Judged, steps: Step[]): string[] {
  const scripts = steps.flatMap((step) => commandsIn(step).map(({ text }) => text));
  const operands = scripts.flatMap((script) => ['add', 'rm', 'mv'].flatMap((name) => gitCalls(script, name).flat()));
  const names = operands.filter((operand) => !/^[-:]|^\.?\/?\*$/.test(operand));
  const paths = names.flatMap((name) => [
    joinPath(judged.base.commandsFolder, name),
    ...resolvePath(name, judged.paths),
  ]);
  return unique(paths).filter((path) => path !== '' && path !== judged.base.commandsFolder);
}

export const covers = (pathspec: string, file: string): boolean =>
  isWithin(pathspec, file) || (/[*?{]/.test(pathspec) && picomatch(pathspec, { dot: true, bash: true })(file));

/** The files that a commit step may commit. */
export class TaskFiles {
  /** Those that the plan lists, edits, copies or stages by name, and those that its steps changed. */
  readonly named: ReadonlySet<string>;
  /** Folders and patterns, among the rest. */
  private readonly pathspecs: string[];
  private readonly words: string;

  constructor(
    private readonly judged: Judged,
    step: Step,
    private readonly soFar: TaskRecord,
  ) {
    const { plan } = judged.task;
    const end = step.number >= (commitSteps(plan).at(-1)?.number ?? 0) ? plan.text.length : step.end;
    const listed = plan.files.flatMap(({ action, start }, at) =>
      action !== 'forbid' && start < end ? judged.files[at]!.paths : [],
    );
    const log = logPath(plan);
    this.pathspecs = [...listed, ...stagedBy(judged, plan.steps.slice(0, step.number))].filter((path) => path !== '');
    this.named = new Set([
      ...this.pathspecs,
      ...judged.edits.filter(({ edit }) => edit.start < end).flatMap(filesOf),
      ...judged.copies.flatMap(({ to, step: own }) => (own.number <= step.number ? to : [])),
      ...soFar.changed,
      ...(log ? [log] : []),
    ]);
    const ordersWork = ({ reading }: Step): boolean => reading.unread.some(({ kind }) => kind === 'work');
    this.words = plan.steps
      .slice(0, step.number)
      .filter(ordersWork)
      .map(({ start, end: stepEnd }) => plan.text.slice(start, stepEnd))
      .join('\n');
  }

  /** `isNew`: it has changed since the task began. What a folder already held is not the task's for lying there. */
  has(file: string, isNew: boolean): boolean {
    if (this.named.has(file) || file === this.judged.task.path || this.words.includes(`\`${file}\``)) return true;
    if (this.soFar.generated.includes(file)) return true;
    const isSubmoduleOfTask = [...this.named].some((path) => isWithin(file, path));
    return isSubmoduleOfTask || (isNew && this.pathspecs.some((pathspec) => covers(pathspec, file)));
  }
}

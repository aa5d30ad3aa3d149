import type { Run } from '../../core/expect/run';
import { fileListQuery } from '../../core/shell/git-command';
import { baseName, endsWithPath } from '../../core/text/paths';
import type { Project } from '../project/project';

const speaksOf = ({ expectations }: Run, command: string, path: string): boolean =>
  command.includes(baseName(path)) ||
  expectations.some(
    (check) =>
      ('text' in check && check.text.includes(baseName(path))) ||
      ('paths' in check && check.paths.some((name) => endsWithPath(path, name))) ||
      ('lines' in check && check.lines.some((line) => line.includes(path))),
  );

/**
 * What a git command that lists files shows of the task's own work. A plan that was mended or ticked is no change of
 * the task's, so it is left out of the list and of the output, unless the step itself speaks of it.
 */
export class FileListing {
  private unfinished = '';

  private constructor(
    /** `--stat` shortens long paths, so git is asked for the plain list. */
    readonly files: string[],
    private readonly hides?: (line: string) => boolean,
  ) {}

  static async of(
    project: Project,
    run: Run,
    command: string,
    { planPath, folder }: { planPath?: string; folder?: string },
  ): Promise<FileListing | undefined> {
    const query = run.expectations.length > 0 ? fileListQuery(command) : undefined;
    const lists = run.expectations.some(({ kind }) => kind === 'lists' || kind === 'lists-not');
    const isOfTree = query?.subcommand === 'status' || query?.subcommand === 'diff';
    const paths =
      query &&
      (lists || isOfTree) &&
      (await project.git?.paths('-C', folder || '.', ...query.args).catch(() => undefined));
    if (!paths) return undefined;
    const all = query.subcommand === 'status' ? paths.map((entry) => entry.slice(3)) : paths;
    if (!planPath || !all.includes(planPath) || speaksOf(run, command, planPath)) return new FileListing(all);
    const files = all.filter((file) => file !== planPath);
    if (!isOfTree) return new FileListing(files);
    // Git may show the plan quoted, shortened or as its folder, but with no other file all of the output is the plan.
    const isAll =
      files.length === 0 && run.expectations.some(({ kind }) => kind === 'silent' || kind === 'nothing-to-report');
    return new FileListing(files, (line) => isAll || line === planPath || line.slice(2).trim() === planPath);
  }

  /** The part of this output that is judged. */
  pass(text: string): string {
    const { hides } = this;
    if (!hides) return text;
    const lines = (this.unfinished + text).split('\n');
    this.unfinished = lines.pop()!;
    return lines.flatMap((line) => (hides(line) ? [] : `${line}\n`)).join('');
  }

  /** A last line that has no line end. */
  end(): string {
    return this.hides?.(this.unfinished) ? '' : this.unfinished;
  }
}

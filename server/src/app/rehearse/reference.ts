import { rmSync } from 'node:fs';
import { Failure } from '../../core/failure';
import { logPath } from '../../core/plan/facts';
import { listedAs } from '../../core/proof/listed-files';
import type { Turn } from '../../core/proof/state';
import { isSameEntry } from '../../core/proof/tree';
import { normalise } from '../../core/text/lines';
import { isWithin } from '../../core/text/paths';
import { listed, unique } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { joinWithNul } from '../../host/git';
import { givenFilesToKeep } from '../commit/given-files';
import type { Judged } from '../project/judge';
import type { Project } from '../project/project';

/** A commit in which someone has done the implementer's work, to prove that the tasks can be carried out. */
export class Reference {
  private constructor(
    readonly name: string,
    readonly commit: string,
    /** The files that it changes, since it parted from the branch that is rehearsed. */
    private readonly changed: string[],
  ) {}

  static async named(name: string, { git, checkpoints }: Project, start: string): Promise<Reference> {
    const commit = await git?.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
    if (!commit)
      throw new Failure('usage', `--reference: ${name} is not a commit of this repository.`, ['git branch --all']);
    const base = (await git!.ask('merge-base', start, commit)) ?? start;
    return new Reference(
      name,
      commit,
      ((await checkpoints.changes(base, commit)) ?? []).map(({ path }) => path),
    );
  }

  /** A reference that passes only because it changed a given test proves nothing. Later tasks may change one. */
  async changedGivenFiles(judged: Judged, later: Judged[]): Promise<Failure | undefined> {
    const { project, plan } = judged.task;
    const changedLater = later.flatMap((one) => [
      ...listedWork(one),
      ...one.edits.map(({ path }) => path),
      ...one.copies.map(({ to }) => to),
    ]);
    const weakened: string[] = [];
    for (const { from, to } of givenFilesToKeep(judged, plan.steps.at(-1)!)) {
      const own =
        this.changed.includes(to) && !changedLater.includes(to) && (await project.checkpoints.read(this.commit, to));
      const given = textOf(project.disk.read(from));
      if (own && given !== undefined && normalise(own.toString()) !== given) weakened.push(to);
    }
    if (weakened.length === 0) return undefined;
    return new Failure(
      'differs',
      `${this.name} changes ${listed(weakened)}, which the task gives and does not list under Modify.`,
    );
  }

  /**
   * Writes the implementer's files into the clone, and gives their names: those of the turn, else those that the task
   * lists, else all that the reference changes. Taking no more than that keeps a test red until its code's own turn.
   */
  async putIn(judged: Judged, later: Judged[], turn: Turn): Promise<string[]> {
    const { project, plan } = judged.task;
    const spelledOut = (one: Judged): (string | null)[] =>
      one.edits.filter(({ state }) => state !== 'manual').map(({ path }) => path);
    const notWork = new Set([logPath(plan), ...givenFilesToKeep(judged, plan.steps.at(-1)!).map(({ to }) => to)]);
    const ofOthers = new Set([
      ...spelledOut(judged),
      ...later.flatMap((one) => [...listedWork(one), ...spelledOut(one), ...one.copies.map(({ to }) => to)]),
    ]);
    const choices = [
      [...turn.edits.flatMap(({ path }) => path ?? []), ...turn.files],
      listedWork(judged).filter((path) => !spelledOut(judged).includes(path)),
      plan.onlyListedFiles ? [] : this.changed.filter((path) => !ofOthers.has(path) && !project.isPlan(path)),
    ];
    const tree = await project.checkpoints.present();
    for (const choice of choices) {
      const files = unique([
        ...choice,
        ...this.changed.filter((path) => choice.some((folder) => folder !== '' && isWithin(folder, path))),
      ]).filter((path) => !notWork.has(path));
      const [now, wanted] = await Promise.all(
        [tree, this.commit].map((one) => project.checkpoints.entries(one, files)),
      );
      const differing = files.filter(
        (path) => this.changed.includes(path) && !isSameEntry(now!.get(path), wanted!.get(path)),
      );
      if (differing.length === 0) continue;
      for (const path of differing.filter((one) => !wanted!.has(one))) rmSync(project.absolute(path));
      const restore = [
        '--literal-pathspecs',
        'restore',
        `--source=${this.commit}`,
        '--pathspec-from-file=-',
        '--pathspec-file-nul',
      ];
      const written = differing.filter((one) => wanted!.has(one));
      if (written.length > 0)
        await project.git!.bytes(['-c', 'core.hooksPath=/dev/null', ...restore], { input: joinWithNul(written) });
      project.disk.forgetListing();
      return differing;
    }
    return [];
  }
}

const listedWork = (judged: Judged): string[] => listedAs(judged, 'create', 'modify', 'delete', 'other');

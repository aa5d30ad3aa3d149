import { readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import { writeAtomically } from './atomic';
import { stampOf } from './disk';
import { emptyProgress, readRecord, type Progress } from './progress-record';
import { errorCode } from './root';
import { hashText } from './snapshot';

/** Outside the work tree, because a tick in a tracked file would break the task's own checks. */
export function stateFolderFor(
  root: string,
  workTree: string | undefined,
  gitDirectory: string | undefined,
  env = process.env,
): string {
  if (gitDirectory)
    return path.join(
      gitDirectory,
      'planstep',
      ...(root === workTree ? [] : ['roots', hashText(path.relative(workTree!, root))]),
    );
  return path.join(
    env.XDG_STATE_HOME || env.LOCALAPPDATA || path.join(homedir(), '.local', 'state'),
    'planstep',
    hashText(root),
  );
}

/** One record for each plan. The gate of a project with no plan is kept under the empty path. */
export class ProgressStore {
  private readonly cache = new Map<string, { stamp: string; progress: Progress }>();

  constructor(
    readonly folder: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** The same object, until the record changes. */
  read(plan: string): Progress {
    const stamp = stampOf(this.fileOf(plan));
    const known = this.cache.get(plan);
    if (known?.stamp === stamp) return known.progress;
    const progress = (stamp !== '' && this.load(plan)) || emptyProgress(plan);
    this.cache.set(plan, { stamp, progress });
    return progress;
  }

  update(plan: string, change: (progress: Progress) => Partial<Progress>): void {
    const progress = this.read(plan);
    try {
      writeAtomically(this.fileOf(plan), JSON.stringify({ ...progress, ...change(progress) }));
    } catch (error) {
      throw new Failure(
        'precondition',
        `Progress could not be saved in ${this.folder}: ${messageOf(error)}. What was saved before is intact.`,
      );
    }
    this.cache.delete(plan);
  }

  forget(plan: string): void {
    rmSync(this.fileOf(plan), { force: true });
  }

  private fileOf(plan: string): string {
    // The path itself is the name where it can be: hashing would cost every `check` the crypto module.
    const name = encodeURIComponent(plan).replaceAll('*', '%2A');
    return path.join(this.folder, 'progress', `${name.length > 180 ? hashText(plan) : name || 'project'}.json`);
  }

  private load(plan: string): Progress | undefined {
    const file = this.fileOf(plan);
    let record: ReturnType<typeof readRecord> = 'damaged';
    try {
      record = readRecord(readFileSync(file, 'utf8'));
    } catch (error) {
      // Another process may have reset the task just now.
      if (errorCode(error) === 'ENOENT') return undefined;
      if (errorCode(error) !== 'EISDIR')
        throw new Failure('precondition', `Progress could not be read: ${messageOf(error)}`);
    }
    if (typeof record !== 'string') return record;
    if (record === 'newer')
      throw new Failure(
        'precondition',
        `The progress of ${plan} was written by a newer planstep. Upgrade to read it; it has not been changed.`,
      );
    const aside = `${file}.damaged-${Date.now()}`;
    let fate = `It is set aside as ${aside}`;
    try {
      renameSync(file, aside);
    } catch (error) {
      fate = `It could not be set aside (${errorCode(error)})`;
    }
    this.warn(`The progress record of ${plan || 'the gate'} was damaged. ${fate}, and the task starts afresh.`);
    return undefined;
  }
}

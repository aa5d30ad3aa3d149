import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Failure, messageOf } from '../core/failure';
import { factsOf } from './process-groups';
import { errorCode } from './root';

/** The time of its start, where the system says, tells a process from a later one with the same id. */
export const processTag = (): string => `${process.pid}-${factsOf(process.pid)?.birth ?? 0}`;

/** Whether the process that a name made with `processTag` stands for is still running. */
export function isRunning(tag: string): boolean {
  const [pid = 0, birth] = tag.split('-').map(Number);
  try {
    if (!(pid > 0)) return false;
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  const facts = factsOf(pid);
  return !facts || (!facts.ended && facts.birth === birth);
}

let claims = 0;

/**
 * One run at a time in a tree. Each claimant leaves its name and then looks for others, so there is no stale lock
 * to break: the name of a process that was killed simply does not count.
 */
export async function withLock<Result>(stateFolder: string, work: () => Promise<Result>): Promise<Result> {
  const folder = path.join(stateFolder, 'locks');
  const own = `${processTag()}-${claims++}`;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, own), '');
  } catch (error) {
    throw new Failure(
      'precondition',
      `planstep cannot write to ${stateFolder}, where it keeps progress: ${messageOf(error)}`,
    );
  }
  try {
    for (const other of readdirSync(folder).filter((name) => name !== own)) {
      if (isRunning(other))
        throw new Failure(
          'precondition',
          `Another run is active in this tree (process ${parseInt(other)}). Wait for it, or cancel it.`,
        );
      rmSync(path.join(folder, other), { force: true });
    }
    return await work();
  } finally {
    rmSync(path.join(folder, own), { force: true });
  }
}

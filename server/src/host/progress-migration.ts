import path from 'node:path';
import { emptyProgress, type Evidence, type Fingerprint, type Progress, type StepRecord } from '../core/proof/records';
import type { Disk } from './disk';
import type { Git } from './git';
import { hashFile } from './hash';

type OldEvidence = Evidence & { files?: Fingerprint };

export interface VersionOne {
  version: 1;
  plan: string;
  baseline?: Fingerprint;
  steps: (OldEvidence & Pick<StepRecord, 'key' | 'twin' | 'edits'>)[];
  edits: Progress['edits'];
  gate?: OldEvidence;
  /** Set while "Done when" was still to be judged. */
  closing?: boolean;
}

/** Format 1 kept a fingerprint of the files after each step. The one before it is that of the step that ran before. */
export function migrated(old: VersionOne, worktree?: string): Progress {
  const inOrder = old.steps.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const steps = old.steps.map((record): StepRecord => {
    const { files, ...rest } = record;
    const before = inOrder[inOrder.indexOf(record) - 1]?.files ?? old.baseline;
    return {
      ...rest,
      key: undefined,
      // A step that waited for a person was run again by the next run, and its words may now be read another way.
      unfinished: record.state === 'review' ? 'paused' : undefined,
      fingerprints: { before, after: files },
      head: files?.commit,
      worktree,
      changes: [],
      changedWhileChecking: [],
    };
  });
  const last = inOrder.at(-1);
  return {
    ...emptyProgress(old.plan),
    steps,
    edits: old.edits,
    gate: old.gate && withFingerprint(old.gate),
    // Format 1 kept no run of "Done when", only whether one was owed. A step that runs later outdates this.
    doneWhen:
      last && !old.closing
        ? { state: 'ticked', at: last.at, commands: [], verdicts: [], output: '', fingerprints: {} }
        : undefined,
  };
}

const withFingerprint = ({ files, ...evidence }: OldEvidence): Evidence => ({
  ...evidence,
  fingerprints: { after: files },
});

/** The hash of each file that differs from a commit, or without git of every file, as format 1 of the records kept it. */
export async function fingerprintAgainst(
  disk: Disk,
  git: Git | undefined,
  commit: string | undefined,
): Promise<Record<string, string>> {
  const names = git ? await git.changedSince(commit) : disk.walk('');
  return Object.fromEntries(names.map((name) => [name, hashFile(path.join(disk.folder, name))]));
}

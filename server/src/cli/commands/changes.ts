import type { FileChange } from '../../host/file-writer';
import type { Project } from '../../app/project/project';
import type { Outcome } from '../command';

/** The outcome of a command that changes files, or with `--dry-run` only shows the patch. */
export async function changeOutcome(
  project: Project,
  changes: FileChange[],
  dryRun: boolean,
  outcome: Outcome,
): Promise<Outcome> {
  const patch = dryRun ? (await import('../../app/edit/patch')).patchOf(project, changes) : undefined;
  return {
    ...outcome,
    data: () => ({
      changed: !dryRun && changes.length > 0,
      files: changes.map(({ path }) => path),
      ...outcome.data(),
      patch: patch?.toString(),
    }),
    text: patch ? () => patch : outcome.text,
    showsError: outcome.showsError && !dryRun,
  };
}

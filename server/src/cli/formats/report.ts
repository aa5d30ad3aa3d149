import { relativeTo, workTreeOf } from '../../host/root';
import type { Judged } from '../../app/project/judge';
import type { Diagnostic } from '../plan-json';

export interface Checked {
  judged: Judged;
  diagnostics: Diagnostic[];
}

/** CI services place a finding by its path from the top of the repository, whatever the root is. */
export const repositoryPath = ({ task: { project } }: Judged, name: string): string | undefined =>
  relativeTo(workTreeOf(project.root) ?? project.root, project.absolute(name));

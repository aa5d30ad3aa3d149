import type { JudgedEdit } from '../edits/simulate';
import { editContext, type EditContext, type EditDiagnostic } from './diagnostic';
import type { Problem } from './finding';
import { DIAGNOSTICS } from './index';

export { nameOf } from '../edits/overlay';

/** What an edit's state means for a reader, or nothing for a state that is quiet. */
export function describeState(
  judged: JudgedEdit,
  planPath: string,
  isIgnored?: EditContext['isIgnored'],
): Omit<Problem, 'span'> | undefined {
  const diagnostics: Partial<EditDiagnostic>[] = DIAGNOSTICS;
  return diagnostics
    .find(({ state }) => state === judged.state)
    ?.describe?.(judged, editContext(judged, planPath, isIgnored));
}

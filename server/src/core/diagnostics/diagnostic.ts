import type { JudgedTask } from '../edits/chain';
import type { EditState, JudgedEdit } from '../edits/simulate';
import { openingOf } from '../markdown/fence';
import type { CheckContext, Problem } from './finding';

/** What the reference page, the settings schema and SARIF say of a code. */
export interface Explanation<Code extends string = string> {
  code: Code;
  cause: string;
  fix: string;
}

export interface Diagnostic<Code extends string = string> extends Explanation<Code> {
  find(this: void, judged: JudgedTask, context: CheckContext): Problem[];
}

export const diagnostic = <Code extends string>(parts: Diagnostic<Code>): Diagnostic<Code> => parts;

export interface EditContext {
  planPath: string;
  /** The edit's file, or the name that the plan has for it. */
  path: string;
  /** Without it, a miss or a repeat is not explained: that takes a search, and quotes the file unless git ignores it. */
  isIgnored?: CheckContext['isIgnored'];
}

/** A diagnostic that says what one state of an edit means. */
export interface EditDiagnostic<Code extends string = string> extends Diagnostic<Code> {
  state: EditState;
  describe(this: void, judged: JudgedEdit, context: EditContext): Omit<Problem, 'span'> | undefined;
}

// A plan with hundreds of misses or repeats is stale as a whole.
const MOST_EXPLAINED = 100;

export const editContext = (
  judged: JudgedEdit,
  planPath: string,
  isIgnored?: EditContext['isIgnored'],
): EditContext => ({
  planPath,
  path: judged.path ?? judged.mention?.path ?? '',
  isIgnored,
});

export const editDiagnostic = <Code extends string>(
  parts: Omit<EditDiagnostic<Code>, 'find'>,
): EditDiagnostic<Code> => ({
  ...parts,
  find: ({ task, edits }, { isIgnored }) =>
    edits
      .filter(({ state }) => state === parts.state)
      .flatMap((judged, count) => {
        const problem = parts.describe(
          judged,
          editContext(judged, task.path, count < MOST_EXPLAINED ? isIgnored : undefined),
        );
        return problem ? { ...problem, span: openingOf(judged.edit.first, task.plan.text) } : [];
      }),
});

import { isError, type Simulation } from '../edits/simulate';
import { openingOf } from '../markdown/fence';
import { oncePer } from '../text/memo';
import { baseName } from '../text/paths';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

// Each task looks at every other, which adds up in a long chain.
const hasError = oncePer(({ edits }: Simulation) => edits.some(isError));

export const breaksLaterTask = diagnostic({
  code: 'spoils-later-task',
  cause: 'An edit leaves the before block of a later task missing or repeated.',
  fix: 'Update the later block to the text that this edit leaves.',
  find: ({ task, chain }) =>
    chain.flatMap((later) =>
      later.task === task || !hasError(later)
        ? []
        : later.edits.flatMap((judged): Problem[] => {
            const { cause, edit, state, path } = judged;
            if (cause?.task !== task.path || !isError(judged)) return [];
            const span = cause.edit ? openingOf(cause.edit.second, task.plan.text) : { start: 0, end: 1 };
            const how = state === 'ambiguous' ? 'occurs more than once' : 'is no longer';
            const message = `After ${cause.name}, the before block of ${edit.id} in ${baseName(later.task.path)} ${how} in ${path}.`;
            const related = [{ path: later.task.path, line: edit.line, message: `The before block of ${edit.id}` }];
            return [{ severity: 'warning', span, message, related }];
          }),
    ),
});

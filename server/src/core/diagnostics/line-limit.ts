import { openingOf } from '../markdown/fence';
import { countLines } from '../text/lines';
import { shift } from '../text/span';
import { textOf } from '../workspace';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

export const lineLimit = diagnostic({
  code: 'line-limit',
  cause: 'The task takes a file past the `maxLines` setting.',
  fix: 'Split the file.',
  find: ({ task: { plan }, results, edits, copies }, { maxLines }) =>
    maxLines === undefined
      ? []
      : [...results].flatMap(([path, { before, after }]): Problem[] => {
          const [from, to] = [countLines(textOf(before) ?? ''), countLines(textOf(after) ?? '')];
          if (to <= maxLines || from > maxLines) return [];
          const edit = edits.findLast((judged) => judged.path === path)?.edit;
          const copy = copies.find((one) => one.to === path);
          const span = edit ? openingOf(edit.second, plan.text) : shift(copy!.command, copy!.step.start);
          return [
            {
              severity: 'warning',
              span,
              message: `This task takes ${path} from ${from} to ${to} lines, past the limit of ${maxLines}.`,
            },
          ];
        }),
});

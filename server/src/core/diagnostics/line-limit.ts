import { openingOf } from '../markdown/fence';
import { countLines } from '../text/lines';
import { shift } from '../text/span';
import { textOf } from '../workspace';
import type { Checker, Finding } from './finding';

export const lineLimit: Checker = ({ task: { plan }, results, edits, copies }, { maxLines }) =>
  maxLines === undefined
    ? []
    : [...results].flatMap(([path, { before, after }]): Finding[] => {
        const [from, to] = [countLines(textOf(before) ?? ''), countLines(textOf(after) ?? '')];
        if (to <= maxLines || from > maxLines) return [];
        const edit = edits.findLast((judged) => judged.path === path)?.edit;
        const copy = copies.find((one) => one.to === path);
        const span = edit ? openingOf(edit.second, plan.text) : shift(copy!.command, copy!.step.start);
        return [
          {
            code: 'line-limit',
            severity: 'warning',
            span,
            message: `This task takes ${path} from ${from} to ${to} lines, past the limit of ${maxLines}.`,
          },
        ];
      });

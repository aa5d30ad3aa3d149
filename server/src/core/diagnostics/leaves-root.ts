import { shellWord } from '../command-line';
import { inAuthorsCheckout } from '../edits/base-folder';
import { departuresOf, type Departure } from '../proof/step-commands';
import { shift } from '../text/span';
import { escapeRegExp } from '../text/words';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

export const leavesRoot = diagnostic({
  code: 'leaves-root',
  cause: 'A command changes to a folder outside the root, so a run pauses before it.',
  fix: "Use a path inside the root. For the author's own checkout, `planstep mend` does that.",
  find: ({ task: { plan }, base }, { workspace, mainCheckout }) =>
    departuresOf(plan, base.commandsFolder, workspace.root).map((departure): Problem => {
      const { step, command, folder } = departure;
      const inside = inAuthorsCheckout(folder, workspace, base.checkouts.concat(mainCheckout ?? []));
      const whose = inside === undefined ? '' : " It seems to be the author's own checkout.";
      return {
        severity: 'warning',
        span: shift(command, step.start),
        message: `This command changes to ${folder}, which is outside the root, so a run pauses before it.${whose}`,
        fix: inside === undefined ? undefined : stayInside(plan.text, departure, inside),
      };
    }),
});

/** Where the command starts at the root a relative path does. Elsewhere git is asked for the root. */
function stayInside(text: string, { step, command, folder, from }: Departure, inside: string): Problem['fix'] {
  const { start, end } = shift(command, step.start);
  const startsAtRoot = from === '' && (text.slice(start, end).match(/\b(?:cd|pushd) /g)?.length ?? 0) < 2;
  const path = startsAtRoot
    ? shellWord(inside || '.')
    : `"$(git rev-parse --show-toplevel)"${inside && `/${shellWord(inside)}`}`;
  const spelling = new RegExp(`(?<=\\b(?:cd|pushd|git -C) +)(["']?)${escapeRegExp(folder)}\\1(?![\\w./-])`, 'g');
  const changes = [...text.slice(start, end).matchAll(spelling)].map(({ index, 0: found }) => ({
    start: start + index,
    end: start + index + found.length,
    text: path,
  }));
  return changes.length > 0 ? { title: `Change to ${path} instead`, changes } : undefined;
}

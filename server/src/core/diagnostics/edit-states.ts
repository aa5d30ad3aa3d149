import { explainMiss, type Miss } from '../edits/explain-miss';
import { MOST_PLACES, placesOf } from '../edits/locate';
import type { Pending } from '../edits/overlay';
import { presentLines, type PresentLine } from '../edits/present-lines';
import type { JudgedEdit } from '../edits/simulate';
import { REWRITTEN } from '../edits/simulate-file';
import { openingOf } from '../markdown/fence';
import { baseName } from '../text/paths';
import { listed } from '../text/words';
import type { CheckContext, Checker, Finding } from './finding';

// Each explanation scans the target, and a plan with hundreds of misses or repeats is stale as a whole.
const MOST_EXPLANATIONS = 100;

export const nameOf = ({ task, name }: Pending, from: string): string =>
  task === from || task === '' ? name : `${name} of ${baseName(task)}`;

/** Where a repeated block stands, by the file's present lines. A line hint puts the nearest first, and settles nothing. */
export function matchLines({
  edit,
  text = '',
  presentText,
  mention,
}: JudgedEdit): (PresentLine & { offset: number })[] {
  const lineAt = presentLines(text, presentText);
  const matches = placesOf(edit, text).map(({ start }) => ({ offset: start, ...lineAt(start) }));
  const hint = mention?.lineHint;
  return hint === undefined ? matches : matches.sort((a, b) => Math.abs(a.line - hint) - Math.abs(b.line - hint));
}

/**
 * What an edit's state means for a reader, or nothing for a state that is quiet. A miss or a repeat is explained only
 * with `isIgnored`, as the explanation quotes the file unless git ignores it.
 */
export function describeState(
  judged: JudgedEdit,
  planPath: string,
  isIgnored?: CheckContext['isIgnored'],
): Omit<Finding, 'span'> | undefined {
  const { edit, state, reason, cause, text = '' } = judged;
  const path = judged.path ?? judged.mention?.path ?? '';
  const block = edit.kind === 'insert' ? 'anchor' : 'before block';
  const after = cause ? ` after ${nameOf(cause, planPath)}` : '';
  switch (state) {
    case 'missing': {
      if (judged.block && reason && reason !== REWRITTEN)
        return {
          code: 'before-missing',
          severity: 'error',
          message: `${edit.id} has no place in ${path}${after}: ${reason}.`,
        };
      if (reason)
        return {
          code: 'before-missing',
          severity: 'error',
          message: `${edit.id} is not made again in ${path}: ${reason}.`,
        };
      const lines = isIgnored && presentLines(text, judged.presentText);
      const lineAt = (offset: number): number => lines!(offset).line;
      const miss: Miss = lines ? explainMiss(edit, text, lineAt) : { explanation: '' };
      const { near, withoutQuote } = miss;
      const explanation = withoutQuote && isIgnored?.(path) ? withoutQuote : miss.explanation;
      const related = near && [{ path, line: lineAt(near.start), message: 'The nearest text' }];
      return {
        code: 'before-missing',
        severity: 'error',
        message: `${edit.id}: the ${block} is not in ${path}${after}. ${explanation}`.trim(),
        related,
      };
    }
    case 'ambiguous': {
      const lines = isIgnored ? matchLines(judged).map(({ line }) => line) : [];
      const where = lines.length > 0 ? `, at lines ${listed(lines)}` : '';
      const message = `${edit.id}: the ${block} occurs ${lines.length > 0 && lines.length < MOST_PLACES ? lines.length : judged.occurrences} times in ${path}${after}${where}. Quote more lines, so that it occurs once.`;
      return {
        code: 'before-ambiguous',
        severity: 'error',
        message,
        related: lines.map((line) => ({ path, line, message: 'A match' })),
      };
    }
    case 'no-file':
      return { code: 'target-unusable', severity: 'error', message: `${edit.id}: ${path} ${reason}.` };
    case 'no-target':
      return {
        code: 'target-unnamed',
        severity: 'information',
        message: `${edit.id}: the plan names no one file for this edit, so it is not checked. Add path=FILE to its first fence.`,
      };
    case 'waiting':
      return {
        code: 'edit-waiting',
        severity: 'information',
        message: `${edit.id} waits for ${cause ? nameOf(cause, planPath) : 'an earlier edit'}.`,
      };
    case 'unchecked':
      return {
        code: 'edit-unchecked',
        severity: 'information',
        message: `${edit.id} is unchecked: ${path} is first changed by ${nameOf(cause!, planPath)}, which cannot be simulated.`,
      };
    case 'manual':
      return {
        code: 'edit-manual',
        severity: 'information',
        message: `${edit.id} is a manual edit${path && ` in ${path}`}: ${reason}.`,
      };
    case 'malformed':
      return edit.malformed === 'no-after'
        ? {
            code: 'after-missing',
            severity: 'error',
            message: `${edit.id} has a before block and no after block. Add one after "become", or say that the lines are deleted.`,
          }
        : undefined;
    default:
      return undefined;
  }
}

export const editStates: Checker = ({ task, edits }, { isIgnored }) => {
  const counts = { missing: 0, ambiguous: 0 };
  return edits
    .filter(({ state }) => state !== 'ready' && state !== 'applied')
    .flatMap((judged) => {
      const { state } = judged;
      const explain = (state === 'missing' || state === 'ambiguous') && ++counts[state] <= MOST_EXPLANATIONS;
      const finding = describeState(judged, task.path, explain ? isIgnored : undefined);
      return finding ? [{ ...finding, span: openingOf(judged.edit.first, task.plan.text) }] : [];
    });
};

import { explainMiss } from '../edits/explain-miss';
import { nameOf } from '../edits/overlay';
import { presentLines } from '../edits/present-lines';
import { REWRITTEN } from '../edits/simulate-file';
import { editDiagnostic } from './diagnostic';

export const beforeMissing = editDiagnostic({
  code: 'before-missing',
  cause: 'The before block is not in its target as whole words or lines, or the edit was applied and rewritten since.',
  fix: 'Use the quick fix or `planstep mend`. If only the indentation differs, `planstep apply --reindent`. `planstep apply --again` makes a rewritten edit once more.',
  state: 'missing',
  describe({ edit, reason, cause, text = '', presentText }, { planPath, path, isIgnored }) {
    const severity = 'error';
    const where = cause ? `${path} after ${nameOf(cause, planPath)}` : path;
    if (reason === REWRITTEN) return { severity, message: `${edit.id} is not made again in ${path}: ${reason}.` };
    if (reason) return { severity, message: `${edit.id} has no place in ${where}: ${reason}.` };
    const message = `${edit.id}: the ${edit.kind === 'insert' ? 'anchor' : 'before block'} is not in ${where}.`;
    if (!isIgnored) return { severity, message };

    const lines = presentLines(text, presentText);
    const { near, explanation, withoutQuote } = explainMiss(edit, text, (offset) => lines(offset).line);
    return {
      severity,
      message: `${message} ${withoutQuote && isIgnored(path) ? withoutQuote : explanation}`,
      related: near && [{ path, line: lines(near.start).line, message: 'The nearest text' }],
    };
  },
});

import { MOST_PLACES } from '../edits/locate';
import { nameOf } from '../edits/overlay';
import { matchLines } from '../edits/present-lines';
import { listed } from '../text/words';
import { editDiagnostic } from './diagnostic';

export const beforeAmbiguous = editDiagnostic({
  code: 'before-ambiguous',
  cause: 'The before block occurs more than once.',
  fix: 'Pick a match, by quick fix or `planstep mend --pick ID=LINE`, which widens the block.',
  state: 'ambiguous',
  describe(judged, { planPath, path, isIgnored }) {
    const { edit, cause, occurrences } = judged;
    const lines = isIgnored ? matchLines(judged).map(({ line }) => line) : [];
    const times = lines.length > 0 && lines.length < MOST_PLACES ? lines.length : occurrences;
    const after = cause ? ` after ${nameOf(cause, planPath)}` : '';
    const at = lines.length > 0 ? `, at lines ${listed(lines)}` : '';
    const block = edit.kind === 'insert' ? 'anchor' : 'before block';
    return {
      severity: 'error',
      message: `${edit.id}: the ${block} occurs ${times} times in ${path}${after}${at}. Quote more lines, so that it occurs once.`,
      related: lines.map((line) => ({ path, line, message: 'A match' })),
    };
  },
});

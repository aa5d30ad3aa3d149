import { wordsOf } from '../landed/code';
import { landedIn, match } from '../landed/landed';
import { pathsAround } from '../plan/facts';
import type { Plan } from '../plan/plan';
import { baseName, endsWithPath } from '../text/paths';
import { codeOf } from './blocks';
import type { Changes } from './changes';

const FEWEST_WORDS = 6;

/** Whether changes carry out some of a plan. That they touch its files is not enough: old plans name those too. */
export function isWorkedOn(plan: Plan, changes: Changes): boolean {
  const named = changes.paths.filter((path) => changes.exists(path) && plan.text.includes(baseName(path)));
  const isCreated = (path: string): boolean =>
    !changes.existed(path) &&
    plan.files.some((entry) => ['create', 'copy'].includes(entry.action) && endsWithPath(path, entry.path));
  const gainsBlock = (path: string): boolean =>
    plan.edits.some((edit) => {
      if (!pathsAround(edit).some((mention) => endsWithPath(path, mention.path))) return false;
      if (edit.before === '' && wordsOf(edit.after).length < FEWEST_WORDS) return false;
      const { landed, hasNames } = match(codeOf(edit), changes.now(path), changes.earlier(path));
      if (landed === 'altered') return hasNames === true;
      return landed === 'exact' && landedIn(codeOf(edit), changes.earlier(path)) === 'absent';
    });
  return named.some((path) => isCreated(path) || gainsBlock(path));
}

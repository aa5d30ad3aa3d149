import type { JudgedTask } from '../edits/chain';
import { afterMissing } from './after-missing';
import { anchorMissing } from './anchor-missing';
import { anchorUnchecked } from './anchor-unchecked';
import { beforeAmbiguous } from './before-ambiguous';
import { beforeMissing } from './before-missing';
import { breaksLaterTask } from './breaks-later-task';
import { countFollows } from './count-follows';
import { countSum } from './count-sum';
import { createExists } from './create-exists';
import { editManual } from './edit-manual';
import { editUnchecked } from './edit-unchecked';
import { editUnknown } from './edit-unknown';
import { editUnused } from './edit-unused';
import { editWaiting } from './edit-waiting';
import { fenceNested } from './fence-nested';
import { fenceUnclosed } from './fence-unclosed';
import { filesDisagree } from './files-disagree';
import { givenMissing } from './given-missing';
import { idRepeated } from './id-repeated';
import { leavesRoot } from './leaves-root';
import { lineLimit } from './line-limit';
import { modifyAbsent } from './modify-absent';
import { planLimit } from './plan-limit';
import { targetUnnamed } from './target-unnamed';
import { targetUnusable } from './target-unusable';
import { taskFinished } from './task-finished';
import { unreadWords } from './unread-words';
import type { CheckContext, Finding } from './finding';

/** In the order of the reference page. */
export const DIAGNOSTICS = [
  beforeMissing,
  beforeAmbiguous,
  targetUnusable,
  targetUnnamed,
  editWaiting,
  editUnchecked,
  editManual,
  afterMissing,
  fenceUnclosed,
  fenceNested,
  breaksLaterTask,
  filesDisagree,
  givenMissing,
  editUnused,
  editUnknown,
  idRepeated,
  countSum,
  countFollows,
  createExists,
  modifyAbsent,
  anchorMissing,
  anchorUnchecked,
  lineLimit,
  leavesRoot,
  unreadWords,
];

/** Each of these, where it holds, is all that there is to say about a task. */
export const OVERRIDING = [planLimit, taskFinished];

/** Everything that a task's text and files give to say about it. */
export function findingsOf(judged: JudgedTask, context: CheckContext): Finding[] {
  const findAll = (diagnostics: typeof DIAGNOSTICS | typeof OVERRIDING): Finding[] =>
    diagnostics.flatMap(({ code, find }) => find(judged, context).map((problem) => ({ code, ...problem })));
  const [overriding] = findAll(OVERRIDING);
  return overriding ? [overriding] : findAll(DIAGNOSTICS);
}

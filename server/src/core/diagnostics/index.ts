import type { JudgedTask } from '../edits/chain';
import { lineEnd } from '../text/lines';
import { anchors } from './anchors';
import { createOrModify } from './create-or-modify';
import { editIds } from './edit-ids';
import { editStates } from './edit-states';
import { fences } from './fences';
import { filesDisagree } from './files-disagree';
import type { CheckContext, Checker, Finding } from './finding';
import { givenMissing } from './given-missing';
import { lineLimit } from './line-limit';
import { spoilsLaterTask } from './spoils-later-task';
import { testCounts } from './test-counts';
import { unreadWords } from './unread-words';

const CHECKERS: Checker[] = [
  editStates,
  fences,
  spoilsLaterTask,
  filesDisagree,
  givenMissing,
  editIds,
  testCounts,
  createOrModify,
  anchors,
  lineLimit,
  unreadWords,
];

/** Everything there is to say about a task, in one pass. */
export function findingsOf(judged: JudgedTask, context: CheckContext): Finding[] {
  const { plan, finished } = judged.task;
  const top = { start: 0, end: lineEnd(plan.text, 0) };
  if (plan.refusal) return [{ code: 'plan-limit', severity: 'error', span: top, message: plan.refusal }];
  if (finished)
    return [
      { code: 'task-finished', severity: 'information', span: top, message: `This task is finished: ${finished}.` },
    ];
  return CHECKERS.flatMap((checker) => checker(judged, context));
}

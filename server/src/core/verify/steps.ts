import { Code } from '../landed/code';
import { isThere } from '../landed/landed';
import type { Step } from '../plan/plan';
import { shorten } from '../text/visible';
import { listed, unique } from '../text/words';
import { isLone } from './blocks';
import { titleOf, type GivenFile } from './given-files';
import { proseWork } from './prose-work';
import { claimsOf, type Subject } from './subject';
import { whyUnfinished } from './unfinished';
import type { Comparison, VerifiedEdit, VerifiedStep, VerifyFinding } from './verification';

export function verifySteps(subject: Subject, blocks: VerifiedEdit[], given: GivenFile[]): VerifiedStep[] {
  const { plan } = subject.judged.task;
  const isClaimed = claimsOf(plan);
  return plan.steps.map((step) => {
    const edits = blocks.filter((block) => block.step === step);
    const copies = given.filter((file) => file.step === step);
    const work = edits.length + copies.length > 0 ? codeWork(step, edits, copies, subject) : proseWork(step, subject);
    return { step, claimed: isClaimed(step), edits, ...work };
  });
}

function codeWork(
  step: Step,
  edits: VerifiedEdit[],
  copies: GivenFile[],
  subject: Subject,
): Pick<VerifiedStep, 'work' | 'reason'> {
  const absent = edits.filter(({ landed }) => landed === 'absent');
  const uncopied = copies.filter(({ path, mayChange }) => !mayChange && !subject.changesFor(step).exists(path));
  const copied = copies.filter(({ path }) => subject.changesFor(step).exists(path));
  const isBegun =
    copied.length > 0 || edits.some((block) => (isThere(block.landed) && !block.isOld) || block.isRewritten);
  if (absent.length + uncopied.length > 0) {
    const reasons = unique([...absent.map(whyAbsent), ...uncopied.map(({ path }) => `there is no ${path}`)]);
    return { work: isBegun ? 'partial' : 'absent', reason: listed(reasons, 3) };
  }
  const unfinished = edits.flatMap((block) => whyUnfinished(block, subject.changesFor(step), subject.syntax) ?? []);
  if (unfinished.length > 0) return { work: 'partial', reason: listed(unique(unfinished), 3) };
  if (isBegun) return { work: 'found' };
  // Its blocks only quote code, or are too small to look for, so its words are all there is to go by.
  const byWords = proseWork(step, subject);
  // A whole declaration that was there already may be the work, done before the base.
  const mayBeDone = edits.some(({ isOld, path, edit }) => isOld && new Code(path ?? '', edit.after).names.size > 0);
  return mayBeDone && byWords.work !== 'found' ? { work: 'unknown' } : byWords;
}

function whyAbsent({ edit, path, isRewritten, note }: VerifiedEdit): string {
  if (note) return note;
  if (path === null) return `no changed file has the code at line ${edit.line}`;
  if (isRewritten) return `${path} has names from the block at line ${edit.line}, in other code`;
  if (edit.idSpan) return `edit ${edit.id} was not made in ${path}`;
  return edit.after.trim() === ''
    ? `${path} still has the code at line ${edit.line}`
    : `${path} lacks the code at line ${edit.line}`;
}

const comparisonOf = ({ edit, path, actual }: VerifiedEdit): Comparison | undefined =>
  path === null ? undefined : { path, planned: edit.after, actual: actual?.text ?? '', line: actual?.line };

/** An edit that the plan spells out exactly has no honest reason to be missing from a step that is otherwise done. */
const isPlainlySkipped = ({ edit, landed, isRewritten }: VerifiedEdit): boolean =>
  landed === 'absent' && !isRewritten && !isLone(edit) && !edit.tentative;

/** Work that the plan says is done, and that is not there. */
export function absentWork(subject: Subject, steps: VerifiedStep[], blocks: VerifiedEdit[]): VerifyFinding[] {
  const { plan } = subject.judged.task;
  const ofSteps = steps.flatMap(({ step, claimed, work, reason, edits }): VerifyFinding[] => {
    if (!claimed || (work !== 'absent' && work !== 'partial')) return [];
    const absent = edits.find(isPlainlySkipped) ?? edits.find(({ landed }) => landed === 'absent');
    const claim = step.box?.ticked ? 'is ticked' : 'counts as claimed';
    const finding = { span: titleOf(step, plan.text), comparison: absent && comparisonOf(absent) };
    const named = `Step ${step.number}, “${shorten(step.title, 80)}”, ${claim}`;
    return work === 'absent' || edits.some(isPlainlySkipped)
      ? [{ ...finding, code: 'ticked-but-absent', severity: 'error', message: `${named}, but ${reason}.` }]
      : [
          {
            ...finding,
            code: 'work-partial',
            severity: 'warning',
            message: `${named}, but its work is not all as planned: ${reason}.`,
          },
        ];
  });

  // Beside steps that hold code, a block outside them is more often a sketch than an order.
  const isSketch = (block: VerifiedEdit): boolean =>
    block.isRewritten === true || (isLone(block.edit) && steps.some(({ edits }) => edits.length > 0));
  const loose = claimsOf(plan)() ? blocks.filter(({ step, landed }) => !step && landed === 'absent') : [];
  const ofBlocks = loose.map((block): VerifyFinding => ({
    code: isSketch(block) ? 'work-partial' : 'ticked-but-absent',
    severity: isSketch(block) ? 'warning' : 'error',
    span: block.edit.first,
    message: `The plan counts as carried out, but ${whyAbsent(block)}.`,
    comparison: comparisonOf(block),
  }));
  return [...ofSteps, ...ofBlocks];
}

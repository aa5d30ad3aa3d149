import type { Finding } from '../../core/diagnostics/finding';
import { parsePlan } from '../../core/plan/parse';
import type { Plan, Step } from '../../core/plan/plan';
import { commandsIn, distinctUnread, type Unread } from '../../core/steps/reading';
import { asNote, asSeen, plainestSentence, type Seen } from '../../core/diagnostics/reword';
import { countLineEnds } from '../../core/text/lines';
import { shift, splice, type Splice } from '../../core/text/span';
import { shorten } from '../../core/text/visible';
import type { Judged } from '../project/judge';
import { statusesOf } from '../../core/proof/step-status';

type Fix = NonNullable<Finding['fix']>;

const allSteps = (plan: Plan): Step[] => [...plan.steps, ...plan.doneWhen];

/** What the last run showed of the command that the words follow. */
function seenBefore(judged: Judged, step: Step, unread: Unread): Seen | undefined {
  const record = statusesOf(judged).find((status) => status.step === step)?.record;
  const command = commandsIn(step).findLast(({ start }) => start < unread.start)?.text;
  const at = record?.commands.findLastIndex(({ text }) => text === command) ?? -1;
  if (!record || command === undefined || at < 0) return undefined;
  const [opening, next] = [`$ ${command}\n`, record.commands[at + 1]];
  const end = next ? record.output.lastIndexOf(`$ ${next.text}\n`) : record.output.length;
  if (end <= 0) return undefined;
  const start = record.output.lastIndexOf(opening, end - 1);
  const output = record.output.slice(start < 0 ? 0 : start + opening.length, end);
  return { command, exit: record.commands[at]!.exit, output, isWhole: start >= 0 };
}

/** A rewording must leave less unread, and run and apply just what the step did before. */
function isSound(plan: Plan, step: Step, change: Splice): boolean {
  const reworded = allSteps(parsePlan(splice(plan.text, change)))[allSteps(plan).indexOf(step)];
  const deeds = ({ actions }: Step): string =>
    JSON.stringify(
      actions.map((action) => (action.kind === 'run' ? action.commands.map(({ text }) => text) : action.kind)),
    );
  if (!reworded || deeds(reworded) !== deeds(step)) return false;
  return distinctUnread(reworded.reading).length < distinctUnread(step.reading).length;
}

/** Ways to reword the unread words on a line of the plan, so that a run no longer pauses for them. */
export function rewordings(judged: Judged, line: number): Fix[] {
  const { plan } = judged.task;
  const step = allSteps(plan).findLast(
    (one) => one.line <= line && line <= one.line + countLineEnds(plan.text.slice(one.start, one.end)),
  );
  if (!step) return [];
  const lineAt = (offset: number): number => step.line + countLineEnds(plan.text.slice(step.start, offset));
  return distinctUnread(step.reading).flatMap((unread) => {
    const span = shift(unread, step.start);
    if (!unread.part || unread.kind === 'work' || line < lineAt(span.start) || line > lineAt(span.end)) return [];
    const words = `“${shorten(unread.words, 40)}”`;
    const fixes = [{ title: `Make ${words} a note`, changes: [asNote(plan.text, span, unread.part)] }];
    const seen = unread.kind === 'before' ? undefined : seenBefore(judged, step, unread);
    if (seen) {
      const title = `Replace ${words} with what was seen: “${plainestSentence(seen)}”`;
      fixes.unshift({ title, changes: [asSeen(plan.text, span, unread.part, seen)] });
    }
    return fixes.filter(({ changes }) => isSound(plan, step, changes[0]!));
  });
}

import { describe } from '../../core/expect/describe';
import { withStopRules } from '../../core/plan/stop-rules';
import type { Verdict } from '../../core/expect/verdict';
import { hasProse, type ProseBlock } from '../../core/markdown/block';
import { CODE } from '../../core/markdown/prose';
import { blocksOf } from '../../core/plan/facts';
import type { Plan, Step } from '../../core/plan/plan';
import type { Command, Run } from '../../core/expect/run';
import { commandsIn } from '../../core/steps/reading';
import { titleOf } from '../../core/steps/title';
import { contains, shift } from '../../core/text/span';
import type { CheckView, CommandView, StepPart } from '../../protocol';
import type { Judged } from '../../app/project/judge';
import { judgedEdit } from '../../core/proof/step-edits';
import { actionsFor } from './actions';
import { editView } from './edit-view';
import { phrasesOf } from './words';

/** A part, and the place in the plan that it follows. */
type Placed = { at: number; part: StepPart };

/** `Run: command` says no more than the command's own box. */
const RUN_LINE = new RegExp(`^ ?Run:? ${CODE}(?:\\.?(?:\\n|$)|\\. )`);

export const checkOf = ({ expected, actual, result }: Verdict): CheckView => ({ expected, actual, result });

/** What the plan expects of some commands, with what happened beside each once they have run. */
function checksOf({ commands, expectations }: Run, verdicts: Verdict[]): CheckView[] {
  const own = verdicts.filter(({ command }) => commands.some(({ text }) => command.includes(text)));
  const stated = expectations.map(describe);
  const unstated = own.filter(({ result, expected }) => result !== 'held' && !stated.includes(expected));
  return [
    ...unstated.map(checkOf),
    ...stated.map((expected) => {
      const matching = own.filter((verdict) => verdict.expected === expected);
      const verdict = matching.find(({ result }) => result !== 'held') ?? matching[0];
      return verdict ? checkOf(verdict) : { expected };
    }),
  ];
}

const isOnlyTitle = ({ prose }: ProseBlock, { title }: Step): boolean =>
  prose.quote().replace(/`|^\d+[.)] |[.:]$/g, '') === title;

/** Its words less its title, and each fence that is shown neither as an edit nor as commands. */
function wordsOf(plan: Plan, step: Step): Placed[] {
  // Where nothing is checked at all, marking every word would say nothing.
  const unread = (step.actions.length > 0 ? step.reading.unread : []).map((span) => shift(span, step.start));
  const commands = [...commandsIn(step), ...step.reading.onRequest].map((span) => shift(span, step.start));
  const edits = step.actions.flatMap((action) => (action.kind === 'edit' ? action.edit : []));
  const blocks = blocksOf(plan, step);
  const isStep = plan.steps.includes(step);
  return blocks.flatMap((block, index): Placed[] => {
    const at = block.start;
    if (block.kind === 'fence') {
      const isShown =
        commands.some((span) => contains(block, span)) ||
        edits.some(({ first, second }) => first.start === at || second.start === at);
      return isShown ? [] : [{ at, part: { kind: 'code', text: block.listing.text } }];
    }
    if (!hasProse(block)) return [];
    const isHead = index === 0 && isStep;
    if (isHead && isOnlyTitle(block, step)) return [];
    const from = isHead ? titleOf(block).end : 0;
    const label = commands.some((span) => contains(block, span)) ? RUN_LINE.exec(block.prose.text.slice(from)) : null;
    const phrases = phrasesOf(block, from + (label?.[0].length ?? 0), unread);
    const isListItem = !isHead && block.kind === 'paragraph' && block.opensItem;
    if (phrases.every(({ text }) => text.trim() === '')) return [];
    // What is left of `Run: command` goes after that command's box.
    return [{ at: label ? block.end : at, part: { kind: 'words', phrases, isListItem } }];
  });
}

/** A step as it was read, in the plan's order: its words, its edits, and its commands with what they should do. */
export function partsOf(judged: Judged, step: Step, verdicts: Verdict[], uri: string): StepPart[] {
  const { plan } = judged.task;
  const commandView = ({ text, start }: Command, onRequest = false): CommandView => ({
    text,
    actions: plan.steps.includes(step)
      ? actionsFor({ uri, step: step.number, offset: start }, [
          onRequest && ['runCommand', 'Run This Command'],
          ['sendToTerminal', 'Send to Terminal'],
        ])
      : [],
  });
  // An edit that the step only names stands elsewhere, so each action at least follows the one before it.
  let at = blocksOf(plan, step)[0]?.start ?? step.start;
  const actions = step.actions.flatMap((action): Placed[] => {
    if (action.kind === 'commit') return [];
    if (action.kind === 'edit') {
      if (contains(step, action.edit.second)) at = Math.max(at, action.edit.second.start);
      return [{ at, part: editView(judged, judgedEdit(judged, action.edit), uri) }];
    }
    at = Math.max(at, ...[...action.commands, ...action.expectations].map(({ start }) => step.start + start));
    const checks = checksOf(withStopRules(plan, step, action), verdicts);
    return [{ at, part: { kind: 'run', commands: action.commands.map((one) => commandView(one)), checks } }];
  });
  const onRequest = step.reading.onRequest.map((command): Placed => ({
    at: step.start + command.start,
    part: { kind: 'run', commands: [commandView(command, true)], checks: [], onRequest: true },
  }));
  return [...wordsOf(plan, step), ...actions, ...onRequest].sort((a, b) => a.at - b.at).map(({ part }) => part);
}

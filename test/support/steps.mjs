import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { describe } from '../../server/src/core/expect/describe.ts';
import { judgeExit, judgeRun, observerFor } from '../../server/src/core/expect/judge.ts';
import { withStopRules } from '../../server/src/core/plan/stop-rules.ts';

const EDITS = ['L1', 'L2', 'L3'].map(
  (id) => `**${id}.** In \`a.txt\`, the line\n\n\`\`\`\n${id}\n\`\`\`\n\nbecomes\n\n\`\`\`\nx\n\`\`\`\n`,
);

/** A task with the edits L1 to L3 and one step. A step with no bold title gets a neutral one. */
export function taskWith(step, closing = '') {
  const titled = step.startsWith('**') ? step : `**1. Go.** ${step}`;
  return parsePlan(
    `# Task\n\n${EDITS.join('\n')}\n## Steps\n\n- [ ] ${titled.replaceAll(/\n(?=.)/g, '\n  ')}\n\n${closing}`,
  );
}

/**
 * How a step was read, on one line: `command => expectation; expectation` (`?>` where what differs would pause), an
 * edit's id, and then the kind of each stretch of unread words in capitals.
 */
export function summary(step) {
  const actions = step.actions.map((action) => {
    if (action.kind !== 'run') return action.edit?.id ?? action.kind;
    const commands = action.commands
      .map(({ text, timeoutMs }) => text + (timeoutMs ? ` @${timeoutMs}` : ''))
      .join(' + ');
    const expected = action.expectations.map(describe).join('; ');
    return expected || action.inDoubt ? `${commands} ${action.inDoubt ? '?>' : '=>'} ${expected}`.trim() : commands;
  });
  return [...actions, ...step.reading.unread.map(({ kind }) => kind.toUpperCase())].join(' | ');
}

export const read = (step) => summary(taskWith(step).steps[0]);

/** What becomes of a one-command step that prints `output` and exits so: `held`, `differs` or `unknown`. */
export function judge(text, output, exit = 0, closing = '') {
  const plan = taskWith(text, closing);
  const [step] = plan.steps;
  const isUnread = step.reading.unread.length > 0;
  if (step.actions.length === 0 && isUnread) return 'unknown';
  const run = withStopRules(plan, step, step.actions[0]);
  const observer = observerFor(run, run.commands[0]);
  observer.write(output);
  const seen = observer.finish(exit);
  const verdicts = [
    judgeExit(run, run.commands[0], seen),
    ...judgeRun(run, [seen], { mentions: (name) => plan.text.includes(name) }),
  ];
  if (verdicts.some(({ result }) => result === 'differs')) return 'differs';
  return isUnread || verdicts.some(({ result }) => result === 'unknown') ? 'unknown' : 'held';
}

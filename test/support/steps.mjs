import { parsePlan } from '../../server/src/core/plan/parse.ts';
import { describe } from '../../server/src/core/expect/describe.ts';
import { judgeExit, judgeExpectations } from '../../server/src/core/expect/judge-run.ts';
import { Observer } from '../../server/src/core/expect/observer.ts';
import { withStopRules } from '../../server/src/core/expect/stop-rules.ts';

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

/** How a step was read, on one line: `command => expectation; expectation`, an edit's id, or `REVIEW`. */
export function summary(step) {
  const actions = step.actions.map((action) => {
    if (action.kind !== 'run') return action.edit?.id ?? action.kind;
    const commands = action.commands
      .map(({ text, timeoutMs }) => text + (timeoutMs ? ` @${timeoutMs}` : ''))
      .join(' + ');
    return action.expectations.length > 0 ? `${commands} => ${action.expectations.map(describe).join('; ')}` : commands;
  });
  return [...actions, ...(step.reading.claims.length > 0 ? ['REVIEW'] : [])].join(' | ');
}

export const read = (step) => summary(taskWith(step).steps[0]);

/** What becomes of a one-command step that prints `output` and exits so: `held`, `differs` or `unknown`. */
export function judge(text, output, exit = 0, closing = '') {
  const plan = taskWith(text, closing);
  const [step] = plan.steps;
  const run = withStopRules(plan, step, step.actions[0]);
  const observer = new Observer(run.commands[0].text, run.expectations);
  observer.write(output);
  const seen = observer.finish(exit);
  const results = [judgeExit(run, run.commands[0], seen), ...judgeExpectations(run, [seen])].map(
    ({ result }) => result,
  );
  if (results.includes('differs')) return 'differs';
  return results.includes('unknown') || step.reading.claims.length > 0 ? 'unknown' : 'held';
}

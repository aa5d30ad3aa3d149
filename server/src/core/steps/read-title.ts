import { expectsFailure, type Quote, type Run } from '../expect/run';
import { opensWithCondition } from '../plan/what-is-live';
import { effectsOf } from '../shell/effects';
import { commandsOf } from '../shell/parse';
import { roleOf, rolesIn } from '../shell/role';
import { ordersWork, setsCondition } from './cues';
import { commandsIn } from './reading';
import { isSuccess, type StepBuilder } from './step-builder';
import { mayHoldClaim, outcomeIn, qualifiesOutcome } from './title';

const changesFiles = (script: string): boolean =>
  effectsOf(script).length > 0 ||
  commandsOf(script).some(
    ({ words }) => roleOf(words) === 'set-up' && !/^(?:cd|export|source|set|true|)$/.test(words[0] ?? ''),
  );

function expectOutcome(outcome: 'fails' | 'passes' | 'succeeds', run: Run, title: Quote, step: StepBuilder): void {
  const span = { start: title.start, end: title.end };
  // A step may see a test fail and then mend it, and the body knows best which run is which.
  if (outcome === 'fails' ? step.runs.some(expectsFailure) : run.expectations.some(isSuccess)) return;
  if (outcome === 'fails' ? run.expectations.some(isSuccess) : expectsFailure(run)) {
    run.inDoubt = true;
    return step.addUnread({ ...title, kind: 'after' });
  }
  const isTool = run.commands.some(({ text }) => rolesIn(text).some((role) => /test|build/.test(role)));
  // The body says how a search or a script shows the outcome, which need not be by its exit status.
  if (!isTool && run.expectations.length > 0 && outcome !== 'fails') return;
  if (!isTool && run.expectations.length > 0) run.inDoubt = true;
  if (outcome === 'fails') run.expectations.unshift({ kind: 'fails', ...span });
  else run.expectations.push(outcome === 'passes' ? { kind: 'passes', ...span } : { kind: 'exit', code: 0, ...span });
}

/** A title is a label, unless it holds a condition, gives the outcome, orders work, or makes the step's only claim. */
export function readTitle(title: Quote, step: StepBuilder): void {
  const { actions } = step.reading;
  const { words } = title;
  const isWork =
    ordersWork(words) &&
    actions.every(({ kind }) => kind === 'run') &&
    !commandsIn(step.reading).some(({ text }) => changesFiles(text));
  if (actions.length === 0) {
    const isSaidInBody = step.met.length > 0 && !isWork;
    if (!isSaidInBody) step.addUnread({ ...title, kind: isWork ? 'work' : 'after' });
    return;
  }
  const required = words.replace(/\boptional(?:ly)?\b/i, '');
  if (setsCondition(required) || opensWithCondition(`${required}:`)) step.addUnread({ ...title, kind: 'before' });
  else if (isWork) step.addUnread({ ...title, kind: 'work' });

  if (step.runs.length === 0) return;
  const run = step.runs.findLast(({ commands }) => commands.some(({ text }) => rolesIn(text).length > 0));
  const outcome = outcomeIn(words.replaceAll('`', ''));
  const statesResult = step.runs.some(({ expectations }) => expectations.length > 0);
  if (run && outcome) expectOutcome(outcome, run, title, step);
  if (run && qualifiesOutcome(words, statesResult)) return step.addUnread({ ...title, kind: 'after' });
  if (run && outcome) return;
  // What an order to make a change says is for that change to meet.
  const isOrder = ordersWork(words) || step.reading.commits;
  if (statesResult || !mayHoldClaim(words) || (isOrder && !(run && /\b(?:fail\w*|red|verify|confirm)\b/i.test(words))))
    return;
  if (run) run.inDoubt = true;
  if (!isWork || outcome) step.addUnread({ ...title, kind: 'after' });
}

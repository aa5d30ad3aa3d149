import { commandsIn } from '../../core/steps/reading';
import { isSettled, type StepState } from '../../core/proof/step-state';
import { shorten } from '../../core/text/visible';
import { describe } from '../../core/expect/describe';
import { describeTally, findingsFor } from '../../app/project/check';
import { judgePlan, judgePlans, type Judged } from '../../app/project/judge';
import { currentPlan, nextCommand, type NextCommand } from '../../app/project/status';
import { summariseAll, summarised, type SummarisedPlan } from '../../app/project/summaries';
import { stateOf } from '../../core/proof/plan-state';
import { editsOf } from '../../core/proof/step-edits';
import { statusesOf } from '../../core/proof/step-status';
import type { StepStatus } from '../../core/proof/state';
import { PATHS, type Command } from '../command';
import type { Colour, Paint } from '../../app/run/paint';
import { diagnosticsOf, planJson } from '../plan-json';
import { turnJson, turnLines } from '../turn-json';

const MOST_IN_OVERVIEW = 8;

const COLOURS: Record<StepState, Colour> = {
  todo: 'dim',
  passed: 'green',
  failed: 'red',
  review: 'yellow',
  ticked: 'blue',
};

function stepLines(judged: Judged, { step, state, reason }: StepStatus, paint: Paint): string[] {
  const head = `  ${String(step.number).padStart(2)} ${paint(COLOURS[state], state.padEnd(6))} ${paint('plain', step.title)}${step.mark === 'optional' ? paint('dim', ' (optional)') : ''}`;
  if (isSettled(state) || judged.task.finished) return [head];
  const expectations = step.actions.flatMap((action) =>
    action.kind === 'run' ? action.expectations.map(describe) : [],
  );
  const details = [
    ...editsOf(judged, step).map(
      ({ edit, path, state: editState }) => `${edit.id} in ${path ?? 'no file'}: ${editState}`,
    ),
    ...commandsIn(step.reading).flatMap(({ text }) => `$ ${text}`.split('\n')),
    ...(expectations.length > 0 ? [`expects: ${expectations.join('; ')}`] : []),
    ...step.reading.onRequest.map(
      ({ text }, at) => `on request (--step ${step.number} --on-request ${at + 1}): ${shorten(text)}`,
    ),
    ...step.reading.unread.map(({ words }) => `for a person: ${shorten(words)}`),
    ...(reason ? [reason] : []),
  ];
  return [head, ...details.map((detail) => `            ${paint('dim', detail)}`)];
}

const brief = ({ path, state, finishedAs, done, total }: SummarisedPlan): object => ({
  path,
  // `finished_as` tells the two apart, which `state` never did.
  state: state === 'carried-out' ? 'done' : state,
  finished_as: finishedAs,
  steps_done: done,
  steps_total: total,
});

export const status: Command = {
  name: 'status',
  summary: 'Show progress, and the one command to run next.',
  arguments: [PATHS],
  flags: [{ name: 'full', description: 'give every plan in full, with how each step was read' }],
  effect: 'reads',
  async execute(input, { plans }) {
    const paths = input.list('paths');
    const full = input.has('full');
    const isOverview = !full && paths.length === 0;
    const all = isOverview
      ? await summariseAll(plans.projectFor())
      : (await judgePlans(plans.many(paths))).map(summarised);
    const chosen = (await currentPlan(all)) ?? (all.length === 1 ? all[0] : undefined);
    const current = chosen && (chosen.judged ??= await judgePlan(chosen));
    const turn = current && stateOf(current).turn;
    const next: NextCommand = current
      ? await nextCommand(current)
      : {
          why: all.length === 0 ? 'No plan was found. Name a markdown file to read it as one.' : 'Every plan is done.',
        };
    const command = next.command && plans.fromHere(next.command, current?.task.project);
    const firstOpen = all
      .filter(({ isClosed }) => !isClosed)
      .filter((plan, at) => at < MOST_IN_OVERVIEW || plan === chosen);
    const shown = isOverview && all.length > MOST_IN_OVERVIEW ? firstOpen : all;
    const omitted = all.length - shown.length;
    const inFull = (judged: Judged): object => planJson(judged, diagnosticsOf(judged, findingsFor(judged)), full);
    return {
      // With no path an agent only wants to know what is next, so the other plans get one line each.
      data: () => ({
        next: { plan: current?.task.path ?? null, ...next, command: command ?? null },
        turn: turn && turnJson(turn),
        ...(omitted > 0 && { omitted }),
        plans: shown.map((plan) => ({
          ...brief(plan),
          ...((!isOverview || plan === chosen) && inFull(plan.judged!)),
        })),
      }),
      text: (paint) => {
        const lines = shown.flatMap(({ path, state, finished, done, total, edits, judged }) => {
          const counts = finished ?? `${done} of ${total} steps; ${describeTally(edits)}`;
          const steps =
            judged && (full || judged === current)
              ? statusesOf(judged).flatMap((one) => stepLines(judged, one, paint))
              : [];
          return [
            `${paint('bold', path)} ${paint(state === 'stale' ? 'red' : 'blue', state.replace('-', ' '))} ${paint('dim', `(${counts})`)}`,
            ...steps,
          ];
        });
        return [
          ...lines,
          ...(omitted > 0 ? [paint('dim', `${omitted} more, done or later; --full lists them.`)] : []),
          '',
          paint('plain', next.why),
          ...(turn ? turnLines(turn, paint) : []),
          ...(command ? [paint('green', `Next: ${command}`)] : []),
        ]
          .join('\n')
          .trimStart();
      },
    };
  },
};

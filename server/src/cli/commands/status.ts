import { describeTally } from '../../app/project/check';
import { judgePlans, type Judged } from '../../app/project/judge';
import { Overview } from '../../app/project/overview';
import { currentPlan, type NextCommand } from '../../app/project/status';
import { summarised, type SummarisedPlan } from '../../app/project/summaries';
import { PATHS, type Command } from '../command';
import { detailOf, statusJson, stepLines, stepRows, type PlanDetail } from '../plan-detail';
import { turnJson, turnLines } from '../turn-json';

const MOST_IN_OVERVIEW = 8;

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
    const overview = full || paths.length > 0 ? undefined : new Overview<PlanDetail>(plans.projectFor());
    const all = overview ? await overview.plans() : (await judgePlans(plans.many(paths))).map(summarised);
    const current = (await currentPlan(all)) ?? (all.length === 1 ? all[0] : undefined);
    const describe = (judged: Judged): Promise<PlanDetail> => detailOf(judged, full);
    const detail = current && (await (overview?.detailOf(current, describe) ?? describe(current.judged!)));
    overview?.save();

    const turn = detail?.turn;
    const next: NextCommand = detail?.next ?? {
      why: all.length === 0 ? 'No plan was found. Name a markdown file to read it as one.' : 'Every plan is done.',
    };
    const command = next.command && plans.fromHere(next.command, current?.project);
    const firstOpen = all
      .filter(({ isClosed }) => !isClosed)
      .filter((plan, at) => at < MOST_IN_OVERVIEW || plan === current);
    const shown = overview && all.length > MOST_IN_OVERVIEW ? firstOpen : all;
    const omitted = all.length - shown.length;
    return {
      // With no path an agent only wants to know what is next, so the other plans get one line each.
      data: () => ({
        next: { plan: current?.path ?? null, ...next, command: command ?? null },
        turn: turn && turnJson(turn),
        ...(omitted > 0 && { omitted }),
        plans: shown.map((plan) => ({
          ...brief(plan),
          ...(plan === current ? detail!.json : !overview && statusJson(plan.judged!, full)),
        })),
      }),
      text: (paint) => {
        const lines = shown.flatMap((plan) => {
          const { path, state, finished, done, total, edits } = plan;
          const counts = finished ?? `${done} of ${total} steps; ${describeTally(edits)}`;
          const steps = plan === current ? detail!.steps : full ? stepRows(plan.judged!) : [];
          return [
            `${paint('bold', path)} ${paint(state === 'stale' ? 'red' : 'blue', state.replace('-', ' '))} ${paint('dim', `(${counts})`)}`,
            ...steps.flatMap((step) => stepLines(step, paint)),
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

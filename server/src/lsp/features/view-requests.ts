import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { reviewCommit } from '../../app/commit/preview';
import { gateChoices } from '../../app/gate/gate-choices';
import { projectGateStatus } from '../../app/gate/last-run';
import type { Judged } from '../../app/project/judge';
import { reviewTask } from '../../app/project/review';
import { byPlanOrder } from '../../app/project/select-plans';
import { stepAt } from '../../app/run/run';
import { labelOf } from '../../app/run/run-step';
import { stopReport } from '../../app/run/stop-report';
import { Failure } from '../../core/failure';
import { gateOf } from '../../core/plan/facts';
import { stateOf } from '../../core/proof/plan-state';
import { statusesOf } from '../../core/proof/step-status';
import { commandsIn } from '../../core/steps/reading';
import { visible } from '../../core/text/visible';
import type { PlanSummary } from '../../protocol';
import type { Context } from '../context';
import type { Handlers } from '../handler';
import { shown } from '../views/shown';
import { gateView, summaryOf, taskView } from '../views/task-view';
import { gateRef } from './run-requests';

type Name =
  `planstep/${'findPlans' | 'plans' | 'plan' | 'review' | 'gateStatus' | 'gateChoices' | 'script' | 'output'}`;

export const viewRequests = (context: Context): Handlers<Name> => ({
  async 'planstep/findPlans'({ files }) {
    const plans: string[] = [];
    for (const uri of files) {
      await yieldToEvents();
      if (context.planRef(uri)) plans.push(uri);
    }
    return plans;
  },

  async 'planstep/plans'({ candidates }) {
    const summaries: PlanSummary[] = [];
    const judgedWithChain = new Map<string, Judged>();
    // Typing is answered between any two plans. All are parsed first, or a chain would be parsed in one go.
    for (const uri of candidates) {
      await yieldToEvents();
      context.planRef(uri);
    }
    for (const uri of candidates) {
      await yieldToEvents();
      const ref = context.refOf(uri);
      const judged = (ref && judgedWithChain.get(ref.project.absolute(ref.path))) ?? (await context.judged(uri));
      if (!judged) continue;
      for (const one of judged.chain) judgedWithChain.set(one.task.project.absolute(one.task.path), one);
      summaries.push(shown(summaryOf(judged, uri)));
    }
    return summaries.sort((a, b) => Number(a.root > b.root) - Number(a.root < b.root) || byPlanOrder(a.path, b.path));
  },

  async 'planstep/plan'({ uri }) {
    const judged = await context.judged(uri);
    return judged ? shown(await taskView(judged, uri, (path) => context.uriIn(judged.task.project, path))) : null;
  },

  async 'planstep/gateStatus'({ uri }) {
    const { project, path } = gateRef(context.requireRef(uri));
    const judged = path === '' ? undefined : await context.judgements.of({ project, path });
    const hasOwn = judged && (stateOf(judged).gate ?? gateOf(judged.task.plan));
    const gate = hasOwn ? stateOf(judged).gate : await projectGateStatus(project);
    return gate ? shown(gateView(gate)) : null;
  },

  'planstep/gateChoices'({ uri, candidates }) {
    const { project } = context.requireRef(uri);
    const plans = candidates.flatMap((one) => context.planRef(one) ?? []).filter((ref) => ref.project === project);
    return Promise.resolve(gateChoices(project, plans).filter(({ command }) => visible(command) === command));
  },

  async 'planstep/review'({ uri, step }) {
    const judged = await context.judgements.of(context.requireRef(uri));
    return step === undefined ? reviewTask(judged) : (await reviewCommit(judged, stepAt(judged, step))).previews;
  },

  async 'planstep/script'({ uri, step: number = 0, offset }) {
    const judged = await context.judgements.of(context.requireRef(uri));
    const step = stepAt(judged, number);
    const commands =
      offset === undefined
        ? commandsIn(step)
        : [...commandsIn(step), ...step.reading.onRequest].filter(({ start }) => start === offset);
    const script = commands.map(({ text }) => text).join('\n');
    if (script === '') throw new Failure('not_found', `Step ${number} has no command.`);
    if (visible(script) !== script)
      throw new Failure(
        'invalid',
        'This command holds hidden characters, which a terminal would act on. It was not sent.',
      );
    return { script, folder: judged.task.project.absolute(judged.base.commandsFolder) };
  },

  async 'planstep/output'({ uri, step: number }) {
    const judged = await context.judgements.of(context.requireRef(uri));
    const stopped = statusesOf(judged).find(({ record }) => record?.state === 'failed' || record?.state === 'review');
    const { step, record } =
      (number === undefined ? stopped : statusesOf(judged)[stepAt(judged, number).number - 1]) ?? {};
    if (!step || !record)
      throw new Failure(
        'not_found',
        number === undefined ? 'No step of this task has stopped.' : `Step ${number} has not run.`,
      );
    const failure = { type: record.state === 'review' ? 'paused' : 'differs', message: record.message ?? '' } as const;
    return {
      output: record.output,
      report: record.state === 'passed' ? undefined : stopReport(judged.task.path, labelOf(step), failure, record),
    };
  },
});

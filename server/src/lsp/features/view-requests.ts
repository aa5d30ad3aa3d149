import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Failure } from '../../core/failure';
import { isSettled } from '../../core/proof/step-state';
import type { PlanSummary } from '../../protocol';
import { changedSinceGate, gateRecord, gateSummary } from '../../app/run/gate-record';
import type { Judged } from '../../app/project/judge';
import { stepAt } from '../../app/run/run';
import { labelOf } from '../../app/run/run-step';
import { byPlanOrder } from '../../app/project/select-plans';
import { statusesOf } from '../../app/project/step-states';
import { stopReport } from '../../app/run/stop-report';
import type { Context } from '../context';
import type { Handlers } from '../handler';
import { gateRef } from './run-requests';
import { summaryOf, viewOf } from './views';

type Name = `planstep/${'plans' | 'plan' | 'gateStatus' | 'output'}`;

export const viewRequests = (context: Context): Handlers<Name> => ({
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
      summaries.push(summaryOf(judged, uri));
    }
    return summaries.sort((a, b) => Number(a.root > b.root) - Number(a.root < b.root) || byPlanOrder(a.path, b.path));
  },

  async 'planstep/plan'({ uri }) {
    const judged = await context.judged(uri);
    return judged ? viewOf(judged, uri) : null;
  },

  async 'planstep/gateStatus'({ uri }) {
    const { project, path } = gateRef(context.requireRef(uri));
    const task = { project, path, plan: path === '' ? undefined : project.plan(path) };
    const gate = gateRecord(task);
    if (!gate) return null;
    const changed = context.trusted ? await changedSinceGate(task) : [];
    return { summary: gateSummary(gate), passed: isSettled(gate.state), changed: changed ?? [] };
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

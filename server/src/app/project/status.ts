import { suggest } from '../../core/command-line';
import { Failure } from '../../core/failure';
import { dateInName } from '../../core/plan/markdown-file';
import { stateOf } from '../../core/proof/plan-state';
import type { NextAction } from '../../core/proof/state';
import { guardBranch, guardCleanTree } from '../run/guards';
import { writtenAt } from './commits';
import type { Judged } from './judge';
import type { SummarisedPlan } from './summaries';

/** The next action as a command line. */
export interface NextCommand {
  why: string;
  /** Absent when nothing is left to do. */
  command?: string;
  step?: number;
}

function commandFor(judged: Judged, { kind, step, path: other }: NextAction): string | undefined {
  const { path, plan } = judged.task;
  const commits = step !== undefined && plan.steps[step - 1]!.reading.commits ? ['--commit'] : [];
  const awaitsCode = stateOf(judged).turn?.needsNote;
  return {
    run: suggest('run', path),
    commit: suggest('run', path, '--commit'),
    confirm: suggest('run', path, ...commits, '--confirm'),
    work: suggest(
      'run',
      path,
      ...commits,
      ...(awaitsCode || judged.task.records[step! - 1]?.turn?.checkFailed ? [] : ['--confirm']),
    ),
    gate: suggest('gate', path),
    'tick-gate': suggest('tick', path, 'gate'),
    mend: suggest('mend', path),
    apply: suggest('apply', path),
    check: suggest('check', path),
    earlier: suggest('status', other ?? path),
    none: undefined,
  }[kind];
}

/** The next action, unless a guard would refuse that run. It asks git, so it is not for every keystroke. */
export async function nextCommand(judged: Judged): Promise<NextCommand> {
  const { next } = stateOf(judged);
  const why = next.kind === 'mend' ? `${next.why} \`check\` says why, and \`mend\` repairs what is certain.` : next.why;
  const answer = { ...(next.step && { step: next.step }), why, command: commandFor(judged, next) };
  if (!['run', 'commit', 'confirm'].includes(next.kind) || next.step === undefined) return answer;
  try {
    await guardBranch(judged);
    await guardCleanTree(judged);
    return answer;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...answer, why: error.message, command: error.suggestions[0] ?? answer.command };
  }
}

/** The plan in progress, else the newest open one. Of a folder of tasks, that is its first open task. */
export async function currentPlan(all: SummarisedPlan[]): Promise<SummarisedPlan | undefined> {
  const open = all.filter(({ isClosed }) => !isClosed);
  const lastActive = (plan: SummarisedPlan): number => Date.parse(plan.lastActive ?? '') || 0;
  const [latest] = open.toSorted((a, b) => lastActive(b) - lastActive(a));
  if (!latest || lastActive(latest) > 0) return latest;

  const first = open.some(({ isFirstOpen }) => isFirstOpen) ? open.filter(({ isFirstOpen }) => isFirstOpen) : [latest];
  const candidates = first.some(({ isBegun }) => isBegun) ? first.filter(({ isBegun }) => isBegun) : first;
  if (candidates.length === 1) return candidates[0];
  const written = new Map<SummarisedPlan, number>();
  for (const plan of candidates) written.set(plan, dateInName(plan.path) ?? (await writtenAt(plan.project, plan.path)));
  return candidates.toSorted((a, b) => written.get(b)! - written.get(a)!)[0];
}

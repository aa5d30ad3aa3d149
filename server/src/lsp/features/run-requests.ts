import type { CancellationToken } from 'vscode-languageserver';
import { runGate } from '../../app/gate/run-gate';
import type { Project } from '../../app/project/project';
import { plansUnder, type PlanRef } from '../../app/project/select-plans';
import { rehearse } from '../../app/rehearse/rehearse';
import { handOverReport, totalsOf } from '../../app/rehearse/report';
import { reset } from '../../app/run/reset';
import { run, stepAt } from '../../app/run/run';
import { tick, writeTicks } from '../../app/run/tick';
import type { Danger, Watcher } from '../../app/session/session';
import { verify } from '../../app/verify/verify';
import { Failure, type FailureData } from '../../core/failure';
import { stateOf } from '../../core/proof/plan-state';
import { listed } from '../../core/text/words';
import type { CommandsAnswer } from '../../protocol';
import type { Context } from '../context';
import type { Handlers } from '../handler';
import { refusalOf } from '../views/refusal';
import { shown } from '../views/shown';
import { commitView } from '../views/task-view';
import { verificationView } from '../views/verification-view';
import { watchRun } from '../watch-run';

type Name =
  `planstep/${'run' | 'runCommand' | 'gate' | 'rehearse' | 'verify' | 'commitPreview' | 'tick' | 'reset' | 'writeTicks'}`;

/** A plan's gate, or for a folder the project's own. */
export const gateRef = ({ project, path }: PlanRef): PlanRef => ({
  project,
  path: project.planSource(path).kind === 'text' ? path : '',
});

interface Ending {
  report?: string;
  error?: FailureData;
  dangers?: Danger[];
}

const answerOf = (uri: string, message: string, { report, error, dangers }: Ending): CommandsAnswer =>
  shown({
    message,
    report,
    error: error && refusalOf(error, { uri }),
    dangers: dangers?.map(({ command, reasons }) => ({
      key: command,
      question: `${command}\n\nIt ${listed(reasons)}.`,
    })),
  });

export function runRequests(context: Context, onProgress: () => void): Handlers<Name> {
  const watched = <Result>(
    { root }: Project,
    approved: string[] | undefined,
    token: CancellationToken,
    work: (watcher: Watcher) => Promise<Result>,
  ): Promise<Result> => watchRun({ connection: context.connection, root, approved, token, onProgress }, work);

  return {
    async 'planstep/run'({ uri, approved, step, until, commit, note, confirm }, token) {
      const ref = context.requireRef(uri);
      const result = await watched(ref.project, approved, token, (watcher) =>
        run(ref, { step, until, commit, note, confirm }, watcher),
      );
      return {
        ...answerOf(uri, result.message, result),
        outcome: result.outcome,
        step: result.step,
        gate: result.gate,
      };
    },

    async 'planstep/runCommand'({ uri, approved, step = 0, offset = 0 }, token) {
      const ref = context.requireRef(uri);
      const { onRequest } = stepAt(await context.judgements.atOnce(ref), step).reading;
      const position = onRequest.findIndex(({ start }) => start === offset) + 1;
      if (position === 0)
        throw new Failure('not_found', `The plan has changed, and step ${step} no longer has that command.`);
      const result = await watched(ref.project, approved, token, (watcher) =>
        run(ref, { step, onRequest: position }, watcher),
      );
      return answerOf(uri, result.message, result);
    },

    async 'planstep/gate'({ uri, approved, command }, token) {
      const { project, path } = gateRef(context.requireRef(uri));
      const result = await watched(project, approved, token, (watcher) => runGate(project, path, command, watcher));
      return answerOf(uri, result.summary, result);
    },

    async 'planstep/rehearse'({ uri, approved }, token) {
      const { project, path } = context.requireRef(uri);
      const paths = project.planSource(path).kind === 'folder' ? plansUnder(project, path) : [path];
      const rehearsal = await watched(project, approved, token, (watcher) =>
        rehearse(
          paths.map((one) => ({ project, path: one })),
          {},
          watcher,
        ),
      );
      return answerOf(uri, totalsOf(rehearsal), { ...rehearsal, report: handOverReport(rehearsal) });
    },

    async 'planstep/verify'({ uri }) {
      const { project, path } = context.requireRef(uri);
      return shown(verificationView(await verify(project, [path]), (name) => context.uriIn(project, name)));
    },

    async 'planstep/commitPreview'({ uri, step: number }) {
      const judged = await context.judgements.of(context.requireRef(uri));
      return shown(await commitView(judged, stepAt(judged, number ?? stateOf(judged).next.step ?? 0), uri));
    },

    'planstep/tick': ({ uri, step = 0, note }) => tick(context.requireRef(uri), step, note).then(() => null),
    'planstep/reset': ({ uri, step }) => reset(context.requireRef(uri), step).then(() => null),
    'planstep/writeTicks': async ({ uri }) => ({ ticked: await writeTicks(context.requireRef(uri)) }),
  };
}

import type { CancellationToken } from 'vscode-languageserver';
import { liveWatcher } from '../../app/run/live-output';
import type { ServerNotifications } from '../../protocol';
import { previewCommit } from '../../app/commit/commit';
import { runGate } from '../../app/run/gate';
import { reset, tick, writeTicks } from '../../app/run/progress';
import type { Project } from '../../app/project/project';
import { handOverReport, totalsOf } from '../../app/rehearse/hand-over';
import { rehearse } from '../../app/rehearse/rehearse';
import { run } from '../../app/run/run';
import { plansUnder, type PlanRef } from '../../app/project/select-plans';
import type { Watcher } from '../../app/run/session';
import type { Context } from '../context';
import type { Handlers } from '../handler';
import { TerminalStream } from '../terminal-stream';

type Name = `planstep/${'run' | 'gate' | 'rehearse' | 'commitPreview' | 'tick' | 'reset' | 'writeTicks'}`;

/** A plan's gate, or for a folder the project's own. */
export const gateRef = ({ project, path }: PlanRef): PlanRef => ({
  project,
  path: project.planSource(path).kind === 'text' ? path : '',
});

export function runRequests(context: Context, onProgress: () => void): Handlers<Name> {
  const { connection } = context;
  const watched = async <Result>(
    project: Project,
    approved: string[] | undefined,
    token: CancellationToken,
    work: (watcher: Watcher) => Promise<Result>,
  ): Promise<Result> => {
    const cancel = new AbortController();
    const subscription = token.onCancellationRequested(() => cancel.abort());
    const stream = new TerminalStream(connection);
    const live = liveWatcher(stream as unknown as NodeJS.WriteStream, cancel.signal, false);
    const onStep: Watcher['onStep'] = (label, step) => {
      live.onStep?.(label);
      void connection.sendNotification('planstep/running', {
        label,
        step,
        root: project.root,
      } satisfies ServerNotifications['planstep/running']);
      onProgress();
    };
    try {
      return await work({ ...live, approved, onStep });
    } finally {
      subscription.dispose();
      stream.flush();
    }
  };

  return {
    async 'planstep/run'({ uri, approved, step, commit, note }, token) {
      const ref = context.requireRef(uri);
      const result = await watched(ref.project, approved, token, (watcher) =>
        run(ref, { step, commit, note }, watcher),
      );
      const { outcome, message, report, gate, error, dangers } = result;
      return { outcome, step: result.step, message, report, gate, commit: result.commit, error, dangers };
    },

    async 'planstep/gate'({ uri, approved, command }, token) {
      const { project, path } = gateRef(context.requireRef(uri));
      const { summary, report, error, dangers } = await watched(project, approved, token, (watcher) =>
        runGate(project, path, command, watcher),
      );
      return { message: summary, report, error, dangers };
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
      return {
        message: totalsOf(rehearsal),
        report: handOverReport(rehearsal),
        error: rehearsal.error,
        dangers: rehearsal.dangers,
      };
    },

    'planstep/commitPreview': async ({ uri }) => previewCommit(await context.judgements.of(context.requireRef(uri))),
    'planstep/tick': ({ uri, step = 0 }) => tick(context.requireRef(uri), step).then(() => null),
    'planstep/reset': ({ uri, step }) => reset(context.requireRef(uri), step).then(() => null),
    'planstep/writeTicks': async ({ uri }) => ({ ticked: await writeTicks(context.requireRef(uri)) }),
  };
}

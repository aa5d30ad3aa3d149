import * as vscode from 'vscode';
import type { Action, CommitView, RunAnswer, RunRequest, Subject } from '../../../server/src/protocol';
import { asMessage, confirm, Declined, mention, noticeOf } from '../messages';
import type { Notice } from '../page/messages';
import { acting, choosePlan, chooseStep } from './choose';
import type { Commands, Given, Services } from './services';

const COMMIT = 'Log and Commit';
const WITH_NOTE = 'Add a Note…';

const detailOf = ({ files, warnings, stopRules }: CommitView): string =>
  [files.join('\n'), ...warnings, stopRules.length > 0 && `Stop and report instead if: ${stopRules.join('; ')}.`]
    .filter(Boolean)
    .join('\n\n');

export function runCommands(services: Services): Commands {
  const { server, plans, page, runner } = services;

  /** Says how a run ended, unless the page is in view and its cards say so already. */
  const report = async (uri: string, { outcome, step, message, gate, error, report }: RunAnswer): Promise<unknown> => {
    if (error?.type === 'interrupted') return mention('Cancelled.');
    if (!error && outcome !== 'ready-to-commit') return mention(message);
    const view = await plans.view(uri);
    const isOnCard =
      !error || view?.steps.some(({ number, status, turn }) => turn ?? (number === step && status === 'failed'));
    if (isOnCard && page.isShowing(uri)) return undefined;
    const subject = { uri, step: step ?? undefined };
    const actions: (Action | false)[] = [
      !page.isShowing(uri) && { name: 'openTask', label: 'Show Step', subject },
      error?.type !== 'paused' &&
        report !== undefined &&
        Boolean(isOnCard) && { name: 'copyStopReport', label: 'Copy Stop Report', subject },
    ];
    const next =
      view?.primary && (outcome === 'ready-to-commit' || (outcome === 'paused' && isOnCard)) ? [view.primary] : [];
    const notice: Notice = error
      ? noticeOf(error)
      : { level: 'info', text: `${gate ? `${gate}. ` : ''}Ready to commit.` };
    return page.tell(uri, {
      ...notice,
      actions: [...next, ...(notice.actions ?? []), ...actions.filter((action) => action !== false)],
    });
  };

  const run = async (request: RunRequest): Promise<RunAnswer | undefined> => {
    const { uri } = request;
    plans.activate(uri);
    const answer = await runner.run(uri, 'Starting', (approved, token) =>
      server.request('planstep/run', { ...request, approved }, token),
    );
    if (answer) await report(uri, answer);
    return answer;
  };

  /** The log's note, once the user has seen what the commit holds. Nothing if they call it off. */
  const agreeToCommit = async (subject: Subject): Promise<string | undefined> => {
    const preview = await server.request('planstep/commitPreview', subject);
    const question = `Commit${preview.subject ? ` “${preview.subject}”` : ` as step ${subject.step} says`}?`;
    const choice = await confirm(question, detailOf(preview), COMMIT, ...(preview.asks.length > 0 ? [WITH_NOTE] : []));
    if (choice !== WITH_NOTE) return choice && '';
    return vscode.window.showInputBox({
      title: 'Log row',
      prompt: asMessage(preview.asks.join(', ')),
      placeHolder: 'Anything that differed from the task',
    });
  };

  /** `reach` says how far the run goes, given this commit step and the one after it. */
  const committing =
    (reach: (step: number, following?: number) => Partial<RunRequest>) =>
    async (uri: string, given: Given): Promise<unknown> => {
      const steps = (await server.request('planstep/plan', { uri }))?.steps ?? [];
      const open = steps.filter(({ commits, isDone }) => commits && !isDone).map(({ number }) => number);
      const step = given.step ?? open[0];
      if (step === undefined) throw new Declined('This plan has no commit step left.');
      const note = given.note ?? (await agreeToCommit({ uri, step }));
      const following = open.find((number) => number > step);
      return note === undefined ? note : run({ uri, commit: true, note: note || undefined, ...reach(step, following) });
    };
  const commit = committing((step) => ({ step }));

  const runStep = async (uri: string, step: number): Promise<unknown> =>
    (await plans.view(uri))?.steps[step - 1]?.commits ? commit(uri, { step }) : run({ uri, step });

  return {
    'planstep.runTask': acting(services, choosePlan, (uri) => run({ uri })),
    // The view's title bar passes the focused row, which need not be in the active plan.
    'planstep.runActiveTask': () => vscode.commands.executeCommand('planstep.runTask', { isClick: true }),
    'planstep.runStep': acting(services, chooseStep, ({ uri, step }) => runStep(uri, step)),
    'planstep.runNextStep': acting(services, choosePlan, async (uri) => {
      const next = (await server.request('planstep/plan', { uri }))?.nextStep;
      return next === undefined ? mention('No step is left.') : runStep(uri, next);
    }),
    'planstep.confirm': acting(services, choosePlan, (uri) => run({ uri, confirm: true })),
    'planstep.tickWithNote': acting(services, chooseStep, async (subject) => {
      const note = await vscode.window.showInputBox({
        title: `Tick Step ${subject.step}`,
        prompt: "The plan's code is not in its file. What was done instead?",
      });
      if (!note) return;
      const isTurn = (await plans.view(subject.uri))?.steps[subject.step - 1]?.turn !== undefined;
      await (isTurn
        ? run({ uri: subject.uri, confirm: true, note })
        : server.request('planstep/tick', { ...subject, note }));
    }),
    'planstep.commit': acting(services, choosePlan, commit),
    'planstep.commitAndContinue': acting(
      services,
      choosePlan,
      committing((_, following) => ({ until: following && following - 1 })),
    ),
    'planstep.commitAll': acting(
      services,
      choosePlan,
      committing(() => ({})),
    ),
    'planstep.runCommand': acting(services, chooseStep, async ({ uri, step }, { offset }) => {
      const answer = await runner.run(uri, 'Running a command', (approved, token) =>
        server.request('planstep/runCommand', { uri, step, offset, approved }, token),
      );
      const level = answer?.error ? 'error' : 'info';
      if (answer) page.tell(uri, { level, text: answer.message, output: page.lastPrinted });
      return answer;
    }),
    'planstep.cancel': () => runner.cancel(),
  };
}

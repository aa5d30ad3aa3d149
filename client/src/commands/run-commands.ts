import * as vscode from 'vscode';
import { asMessage, isSettled, type CommitPreview, type Requests, type RunAnswer } from '../../../server/src/protocol';
import { confirm, failureOf, mention, offer, showFailure } from '../messages';
import { acting, choosePlan, chooseStep, type Commands, type Given, type Services } from './services';

const COMMIT = 'Log and Commit';
const WITH_NOTE = 'Add a Note…';

const execute = (command: string, given: Given) => (): unknown => vscode.commands.executeCommand(command, given);

const rulesOf = ({ stopRules }: CommitPreview): string =>
  stopRules.length > 0 ? `Stop and report instead if: ${stopRules.join('; ')}.` : '';

function offerReport(
  { error, report }: Pick<RunAnswer, 'error' | 'report'>,
  more: Record<string, () => unknown> = {},
): void {
  if (!error || error.type === 'interrupted') return void mention('Cancelled.');
  const copy: typeof more = report ? { 'Copy Stop Report': () => vscode.env.clipboard.writeText(report) } : {};
  offer(error.type === 'paused' ? 'warning' : 'error', error.message, { ...more, ...copy });
}

export function runCommands(services: Services): Commands {
  const { server, plans, runner, statusBar } = services;

  const tickFor = (uri: string, { error }: Pick<RunAnswer, 'error'>): Record<string, () => unknown> => {
    const step = error?.tick;
    if (step === undefined) return {};
    return step === 'gate'
      ? { 'Tick the Gate': () => server.request('planstep/tick', { uri, step }).catch(showFailure) }
      : { 'Tick It': execute('planstep.tickStep', { uri, step }) };
  };

  const run = async (request: Requests['planstep/run'][0]): Promise<RunAnswer | undefined> => {
    const { uri } = request;
    plans.activate(uri);
    const answer = await runner.run(uri, 'Starting', (approved, token) =>
      server.request('planstep/run', { ...request, approved }, token),
    );
    if (!answer) return undefined;
    const step = answer.step ?? undefined;
    if (answer.commit) {
      const { commit: preview } = answer;
      const noted = preview.asks.length > 0 ? { [WITH_NOTE]: () => commitWithNote(uri, step, preview) } : undefined;
      offer(
        'info',
        [answer.gate && `${answer.gate}.`, 'Ready to commit.', rulesOf(preview)].filter(Boolean).join(' '),
        { [COMMIT]: execute('planstep.commit', { uri, step, note: '' }), ...noted },
      );
    } else if (answer.error) {
      const reveal = step === undefined ? undefined : { 'Show Step': execute('planstep.reveal', { uri, step }) };
      offerReport(answer, { ...tickFor(uri, answer), ...reveal });
    } else mention(answer.message);
    return answer;
  };

  const commitWithNote = async (uri: string, step: number | undefined, { asks }: CommitPreview): Promise<unknown> => {
    const note = await vscode.window.showInputBox({
      title: 'Log row',
      prompt: asMessage(asks.join(', ')),
      placeHolder: 'Anything that differed from the task',
    });
    return note === undefined ? undefined : execute('planstep.commit', { uri, step, note })();
  };

  const commit = async (uri: string, { step, note }: Given): Promise<unknown> => {
    const number =
      step ?? (await plans.view(uri))?.steps.find(({ commits, state }) => commits && !isSettled(state))?.number;
    if (number === undefined) throw new Error('this plan has no commit step left.');
    if (note !== undefined) return run({ uri, step: number, commit: true, note: note || undefined });
    const preview = await server.request('planstep/commitPreview', { uri });
    const choice = await confirm(
      `Commit${preview.subject ? ` “${preview.subject}”` : ` as step ${number} says`}?`,
      rulesOf(preview),
      COMMIT,
      ...(preview.asks.length > 0 ? [WITH_NOTE] : []),
    );
    return choice === WITH_NOTE
      ? commitWithNote(uri, number, preview)
      : choice && run({ uri, step: number, commit: true });
  };

  const runStep = async (uri: string, step: number): Promise<unknown> =>
    (await plans.view(uri))?.steps[step - 1]?.commits ? commit(uri, { step }) : run({ uri, step });

  const runGate = async (given: Given, command?: string): Promise<unknown> => {
    const uri = given.uri ?? plans.active ?? (await chooseFolder());
    if (!uri) return undefined;
    if (!plans.active) statusBar.gateFolder = uri;
    try {
      const answer = await runner.run(uri, 'Gate', (approved, token) =>
        server.request('planstep/gate', { uri, command, approved }, token),
      );
      if (answer?.error)
        offerReport(
          { ...answer, error: { ...answer.error, message: `${answer.message}. ${answer.error.message}` } },
          tickFor(uri, answer),
        );
      else if (answer) offer('info', answer.message, {});
      return answer;
    } catch (error) {
      if (failureOf(error)?.type !== 'not_found' || command !== undefined) throw error;
      const typed = await vscode.window.showInputBox({
        title: 'Run Gate',
        prompt: 'No gate is set. Which command proves the project sound? The planstep.gate setting keeps one.',
        placeHolder: 'npm test',
      });
      return typed ? runGate({ uri }, typed) : undefined;
    }
  };

  return {
    'planstep.runTask': acting(services, choosePlan, (uri) => run({ uri })),
    'planstep.runStep': acting(services, chooseStep, ({ uri, step }) => runStep(uri, step)),
    'planstep.runNextStep': acting(services, choosePlan, async (uri) => {
      const next = (await server.request('planstep/plan', { uri }))?.nextStep;
      return next === undefined ? mention('No step is left.') : runStep(uri, next);
    }),
    'planstep.commit': acting(services, choosePlan, commit),
    'planstep.runGate': (given) => runGate(given),
    // The view's title bar passes the focused row, which need not be in the active plan.
    'planstep.runActiveTask': () => execute('planstep.runTask', {})(),
    'planstep.runActiveGate': () => runGate({}),
    'planstep.cancel': () => runner.cancel(),
  };
}

async function chooseFolder(): Promise<string | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error('open a folder to run its gate.');
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.toString();
}

import * as vscode from 'vscode';
import type { Subject } from '../../../server/src/protocol';
import { mention, offer } from '../messages';
import type { Notice } from '../page/messages';
import { requireTrust } from '../trust';
import { acting, choosePlan, chooseStep, pickPlan, type Commands, type Given, type Services } from './services';

export function taskCommands(services: Services): Commands {
  const { server, discovery, plans, page, sidebar, documents, findings, memory } = services;

  const undo = async ({ uri, step }: Subject, { confirmed, force }: Given): Promise<unknown> => {
    requireTrust();
    const subject = { uri, step, force };
    const title = `Undo ${step === undefined ? 'the task' : `step ${step}`} (preview)`;
    const name = step === undefined ? 'undoTask' : 'undoStep';
    const tell = (level: Notice['level'], text: string, label?: string): void => {
      const actions = label ? [{ name, label, subject: { ...subject, confirmed: true } } as const] : [];
      page.tell(uri, { level, text, actions, commands: [] });
    };
    if (!confirmed) {
      const { previews, message } = await server.request('planstep/undo', { ...subject, dryRun: true });
      if (previews.length === 0) return tell('info', message);
      await documents.compareAll(previews, title);
      // No dialog asks, since that would keep the user from scrolling through the preview.
      return tell('warning', message, 'Undo These Changes');
    }
    const { message } = await server.request('planstep/undo', subject);
    await documents.close(title);
    return tell('info', message, 'Take This Back');
  };

  const setHidden = async (hidden: string[]): Promise<void> => {
    await memory.set('hidden', hidden);
    await server.request('planstep/hide', { hidden });
    await discovery.scan();
  };

  return {
    'planstep.openTask': acting(services, choosePlan, (uri, given) => page.open(uri, given)),
    'planstep.goToTask': acting(services, pickPlan, (uri) => page.open(uri)),
    'planstep.filterPlans': () => sidebar.askForFilter(),
    'planstep.clearFilter': () => sidebar.setFilter(''),

    'planstep.reviewTask': acting(services, choosePlan, async (uri, { step }) => {
      const previews = await server.request('planstep/review', { uri, step });
      if (previews.length === 0) return mention('This task changes no file that planstep knows of.');
      return documents.compareAll(previews, `Review: ${plans.summaryOf(uri)?.title ?? 'task'}`);
    }),

    'planstep.undoStep': acting(services, chooseStep, undo),
    'planstep.undoTask': acting(services, choosePlan, (uri, given) => undo({ uri }, given)),

    'planstep.verify': acting(services, choosePlan, async (uri) => {
      requireTrust();
      const verification = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: 'Verifying' },
        () => server.request('planstep/verify', { uri }),
      );
      findings.show(uri, verification);
      if (page.isShowing(uri)) return verification;
      if (verification.findings.length > 0) await vscode.commands.executeCommand('workbench.actions.view.problems');
      offer('info', verification.verdict);
      return verification;
    }),
    'planstep.compareFinding': acting(services, choosePlan, (uri, given) => findings.compare({ ...given, uri })),

    'planstep.hidePlan': acting(services, choosePlan, async (uri) => {
      const before = memory.get('hidden') ?? [];
      await setHidden([...before, uri]);
      const name = vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
      offer('info', `${name} is no longer read as a plan in this workspace.`, { Undo: () => setHidden(before) });
    }),
    'planstep.showHiddenPlans': () => setHidden([]),
    'planstep.trustWorkspace': () => vscode.commands.executeCommand('workbench.trust.manage'),
  };
}

import * as vscode from 'vscode';
import type { Action, Subject } from '../../../server/src/protocol';
import { mention, offer } from '../messages';
import { requireTrust } from '../trust';
import { acting, choosePlan, chooseStep, pickPlan } from './choose';
import type { Commands, Given, Services } from './services';

export function taskCommands(services: Services): Commands {
  const { server, discovery, plans, page, sidebar, documents, findings, memory } = services;

  const undo = async ({ uri, step }: Subject, { confirmed, force }: Given): Promise<void> => {
    requireTrust();
    const subject = { uri, step, force };
    const title = `Undo ${step === undefined ? 'the task' : `step ${step}`} (preview)`;
    const agreeing = (label: string): Action => ({
      name: step === undefined ? 'undoTask' : 'undoStep',
      label,
      subject: { ...subject, confirmed: true },
    });
    const { previews, message, first } = await server.request('planstep/undo', { ...subject, dryRun: !confirmed });
    await documents.close(/^Undo .*\(preview\)/);
    if (confirmed) return page.tell(uri, { level: 'info', text: message, actions: [agreeing('Take This Back')] });

    const hasChanges = previews.length > 0;
    if (hasChanges) await documents.compareAll(previews, title);
    // A plan may hold several tasks, and only the one that ran last is undone.
    const further: Action = { name: 'undoStep', label: 'Undo from the First Step…', subject: { uri, step: 1 } };
    // No dialog asks, since that would keep the user from scrolling through the preview.
    page.tell(uri, {
      level: hasChanges ? 'warning' : 'info',
      text: message,
      actions: [
        ...(hasChanges ? [agreeing('Undo These Changes')] : []),
        ...(step === undefined && first > 1 ? [further] : []),
      ],
    });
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

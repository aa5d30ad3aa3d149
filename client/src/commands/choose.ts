// A command from the palette is given nothing, and has to ask what to act on.
import * as vscode from 'vscode';
import type { PlanSummary, Subject } from '../../../server/src/protocol';
import { asLabel, Declined } from '../messages';
import { folderName, folderOf, planName, STATE_ICONS, STATE_WORDS } from '../names';
import type { Given, Services } from './services';

export async function pickPlan({ plans }: Services): Promise<string | undefined> {
  if (plans.summaries.length === 0) throw new Declined('There is no plan in this workspace.');
  const itemOf = (plan: PlanSummary): vscode.QuickPickItem & { uri: string } => ({
    label: `$(${STATE_ICONS[plan.state][0]}) ${asLabel(plan.title || planName(plan))}`,
    description: [plan.total > 0 && `${plan.done}/${plan.total}`, STATE_WORDS[plan.state]].filter(Boolean).join(' · '),
    detail: asLabel(`${folderName(folderOf(plan))}/${planName(plan)}`),
    uri: plan.uri,
  });
  const groups = {
    'in progress': plans.inProgress,
    open: plans.summaries.filter(({ isFinished, inProgressSince }) => !isFinished && !inProgressSince),
    finished: plans.summaries.filter(({ isFinished }) => isFinished),
  };
  const items = Object.entries(groups).flatMap(([label, own]) => [
    { label, kind: vscode.QuickPickItemKind.Separator, uri: '' },
    ...own.map(itemOf),
  ]);
  const options = { placeHolder: 'Which task?', matchOnDescription: true, matchOnDetail: true };
  const picked = (await vscode.window.showQuickPick(items, options))?.uri;
  if (picked) plans.activate(picked);
  return picked;
}

/** The plan that was named, else the active one, else the one that the user picks. */
export const choosePlan = async (services: Services, { uri }: Given): Promise<string | undefined> =>
  uri ?? services.plans.active ?? pickPlan(services);

export async function chooseStep(services: Services, given: Given): Promise<(Subject & { step: number }) | undefined> {
  const uri = await choosePlan(services, given);
  if (!uri || given.step !== undefined) return uri ? { uri, step: given.step! } : undefined;
  const steps = (await services.plans.view(uri))?.steps ?? [];
  const items = steps.map(({ number, title, label }) => ({ label: asLabel(title), description: label, step: number }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Which step?' });
  return picked && { uri, step: picked.step };
}

export async function chooseEdit(services: Services, given: Given): Promise<(Subject & { id: string }) | undefined> {
  const uri = await choosePlan(services, given);
  if (!uri || given.id !== undefined) return uri ? { uri, id: given.id! } : undefined;
  const view = await services.plans.view(uri);
  const edits = [
    ...(view?.looseEdits ?? []),
    ...(view?.steps ?? []).flatMap(({ parts }) => parts.filter((part) => part.kind === 'edit')),
  ];
  const items = edits.map(({ id, label, path }) => ({ label: id, description: asLabel(`${label} ${path ?? ''}`) }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Which edit?' });
  return picked && { uri, id: picked.label };
}

/** A command that first settles what it acts on, and does nothing if the user calls that off. */
export const acting =
  <Chosen>(
    services: Services,
    choose: (services: Services, given: Given) => Promise<Chosen | undefined>,
    act: (chosen: Chosen, given: Given) => unknown,
  ) =>
  async (given: Given): Promise<unknown> => {
    const chosen = await choose(services, given);
    return chosen === undefined ? undefined : act(chosen, given);
  };

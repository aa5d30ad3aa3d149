import * as vscode from 'vscode';
import type { StepPart, Subject } from '../../../server/src/protocol';
import type { Documents } from '../documents';
import { asLabel } from '../messages';
import type { Plans } from '../plans';
import type { Runner } from '../runner';
import type { Server } from '../server';
import type { StatusBar } from '../status-bar';

export interface Services {
  server: Server;
  plans: Plans;
  runner: Runner;
  documents: Documents;
  statusBar: StatusBar;
}

/** What a command was given: by a lens, a sidebar row, a menu or a script. From the palette, nothing. */
export type Given = Partial<Subject> & {
  part?: StepPart;
  /** For `planstep.commit`: the log's note. Giving one means that the stop rules have been seen. */
  note?: string;
  /** Skips the question that the command would ask first. */
  confirmed?: boolean;
  /** For `planstep.reveal`: the keyboard stays in the sidebar. */
  preserveFocus?: boolean;
};

export type Commands = Record<string, (given: Given) => unknown>;

/** The plan that was named, else the active one, else the one that the user picks. */
export async function choosePlan({ plans }: Services, { uri }: Given): Promise<string | undefined> {
  if (uri ?? plans.active) return uri ?? plans.active;
  if (plans.summaries.length === 0) throw new Error('there is no plan in this workspace.');
  const items = plans.summaries.map((plan) => ({ label: asLabel(plan.path), description: plan.state, uri: plan.uri }));
  const picked = (await vscode.window.showQuickPick(items, { placeHolder: 'Which plan?' }))?.uri;
  if (picked) plans.activate(picked);
  return picked;
}

export async function chooseStep(services: Services, given: Given): Promise<(Subject & { step: number }) | undefined> {
  const uri = await choosePlan(services, given);
  if (!uri || given.step !== undefined) return uri ? { uri, step: given.step! } : undefined;
  const steps = (await services.plans.view(uri))?.steps ?? [];
  const items = steps.map(({ number, title, state }) => ({
    label: asLabel(`${number}. ${title}`),
    description: state,
    step: number,
  }));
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
  const items = edits.map(({ id, state, path }) => ({ label: id, description: asLabel(`${state} ${path ?? ''}`) }));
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

import type { Action, ActionName, Subject } from '../../protocol';

export type Button = [name: ActionName, label: string];

/** The buttons that apply, all for one subject. */
export const actionsFor = (subject: Subject, buttons: (Button | false | undefined)[]): Action[] =>
  buttons.flatMap((button) => (button ? { name: button[0], label: button[1], subject } : []));

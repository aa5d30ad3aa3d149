import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Action, ActionName } from '../../server/src/protocol';
import { IsBusy } from './context';
import { act } from './host';

const ICONS: Record<ActionName, string> = {
  applyAll: 'check-all',
  applyEdit: 'check',
  cancel: 'debug-stop',
  commit: 'git-commit',
  commitAll: 'git-commit',
  commitAndContinue: 'git-commit',
  compareFinding: 'diff',
  confirm: 'check',
  copyEdit: 'copy',
  copyStopReport: 'report',
  mendEdit: 'wrench',
  mendPlan: 'wrench',
  openFile: 'go-to-file',
  openTarget: 'go-to-file',
  openTask: 'arrow-right',
  previewEdit: 'diff',
  putIn: 'insert',
  resetStep: 'clear-all',
  reveal: 'markdown',
  revertEdit: 'discard',
  reviewTask: 'diff-multiple',
  runCommand: 'play',
  runGate: 'beaker',
  runStep: 'play',
  runTask: 'run-all',
  sendToTerminal: 'terminal',
  showOutput: 'output',
  tickWithNote: 'person',
  tickGate: 'check',
  tickStep: 'person',
  trustWorkspace: 'shield',
  undoStep: 'discard',
  undoTask: 'discard',
  verify: 'checklist',
};

const WORKS_DURING_A_RUN = new Set<ActionName>([
  'cancel',
  'compareFinding',
  'copyEdit',
  'copyStopReport',
  'openFile',
  'openTarget',
  'openTask',
  'reveal',
  'reviewTask',
  'showOutput',
]);

/** With a `label` it is spoken; without, it only decorates the words beside it. */
export const Icon = ({ name, label, tone = '' }: { name: string; label?: string; tone?: string }): JSX.Element => (
  <span
    class={`codicon codicon-${name} ${name === 'loading' ? 'codicon-modifier-spin' : ''} ${tone}`}
    role="img"
    aria-label={label}
    aria-hidden={label === undefined}
  />
);

/** The first click may have put another button under the pointer, so the second of a double click does nothing. */
export const singleClick =
  (handle: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) handle();
  };

interface ButtonProps {
  action: Action;
  look?: 'primary' | 'secondary' | 'quiet' | 'icon';
  icon?: string;
  note?: string;
}

/** It is never `disabled`, which would take the keyboard's focus away from it when a run starts. */
export function Button({ action, look = 'quiet', icon = ICONS[action.name], note }: ButtonProps): JSX.Element {
  const isOff = useContext(IsBusy) && !WORKS_DURING_A_RUN.has(action.name);
  const isIcon = look === 'icon';
  return (
    <button
      class={`button ${look}`}
      aria-disabled={isOff}
      aria-label={isIcon ? action.label : undefined}
      title={isIcon ? action.label : undefined}
      onClick={singleClick(() => isOff || act(action, note))}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      <Icon name={icon} />
      {!isIcon && <span>{action.label}</span>}
    </button>
  );
}

export function Buttons({
  actions,
  ...each
}: { actions: Action[] } & Pick<ButtonProps, 'look' | 'note'>): JSX.Element | null {
  if (actions.length === 0) return null;
  return (
    <div class="buttons">
      {actions.map((action) => (
        <Button key={`${action.name} ${action.label}`} action={action} {...each} />
      ))}
    </div>
  );
}

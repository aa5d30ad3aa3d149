import type { ComponentChildren, JSX } from 'preact';
import type { Action, StepStatus } from '../../server/src/protocol';
import { Buttons, Icon } from './buttons';

export type CardStatus = StepStatus | 'running';

export const STATUS_LOOKS: Record<CardStatus, { name: string; tone: string }> = {
  todo: { name: 'circle-large', tone: 'muted' },
  optional: { name: 'circle-slash', tone: 'muted' },
  manual: { name: 'circle-large', tone: 'muted' },
  running: { name: 'loading', tone: 'note' },
  paused: { name: 'debug-pause', tone: 'wary' },
  passed: { name: 'pass-filled', tone: 'good' },
  ticked: { name: 'pass', tone: 'good' },
  failed: { name: 'error', tone: 'bad' },
  stale: { name: 'history', tone: 'wary' },
};

const MOVES: Record<string, (at: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowUp: (at) => Math.max(0, at - 1),
  Home: () => 0,
  End: () => -1,
};

interface CardProps {
  id: string;
  title: string;
  status: CardStatus;
  label: string;
  isOpen: boolean;
  isNext?: boolean;
  level?: number;
  /** Within reach while the card is closed. */
  shortcuts?: Action[];
  onToggle: (isOpen: boolean) => void;
  children: ComponentChildren;
}

export function Card(props: CardProps): JSX.Element {
  const { id, title, status, label, isOpen, isNext, level = 0, shortcuts = [], onToggle, children } = props;
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    const toggles = [...document.querySelectorAll<HTMLElement>('.toggle')];
    if (move) toggles.at(move(toggles.indexOf(event.currentTarget as HTMLElement)))?.focus();
    else if (event.key === 'ArrowRight' || event.key === 'ArrowLeft') onToggle(event.key === 'ArrowRight');
    else return;
    event.preventDefault();
  };
  return (
    <section
      id={id}
      class={`card ${status} level-${Math.min(level, 3)} ${isOpen ? 'open' : ''}`}
      aria-current={isNext ? 'step' : undefined}
    >
      <div class="card-head">
        <h3>
          <button class="toggle" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)} onKeyDown={onKeyDown}>
            <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} tone="muted" />
            <Icon {...STATUS_LOOKS[status]} />
            <span class="card-title">
              {title} <span class="card-label">{label}</span>
            </span>
          </button>
        </h3>
        <Buttons actions={shortcuts} look="icon" />
      </div>
      {isOpen && <div class="card-body">{children}</div>}
    </section>
  );
}

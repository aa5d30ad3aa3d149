import type { JSX } from 'preact';
import type { Action, TaskView } from '../../server/src/protocol';
import type { Running } from '../src/page/messages';
import { Button, Icon } from './buttons';
import { STATUS_LOOKS } from './card';
import { Message } from './parts';

const MOST_SEGMENTS = 40;

function Progress({ task: { steps, done, total }, running }: { task: TaskView; running?: Running }): JSX.Element {
  const segments = steps.filter(({ isRequired }) => isRequired);
  return (
    <div
      class={segments.length > MOST_SEGMENTS ? 'progress dense' : 'progress'}
      role="progressbar"
      aria-label="Steps done"
      aria-valuemin={0}
      aria-valuemax={total}
      aria-valuenow={done}
    >
      {segments.map(({ number, status }) => (
        <span class={running?.step === number ? 'running' : status} />
      ))}
    </div>
  );
}

interface HeaderProps {
  task: TaskView;
  /** This task's own run. */
  running?: Running;
  note: string;
}

/** It stays in view: progress, the gate, and the one thing to do next. */
export function Header({ task, running, note }: HeaderProps): JSX.Element {
  const { uri, title, done, total, gate, primary, detail, isFinished } = task;
  // While a run lasts, its button keeps its place and the focus. Cancel is elsewhere, out of a second click's way.
  const shown: Action | undefined = running ? { name: 'runTask', label: 'Running…', subject: { uri } } : primary;
  return (
    <header>
      <div class="heading">
        <h1 title={title}>{title}</h1>
        <div class="facts">
          {total > 0 && <span>{`${done} of ${total} steps`}</span>}
          {gate && (
            <span class="with-icon">
              <Icon {...STATUS_LOOKS[gate.status]} />
              <span>{gate.summary}</span>
            </span>
          )}
        </div>
      </div>
      {total > 0 && <Progress task={task} running={running} />}
      <div class="next">
        {shown && <Button action={shown} look="primary" icon={running && 'loading'} note={note} />}
        {!shown && isFinished && <Icon name="pass-filled" tone="good" />}
        <p role="status">
          <Message text={running?.label ?? detail} />
        </p>
        {running && <Button action={{ name: 'cancel', label: 'Cancel', subject: { uri } }} look="secondary" />}
      </div>
    </header>
  );
}

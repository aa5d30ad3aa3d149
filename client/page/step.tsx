import type { ComponentChildren, JSX } from 'preact';
import type { FindingView, Outcome, StepView } from '../../server/src/protocol';
import { Buttons } from './buttons';
import { Callout, Findings, Turn } from './callouts';
import { Card, STATUS_LOOKS } from './card';
import { Output } from './output';
import { Message, Parts } from './parts';

/** A line that is not a command's own echo. */
const PRINTED_LINE = /^(?!\$ ).*\S/m;
const SHORTCUTS = new Set(['runStep', 'tickStep', 'reveal']);

interface StepProps {
  uri: string;
  step: StepView;
  findings: FindingView[];
  /** What it has printed so far, while it runs. */
  live?: string;
  isNext: boolean;
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
  children?: ComponentChildren;
}

export const cardId = (step: number): string => `step-${step}`;

/** Why a step is as it is, and what it waits for. */
export const Standing = ({ status, reason, turn }: Outcome): JSX.Element => (
  <>
    {reason && (
      <Callout icon={STATUS_LOOKS[status].name} tone={STATUS_LOOKS[status].tone} label="Reason">
        <p class="lines">
          <Message text={reason} />
        </p>
      </Callout>
    )}
    {turn && <Turn turn={turn} />}
  </>
);

export function Step({ uri, step, findings, live, children, ...card }: StepProps): JSX.Element {
  const { number, title, level, status, label, parts, actions } = step;
  const isRunning = live !== undefined;
  const output = live ?? step.output;
  const isShortcut = ({ name }: { name: string }): boolean => SHORTCUTS.has(name);
  return (
    <Card
      {...card}
      id={cardId(number)}
      title={title}
      level={level}
      status={isRunning ? 'running' : status}
      label={isRunning ? 'running' : label}
      shortcuts={actions.filter(isShortcut)}
    >
      {!isRunning && <Standing {...step} />}
      <Findings findings={findings} uri={uri} />
      {children}
      <Parts parts={parts} />
      {(isRunning ? output !== '' : PRINTED_LINE.test(output)) && <Output text={output} />}
      <Buttons actions={actions.filter((action) => !isShortcut(action))} />
    </Card>
  );
}

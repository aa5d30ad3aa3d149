// What needs the reader's attention: a pause, a commit, a finding, a refusal.
import type { ComponentChildren, JSX } from 'preact';
import type { Action, CommitView, FindingView, TurnView } from '../../server/src/protocol';
import type { Notice } from '../src/page/messages';
import { Buttons, Icon, singleClick } from './buttons';
import { act, post } from './host';
import { Linked, Output } from './output';
import { Message } from './parts';

const LEVELS = {
  error: { icon: 'error', tone: 'bad' },
  warning: { icon: 'warning', tone: 'wary' },
  information: { icon: 'info', tone: 'note' },
  info: { icon: 'info', tone: 'note' },
};

interface CalloutProps {
  icon: string;
  tone: string;
  label: string;
  children: ComponentChildren;
}

export const Callout = ({ icon, tone, label, children }: CalloutProps): JSX.Element => (
  <div class={`callout ${tone}-edge`} role="group" aria-label={label}>
    <Icon name={icon} tone={tone} />
    <div class="callout-body">{children}</div>
  </div>
);

export function Turn({ turn }: { turn: TurnView }): JSX.Element {
  return (
    <Callout icon={turn.kind === 'work' ? 'edit' : 'eye'} tone="wary" label="Your turn">
      <strong>{turn.heading}</strong>
      {turn.words.length + turn.lines.length > 0 && (
        <div class="side-by-side">
          <div>
            {turn.words.map((words) => (
              <blockquote>
                <Message text={words} />
              </blockquote>
            ))}
          </div>
          {turn.lines.length > 0 && (
            <pre class="evidence" role="group" aria-label="What it printed">
              <Linked text={turn.lines.join('\n')} />
            </pre>
          )}
        </div>
      )}
      {turn.advice && (
        <p class="muted">
          <Message text={turn.advice} />
        </p>
      )}
      <Buttons actions={turn.actions} look="secondary" />
    </Callout>
  );
}

interface CommitProps {
  commit: CommitView;
  /** What Enter in the note does. */
  primary?: Action;
  note: string;
  onNote: (note: string) => void;
}

export function Commit({ commit, primary, note, onNote }: CommitProps): JSX.Element {
  const { subject, files, warnings, stopRules, asks, actions } = commit;
  const submit = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    // The field goes once the commit starts, and would take the keyboard's place with it.
    document.querySelector<HTMLElement>('.primary')?.focus();
    if (primary) act(primary, note);
  };
  return (
    <Callout icon="git-commit" tone="note" label="The commit">
      <strong>{subject ?? 'Ready to commit'}</strong>
      <ul class="files" aria-label="Files">
        {files.map((file) => (
          <li>{file}</li>
        ))}
      </ul>
      {warnings.map((warning) => (
        <p class="with-icon">
          <Icon name="warning" tone="wary" label="Warning" />
          <span>
            <Message text={warning} />
          </span>
        </p>
      ))}
      {stopRules.length > 0 && (
        <div>
          <span class="muted">Stop and report instead if:</span>
          <ul>
            {stopRules.map((rule) => (
              <li>
                <Message text={rule} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {asks.length > 0 && (
        <label class="field">
          <span class="muted">{`For the log (${asks.join(', ')})`}</span>
          <input
            value={note}
            placeholder="Anything that differed from the task"
            onInput={({ currentTarget }) => onNote(currentTarget.value)}
            onKeyDown={submit}
          />
        </label>
      )}
      <Buttons actions={actions} look="secondary" note={note} />
    </Callout>
  );
}

export function Findings({ findings, uri }: { findings: FindingView[]; uri: string }): JSX.Element {
  return (
    <>
      {findings.map(({ severity, message, line, comparison }) => (
        <Callout {...LEVELS[severity]} label={`Verify: ${severity}`}>
          <p>
            <Message text={message} />
          </p>
          {comparison && (
            <Buttons
              look="secondary"
              actions={[
                { name: 'compareFinding', label: 'Compare with the Plan', subject: { uri, line, title: message } },
              ]}
            />
          )}
        </Callout>
      ))}
    </>
  );
}

export function NoticeBar({ notice }: { notice: Notice }): JSX.Element {
  const { level, text, output, actions = [], commands = [] } = notice;
  return (
    <div class="notice" role="alert">
      <Callout {...LEVELS[level]} label="Message">
        <p class="lines">
          <Message text={text} />
        </p>
        {output && <Output text={output} />}
        <Buttons actions={actions} look="secondary" />
        {commands.map((command) => (
          <button
            class="button secondary"
            title="Type this into a terminal"
            onClick={singleClick(() => post({ kind: 'type', command }))}
          >
            <Icon name="terminal" />
            <span>{command}</span>
          </button>
        ))}
      </Callout>
      <button class="button icon" aria-label="Dismiss" title="Dismiss" onClick={() => post({ kind: 'dismiss' })}>
        <Icon name="close" />
      </button>
    </div>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CheckView, DiffLine, EditView, Phrase, StepPart } from '../../server/src/protocol';
import { Buttons, Icon } from './buttons';

const DIFF_LINES_AT_FIRST = 24;
const PHRASE_TAGS = { code: 'code', strong: 'strong', emphasis: 'em', struck: 's' } as const;
const DIFF_LOOKS = { gap: ['span', '⋯'], same: ['span', ' '], added: ['ins', '+'], removed: ['del', '−'] } as const;
const EDIT_LOOKS: Record<EditView['status'], [icon: string, tone: string]> = {
  ready: ['diff-modified', 'muted'],
  applied: ['check', 'good'],
  waiting: ['history', 'muted'],
  stale: ['error', 'bad'],
  manual: ['edit', 'wary'],
};
const RESULT_LOOKS = {
  held: { name: 'check', tone: 'good', label: 'Held' },
  differs: { name: 'close', tone: 'bad', label: 'Differs' },
  unknown: { name: 'question', tone: 'wary', label: 'Could not be judged' },
};

export function Phrases({ phrases }: { phrases: Phrase[] }): JSX.Element {
  return (
    <>
      {phrases.map(({ text, style, isUnread }) => {
        const Tag = style ? PHRASE_TAGS[style] : 'span';
        return (
          <Tag class={isUnread ? 'unread' : undefined} title={isUnread ? 'Not checked by planstep' : undefined}>
            {text}
          </Tag>
        );
      })}
    </>
  );
}

/** A message, in which backticks mark code. */
export const Message = ({ text }: { text: string }): JSX.Element => (
  <Phrases
    phrases={text.split(/`([^`]+)`/).map((piece, at) => ({ text: piece, style: at % 2 ? 'code' : undefined }))}
  />
);

function Diff({ lines, name }: { lines: DiffLine[]; name: string }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const isLong = lines.length > DIFF_LINES_AT_FIRST * 1.5;
  return (
    <>
      <pre class="diff" role="group" aria-label={`Changes of ${name}`}>
        {(isLong && !isWhole ? lines.slice(0, DIFF_LINES_AT_FIRST) : lines).map(({ change, text }) => {
          const [Tag, sign] = DIFF_LOOKS[change];
          return (
            <Tag class="line" data-sign={sign}>
              {text || ' '}
            </Tag>
          );
        })}
      </pre>
      {isLong && (
        <button class="more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show less' : `Show all ${lines.length} lines`}
        </button>
      )}
    </>
  );
}

export function Edit({ edit }: { edit: EditView }): JSX.Element {
  const { id, path, status, label, detail, diff, actions } = edit;
  const [icon, tone] = EDIT_LOOKS[status];
  return (
    <div class={`box edit ${status}`} role="group" aria-label={`Edit ${id}`}>
      <div class="box-head">
        <Icon name={icon} tone={tone} />
        <span class="box-title">
          <span class="path">{path ?? 'No file named'}</span> <span class="muted">{`${id} · ${label}`}</span>
        </span>
        <Buttons actions={actions} look="icon" />
      </div>
      {detail && (
        <p class="detail">
          <Message text={detail} />
        </p>
      )}
      <Diff lines={diff} name={id} />
    </div>
  );
}

export function Checks({ checks }: { checks: CheckView[] }): JSX.Element | null {
  if (checks.length === 0) return null;
  const hasRun = checks.some(({ result }) => result);
  return (
    <table class="checks">
      <thead>
        <tr>
          <th scope="col">Expected</th>
          {hasRun && <th scope="col">Actual</th>}
        </tr>
      </thead>
      <tbody>
        {checks.map(({ expected, actual, result }) => (
          <tr class={result}>
            <td>
              <div class="with-icon">
                {result ? <Icon {...RESULT_LOOKS[result]} /> : <Icon name="target" tone="muted" />}
                <span>{expected}</span>
              </div>
            </td>
            {hasRun && <td>{actual ?? <span class="muted">not reached</span>}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Part({ part }: { part: StepPart }): JSX.Element {
  switch (part.kind) {
    case 'words':
      return (
        <p class={part.isListItem ? 'words item' : 'words'}>
          <Phrases phrases={part.phrases} />
        </p>
      );
    case 'code':
      return (
        <pre class="box listing" tabIndex={0}>
          {part.text}
        </pre>
      );
    case 'edit':
      return <Edit edit={part} />;
    case 'run':
      return (
        <div class={part.onRequest ? 'box run on-request' : 'box run'}>
          {part.commands.map(({ text, actions }) => (
            <div class="box-head">
              <span class="prompt" role="img" aria-label="Command">
                $
              </span>
              <code class="box-title command">
                {text.split('\n').map((line) => (
                  <span>{line || ' '}</span>
                ))}
              </code>
              <Buttons actions={actions} look="icon" />
            </div>
          ))}
          {part.onRequest && <p class="detail muted">Runs only when you ask.</p>}
          <Checks checks={part.checks} />
        </div>
      );
  }
}

export const Parts = ({ parts }: { parts: StepPart[] }): JSX.Element => (
  <>
    {parts.map((part) => (
      <Part part={part} />
    ))}
  </>
);

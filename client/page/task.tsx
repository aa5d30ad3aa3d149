import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StepView, TaskView } from '../../server/src/protocol';
import type { PageContent, Wanted } from '../src/page/messages';
import { Button } from './buttons';
import { Callout, Commit, Findings, NoticeBar } from './callouts';
import { Card } from './card';
import { Header } from './header';
import { savedTask, saveTask } from './host';
import { Output } from './output';
import { Checks, Edit, Parts, Phrases } from './parts';
import { cardId, Standing, Step } from './step';

/** In a longer plan, the steps that lie this far ahead start closed. */
const OPEN_AHEAD = 20;

interface TaskProps extends Omit<PageContent, 'task'> {
  task: TaskView;
  printed: string;
  /** A new object asks again. */
  wanted?: Wanted;
}

/** The heading that starts at a step. One that holds every step says nothing. */
function headingAt(steps: StepView[], at: number): string {
  const own = steps[at]!.groups;
  const previous = steps[at - 1]?.groups ?? own.filter((name, depth) => steps.at(-1)!.groups[depth] === name);
  return own.filter((name, depth) => previous[depth] !== name).join(' › ');
}

/** The user's choice holds until the card's state changes: a step that then fails must open, and one that passes close. */
const foldKey = ({ number, isDone, status }: StepView): string => `${number} ${isDone ? 'done' : status}`;

/** Whatever is scrolled to, or takes the focus, has to stay clear of the header. */
const measureTop = (): void =>
  document.body.style.setProperty('--top', `${document.querySelector('.top')!.clientHeight}px`);

function show(id: string, block: ScrollLogicalPosition): void {
  measureTop();
  document.getElementById(id)?.scrollIntoView({ block });
}

export function Task({ task, running, notice, verification, printed, wanted }: TaskProps): JSX.Element {
  const { uri, steps, nextStep, gate, commit, looseEdits, doneWhen } = task;
  const [folds, setFolds] = useState(savedTask(uri).folds);
  const [note, setNote] = useState('');
  const ownRun = running?.uri === uri ? running : undefined;
  const findings = verification?.findings ?? [];
  const fold = (key: string, isOpenAtFirst: boolean): { isOpen: boolean; onToggle: (isOpen: boolean) => void } => ({
    isOpen: folds[key] ?? isOpenAtFirst,
    onToggle(isOpen) {
      saveTask(uri, { folds: { ...folds, [key]: isOpen } });
      setFolds(savedTask(uri).folds);
    },
  });

  useLayoutEffect(() => {
    window.scrollTo(0, savedTask(uri).scroll);
    const save = (): void => saveTask(uri, { scroll: window.scrollY });
    save();
    window.addEventListener('scroll', save);
    return () => window.removeEventListener('scroll', save);
  }, []);

  useLayoutEffect(measureTop, [notice]);

  // The page moves only for a run: to the step that is running, and then to the one that it ended at.
  const wasRunning = useRef(false);
  useLayoutEffect(() => {
    if (ownRun?.step !== undefined) show(cardId(ownRun.step), 'nearest');
    else if (!ownRun && wasRunning.current) show(nextStep === undefined ? 'done-when' : cardId(nextStep), 'nearest');
    wasRunning.current = ownRun !== undefined;
  }, [ownRun?.step, ownRun === undefined]);

  useLayoutEffect(() => {
    if (!wanted) return;
    const step = steps[(wanted.step ?? 0) - 1];
    const target = step ? `#${cardId(step.number)} .toggle` : '.primary';
    if (!wanted.preserveFocus) document.querySelector<HTMLElement>(target)?.focus({ preventScroll: true });
    if (!step) return;
    fold(foldKey(step), true).onToggle(true);
    requestAnimationFrame(() => show(cardId(step.number), 'start'));
  }, [wanted]);

  return (
    <>
      <div class="top">
        <Header task={task} running={ownRun} note={note} />
        {notice && <NoticeBar notice={notice} />}
      </div>
      <main>
        <div class="buttons">
          {task.actions.map((action) => (
            <Button key={action.name} action={action} look={action.name === 'reveal' ? 'icon' : 'quiet'} />
          ))}
        </div>
        {task.goal.length > 0 && (
          <p class="goal">
            <Phrases phrases={task.goal} />
          </p>
        )}
        {verification && (
          <Callout icon="checklist" tone="note" label="Verify">
            <strong>{verification.verdict}</strong>
          </Callout>
        )}
        <Findings findings={findings.filter(({ step }) => step === undefined)} uri={uri} />
        {ownRun && ownRun.step === undefined && printed !== '' && <Output text={printed} />}
        {looseEdits.length > 0 && (
          <Card
            id="edits"
            title={steps.length > 0 ? 'Edits outside the steps' : 'Edits'}
            status={looseEdits.every(({ status }) => status === 'applied') ? 'passed' : 'todo'}
            label={String(looseEdits.length)}
            {...fold('edits', !task.isFinished)}
          >
            {looseEdits.map((edit) => (
              <Edit edit={edit} />
            ))}
          </Card>
        )}
        {steps.map((step, at) => {
          const heading = headingAt(steps, at);
          const own = findings.filter((finding) => finding.step === step.number);
          const isRunning = ownRun?.step === step.number;
          const isAhead = !step.isDone && step.status !== 'optional' && step.number < (nextStep ?? 0) + OPEN_AHEAD;
          const hasNews = isRunning || own.length > 0 || step.turn !== undefined;
          return (
            <Fragment key={step.number}>
              {heading !== '' && <h2>{heading}</h2>}
              <Step
                uri={uri}
                step={step}
                findings={own}
                live={isRunning ? printed : undefined}
                isNext={step.number === (ownRun?.step ?? nextStep)}
                {...fold(foldKey(step), hasNews || (isAhead && !task.isFinished && step.parts.length > 0))}
              >
                {commit?.step === step.number && !ownRun && (
                  <Commit commit={commit} primary={task.primary} note={note} onNote={setNote} />
                )}
              </Step>
            </Fragment>
          );
        })}
        {gate && (
          <Card
            id="gate"
            title="Last run of the gate"
            status={gate.status}
            label={gate.summary.replace(/^gate: /, '')}
            {...fold(
              `gate ${gate.status}`,
              gate.status === 'failed' && !steps.some(({ status }) => status === 'failed'),
            )}
          >
            {gate.changed.length > 0 && <p class="words">{`Changed since: ${gate.changed.join(', ')}`}</p>}
            {gate.checks.length > 0 && (
              <div class="box">
                <Checks checks={gate.checks} />
              </div>
            )}
            <Output text={gate.output} />
          </Card>
        )}
        {doneWhen && (
          <Card
            id="done-when"
            title="Done when"
            status={doneWhen.status}
            label={doneWhen.label}
            {...fold(`done when ${doneWhen.status}`, doneWhen.status === 'failed' || doneWhen.turn !== undefined)}
          >
            <Standing {...doneWhen} />
            <Parts parts={doneWhen.parts} />
            {doneWhen.output !== '' && <Output text={doneWhen.output} />}
          </Card>
        )}
      </main>
    </>
  );
}

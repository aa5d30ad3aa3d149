import { describeState } from '../../core/diagnostics/edit-states';
import type { JudgedEdit } from '../../core/edits/simulate';
import { fenced, markdownText, shorten, visible } from '../../core/text/visible';
import { describe } from '../../core/expect/describe';
import { rulesForPerson, withStopRules } from '../../core/expect/stop-rules';
import type { EditView, PlanSummary, PlanView, StepPart, StepView } from '../../protocol';
import { describeTally, tallyEdits } from '../../app/project/check';
import type { Judged } from '../../app/project/judge';
import { nextAction, stepsDone, taskState } from '../../app/project/status';
import {
  editsOutsideSteps,
  firstOpen,
  judgedEdit,
  reasonsForReview,
  statusesOf,
  type StepStatus,
} from '../../app/project/step-states';
import { lineOf } from '../context';
import { stateLabel } from './code-lenses';

const MARKS = { held: '✓', differs: '✗', unknown: '?' };

export function summaryOf(judged: Judged, uri: string): PlanSummary {
  const { project, path, plan, finished } = judged.task;
  const tally = tallyEdits(judged.edits);
  const total = plan.steps.length;
  const detail = finished ? `Finished: ${finished}.` : `${nextAction(judged).why} ${describeTally(tally)}.`;
  return {
    uri,
    path,
    root: project.root,
    title: plan.title,
    state: taskState(judged),
    done: finished ? total : stepsDone(judged),
    total,
    stale: finished ? 0 : tally.stale,
    detail,
  };
}

function editView(judged: Judged, one: JudgedEdit): EditView {
  const { edit, state, path } = one;
  const detail =
    describeState(one, judged.task.path)?.message ?? `${edit.id} in ${path}: ${stateLabel(one, judged.task.path)}`;
  return { kind: 'edit', id: edit.id, line: edit.line, state, path, detail };
}

/** How a step was read, in order, with what happened beside each expectation once it has run. */
function partsOf(judged: Judged, { step, record }: StepStatus): StepPart[] {
  const { plan } = judged.task;
  const { line } = step;
  const verdicts = [...(record?.verdicts ?? [])];
  const parts = step.actions.flatMap((action): StepPart[] => {
    if (action.kind === 'edit') return [editView(judged, judgedEdit(judged, action.edit))];
    if (action.kind === 'commit')
      return [{ kind: 'note', line, text: `Commits as “${plan.header.commitSubject ?? ''}”` }];
    const { commands, expectations } = withStopRules(plan, step, action);
    const own = verdicts.filter(({ command }) => commands.some(({ text }) => command.includes(text)));
    const stated = expectations.map((check): StepPart => {
      const matching = own.filter(({ expected }) => expected === describe(check));
      const verdict = matching.find(({ result }) => result !== 'held') ?? matching[0];
      return {
        kind: 'expectation',
        line: lineOf(plan, step.start + check.start),
        text: describe(check),
        actual: verdict?.actual,
        result: verdict?.result,
      };
    });
    const unstated = own.filter(
      ({ result, expected }) => result !== 'held' && !expectations.some((check) => describe(check) === expected),
    );
    return [
      ...commands.map(({ text, start }): StepPart => ({
        kind: 'command',
        line: lineOf(plan, step.start + start),
        text,
      })),
      ...unstated.map(({ expected, actual, result }): StepPart => ({
        kind: 'expectation',
        line,
        text: expected,
        actual,
        result,
      })),
      ...stated,
    ];
  });
  const rules = step.reading.commits ? rulesForPerson(plan).map((rule) => `Stop and report if ${rule}`) : [];
  const reasons =
    step.actions.length > 0 ? reasonsForReview(judged, step).map((reason) => `For a person: ${reason}`) : [];
  return [...parts, ...[...reasons, ...rules].map((text): StepPart => ({ kind: 'note', line, text }))];
}

export function stepMarkdown(judged: Judged, status: StepStatus, parts = partsOf(judged, status)): string {
  const { step, state, record } = status;
  const lines = parts.map((part) => {
    if (part.kind === 'command') return `\n${fenced(visible(part.text), 'sh')}\n`;
    if (part.kind === 'edit')
      return `- Makes ${markdownText(`${part.id} in ${part.path ?? 'no file'} (${part.state})`)}`;
    if (part.kind === 'note') return `- ${markdownText(part.text)}`;
    return `- ${part.result ? MARKS[part.result] : 'Expects:'} ${markdownText(part.text)}${part.actual === undefined ? '' : `; actual: ${markdownText(part.actual)}`}`;
  });
  const asides = step.reading.asides.slice(0, 6).map(({ words }) => `“${markdownText(shorten(words, 80))}”`);
  return [
    `**Step ${step.number}: ${state}**${record ? `, ${new Date(record.at).toLocaleString()}` : ''}`,
    lines.length > 0 ? lines.join('\n') : 'It has no command and no edit, so a person does it and ticks it.',
    record?.message && markdownText(record.message),
    asides.length > 0 && `Read as remarks, not checked: ${asides.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function viewOf(judged: Judged, uri: string): PlanView {
  const { finished } = judged.task;
  const steps = statusesOf(judged).map((status): StepView => {
    const { step, state, record } = status;
    const { number, line, title, groups, level } = step;
    const parts = partsOf(judged, status);
    const flags = {
      boxTicked: step.box?.ticked ?? false,
      commits: step.reading.commits,
      hasOutput: Boolean(record?.output),
    };
    return { number, line, title, groups, level, state, ...flags, parts, tooltip: stepMarkdown(judged, status, parts) };
  });
  const looseEdits = editsOutsideSteps(judged).map((one) => editView(judged, one));
  return {
    ...summaryOf(judged, uri),
    steps,
    looseEdits,
    nextStep: finished ? undefined : firstOpen(judged)?.step.number,
  };
}

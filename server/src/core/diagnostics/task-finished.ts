import { lineEnd } from '../text/lines';
import { diagnostic } from './diagnostic';

export const taskFinished = diagnostic({
  code: 'task-finished',
  cause: 'The task is done, carried out or abandoned. Its edits are not judged.',
  fix: 'None is needed. `--again` carries it out once more.',
  find({ task: { plan, finished } }) {
    const span = { start: 0, end: lineEnd(plan.text, 0) };
    const message = plan.abandoned ? `This plan is ${plan.abandoned}.` : `This task is finished: ${finished}.`;
    return finished || plan.abandoned ? [{ severity: 'information', span, message }] : [];
  },
});

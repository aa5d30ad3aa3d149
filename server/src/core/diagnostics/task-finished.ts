import { lineEnd } from '../text/lines';
import { diagnostic } from './diagnostic';

export const taskFinished = diagnostic({
  code: 'task-finished',
  cause: 'Every box is ticked, or the commit subject is in the history. Its edits are not judged.',
  fix: 'None is needed. `--again` carries it out once more.',
  find({ task: { plan, finished } }) {
    const span = { start: 0, end: lineEnd(plan.text, 0) };
    return finished ? [{ severity: 'information', span, message: `This task is finished: ${finished}.` }] : [];
  },
});

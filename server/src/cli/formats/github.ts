import { inert } from '../../app/run/paint';
import { repositoryPath, type Checked } from './report';

const LEVELS = { error: 'error', warning: 'warning', information: 'notice' };

const data = (text: string): string => inert(text).replaceAll('%', '%25').replaceAll('\n', '%0A');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** GitHub Actions annotations, one line each. */
export const githubReport = (checked: Checked[]): string[] =>
  checked.flatMap(({ judged, diagnostics }) =>
    diagnostics
      .filter(({ code }) => code !== 'task-finished')
      .map(
        ({ severity, line, end_line, column, code, message }) =>
          `::${LEVELS[severity]} file=${property(repositoryPath(judged, judged.task.path) ?? judged.task.path)},line=${line},endLine=${end_line},col=${column},title=planstep ${code}::${data(message)}`,
      ),
  );

import { suggest } from '../../core/command-line';
import type { RunOptions } from './run';

/** The command line that asks for this run, so that a suggestion does no more and no less than was asked. */
export const runLine = (path: string, { step, onRequest, until, commit, note, again }: RunOptions): string =>
  suggest(
    'run',
    path,
    ...(step ? ['--step', step] : []),
    ...(onRequest ? ['--on-request', onRequest] : []),
    ...(until ? ['--until', until] : []),
    ...(commit ? ['--commit'] : []),
    ...(note ? ['--note', note] : []),
    ...(again ? ['--again'] : []),
  );

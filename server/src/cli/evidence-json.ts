import type { Evidence } from '../host/progress-record';
import type { RunResult } from '../tasks/run';

export const ranJson = (ran: RunResult['ran']): object[] =>
  ran.map(({ number, title, evidence }) => ({ number, title, ...evidenceJson(evidence) }));

export const evidenceJson = ({ state, commands, verdicts }: Evidence): object => ({
  state,
  commands,
  expectations: verdicts
    .filter(({ result, expected }) => result !== 'held' || expected !== 'exits 0')
    .map(({ result, expected, actual }) => ({ expected, actual, result })),
});

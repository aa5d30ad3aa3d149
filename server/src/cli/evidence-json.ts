import type { Evidence } from '../host/progress-record';
import type { RunResult } from '../tasks/run';
import { notableVerdicts } from '../tasks/session';

export const ranJson = (ran: RunResult['ran']): object[] =>
  ran.map(({ number, title, evidence }) => ({ number, title, ...evidenceJson(evidence) }));

export const evidenceJson = (evidence: Evidence): object => ({
  state: evidence.state,
  commands: evidence.commands,
  expectations: notableVerdicts(evidence).map(({ result, expected, actual }) => ({ expected, actual, result })),
});

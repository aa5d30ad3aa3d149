import type { RunResult } from '../app/run/run';
import { notableVerdicts } from '../app/session/session';
import type { Evidence } from '../core/proof/records';

export const ranJson = (ran: RunResult['ran']): object[] =>
  ran.map(({ number, title, evidence }) => ({ number, title, ...evidenceJson(evidence) }));

export const evidenceJson = (evidence: Evidence): object => ({
  state: evidence.state,
  commands: evidence.commands,
  expectations: notableVerdicts(evidence).map(({ result, expected, actual }) => ({ expected, actual, result })),
});

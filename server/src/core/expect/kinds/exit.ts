import { commandsOf } from '../../shell/parse';
import { roleOf, rolesIn } from '../../shell/role';
import type { Check } from '../check';
import type { Kind } from '../kind';
import { didNotStart } from '../noise';
import type { Observation } from '../observer';
import { differs, held, heldIf, quoted, unknown, type Ruling } from '../verdict';

export interface Exit {
  kind: 'exit';
  code: number;
}

export const exit: Kind<Exit> = {
  describe: ({ code }) => `exits ${code}`,
  // Each command's status is judged as it ends, by `judgeStatus`.
  judge: () => undefined,
};

const SAYS_MISSING = /not found|no such|missing|no rule|no test target|could not find/i;

export function judgeStatus(checks: Check[], seen: Observation): Ruling {
  const actual = `exit ${seen.exit}`;
  const code = checks.find((check) => check.kind === 'exit')?.code;
  if (code === undefined && !checks.some(({ kind }) => kind === 'fails')) return judgeUnstated(checks, seen);
  if (code === undefined ? seen.exit === 0 : seen.exit !== code) return differs(actual);
  if (code === 0 || code === 126 || code === 127) return held(actual);

  const notFound = seen.exit === 126 || seen.exit === 127 ? 'command not found' : undefined;
  const obstacle = notFound || !seen.tests ? (didNotStart(seen.tail) ?? notFound) : undefined;
  const isTheReason = checks.some(
    (check) => 'text' in check && SAYS_MISSING.test(check.text) && obstacle?.includes(check.text),
  );
  return obstacle && !isTheReason ? differs(`${actual}, but it never ran: ${quoted(obstacle)}`) : held(actual);
}

const expectsNoMatch = (check: Check): boolean =>
  ['silent', 'nothing-to-report', 'omits'].includes(check.kind) ||
  (check.kind === 'prints' && check.text === '0') ||
  (check.kind === 'line-count' && check.count === 0);

function judgeUnstated(checks: Check[], { command, exit: status }: Observation): Ruling {
  const actual = `exit ${status}`;
  if (status === 0) return held(actual);
  // The plan says what status is printed, and that is judged.
  const statesOutput = checks.some(({ kind }) => ['prints', 'lines', 'edge-line'].includes(kind));
  if (statesOutput && /\b(?:echo|printf)\b.*\$\?/.test(command)) return held(actual);
  const searches = commandsOf(command).some(({ words }) => roleOf(words) === 'search');
  if (status !== 1 || !searches || !checks.some(expectsNoMatch)) return differs(actual);
  // A search that finds nothing ends its script, so what follows it has not run.
  const roles = rolesIn(command);
  return roles.length > 1
    ? unknown(`${actual}, so not all of its commands may have run`)
    : heldIf(!/^\s*!/.test(command), actual);
}

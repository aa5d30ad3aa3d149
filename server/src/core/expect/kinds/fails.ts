import { rolesIn } from '../../shell/role';
import type { Check } from '../check';
import { forEach, type Kind } from '../kind';
import type { Observation } from '../observer';
import { brokenTestLine, failureBesides, failureLines, TOO_LONG } from '../output';
import { held, quoted, unknown, type Ruling } from '../verdict';

/** The exit status is not 0. Where the plan gives no reason, only a failed assertion or an undefined name will do. */
export interface Fails {
  kind: 'fails';
}

const givesReason = (check: Check): boolean =>
  ['reason', 'not-defined', 'fails-by', 'lines', 'edge-line'].includes(check.kind);

function judgeWithoutReason(seen: Observation): Ruling {
  if (!seen.complete) return unknown(TOO_LONG);
  const other = brokenTestLine(seen) ?? failureBesides(seen, 'assertion', 'not-defined');
  if (other !== undefined) return unknown(quoted(other));
  const [first] = failureLines(seen, 'assertion', 'not-defined');
  return first === undefined ? unknown('the output does not show why it fails') : held(quoted(first));
}

export const fails: Kind<Fails> = {
  isReason: true,
  describe: () => 'fails',
  judge(_, outcome) {
    const testCommands = ({ command }: Observation): number =>
      rolesIn(command).filter((role) => role === 'test').length;
    if (outcome.seen.some((seen) => testCommands(seen) > 1))
      return unknown('the script ended at its first failure, so its other tests may not have run');
    return outcome.checks.some(givesReason) ? undefined : forEach(outcome, judgeWithoutReason);
  },
};

import { listed } from '../../text/words';
import { forEach, type Kind, type Outcome } from '../kind';
import type { Observation } from '../observer';
import { brokenTestLine, failureBesides, failureLines, failuresOf, TOO_LONG } from '../output';
import { differs, held, quoted, unknown, type Ruling } from '../verdict';

/** The failure is of this kind, and of no other. */
export interface FailsBy {
  kind: 'fails-by';
  failure: 'assertion' | 'not-defined' | 'module-not-found' | 'does-not-compile';
}

const DESCRIPTIONS: Record<FailsBy['failure'], string> = {
  assertion: 'it is an assertion that fails',
  'not-defined': 'a name is not defined',
  'module-not-found': 'a module is not found',
  'does-not-compile': 'it does not compile',
};

const CRASH = /^panic: (?:called `|index out of bounds|attempt to |not (?:yet )?implemented|runtime error)/;

/** A module of the project's own is the work that is missing. Any other is a dependency that is not installed. */
function isOwnModule(line: string, { mentions }: Outcome): boolean {
  const name = /['"`]([^'"`\s]+)['"`]/.exec(line)?.[1] ?? '';
  return /^(?:\.|\/|[@~]\/)/.test(name) ? !name.includes('node_modules') : !!mentions?.(name.split(/[./]/).at(-1)!);
}

function judgeOne({ failure }: FailsBy, seen: Observation, outcome: Outcome): Ruling {
  const broken = seen.tests?.broken ?? [];
  if (failure === 'assertion' && broken.length > 0) return differs(`${listed(broken)} did not load`);
  // Rust reports a failed assertion that has a message of its own just as it does any other panic.
  const panic = failureLines(seen, 'other').find((line) => line.startsWith('panic: ') && !CRASH.test(line));
  if (failure === 'assertion' && panic !== undefined) return unknown(quoted(panic));
  const own = failureLines(seen, failure);
  const [first] = failuresOf(seen);
  if (own.length === 0) {
    if (!first) return unknown('the output does not show why it fails');
    // The other kinds shade into each other: what is not defined may be a whole module.
    const isPlainlyOther = failure === 'assertion' || failureBesides(seen, 'assertion') === undefined;
    return (isPlainlyOther ? differs : unknown)(quoted(first.line));
  }
  if (!seen.complete) return unknown(TOO_LONG);
  if (outcome.checks.some(({ kind }) => kind === 'reason') && failure !== 'assertion') return held(quoted(own[0]));
  const other = failureBesides(seen, failure);
  if (other !== undefined) return (failure === 'assertion' ? differs : unknown)(quoted(other));
  const stray =
    brokenTestLine(seen) ??
    (failure === 'module-not-found' ? own.find((line) => !isOwnModule(line, outcome)) : undefined);
  return stray === undefined ? held(quoted(own[0])) : unknown(quoted(stray));
}

export const failsBy: Kind<FailsBy> = {
  isReason: true,
  describe: ({ failure }) => DESCRIPTIONS[failure],
  judge: (check, outcome) => forEach(outcome, (seen) => judgeOne(check, seen, outcome)),
};

import { rolesIn } from '../shell/role';
import type { Check } from './check';
import type { Observation } from './observer';
import { ownLines } from './output';
import { isFailure } from './run';
import { quoted, unknown, type Ruling } from './verdict';

const CRASH = /^Traceback \(most|^panic: |^thread '.*' .*panicked at |^\s+at .*:\d+:\d+\)?$|^Segmentation fault/;
const DID_NOTHING =
  /^\W*No (?:projects|packages|tasks|files) (?:were )?(?:matched|found|executed)|\bmatched no packages\b/i;

/** Trouble beside a stated result, which the result itself cannot show. Tests have judges of their own. */
export function signOfTrouble(seen: Observation, checks: Check[]): Ruling | undefined {
  const showsFiles = rolesIn(seen.command).some((role) => role === 'view' || role === 'search');
  if (checks.length === 0 || seen.tests || showsFiles || checks.some(({ kind }) => kind === 'fails')) return undefined;
  const texts = checks.flatMap((check) => (check.kind === 'lines' ? check.lines : 'text' in check ? check.text : []));
  const lines = ownLines(seen);
  // A program that is meant to exit with a status may well say "error", but it does not crash.
  const suspect = checks.some(isFailure)
    ? lines.find((line) => texts.length === 0 && CRASH.test(line))
    : (seen.noise.error ?? lines.find((line) => DID_NOTHING.test(line)));
  const isStated = texts.some((text) => suspect?.includes(text.trim()));
  return suspect === undefined || isStated ? undefined : unknown(quoted(suspect));
}

import { readFailures, type FailureKind } from '../runners/failures';
import { oncePer } from '../text/memo';
import type { Observation } from './observer';

export const TOO_LONG = 'the output is too long to tell';

const NPM_BANNER = /^\n?> \S+ .*\n> .*\n|^\n?> \S+\n> .*\n|^\$ .*\n/;

export const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '');

/** All the output that was kept, less the lines with which a package manager announces its script. */
export const textOf = oncePer(({ command, head, tail, complete }: Observation): string => {
  const text = complete ? head : `${head}\n${tail}`;
  return /\b(?:npm|pnpm|yarn|bun)\b/.test(command) ? text.replace(NPM_BANNER, '') : text;
});

/** Its lines that are not blank. */
export const ownLines = oncePer((seen: Observation): string[] => linesOf(textOf(seen)));

export const failuresOf = oncePer((seen: Observation) => readFailures(textOf(seen)));

/** The lines that report one of these kinds of failure. */
export const failureLines = (seen: Observation, ...kinds: FailureKind[]): string[] =>
  failuresOf(seen).flatMap(({ kind, line }) => (kinds.includes(kind) ? line : []));

/** The first line that reports a failure of none of these kinds. One line may be of several kinds. */
export function failureBesides(seen: Observation, ...kinds: FailureKind[]): string | undefined {
  const allowed = new Set(failureLines(seen, ...kinds));
  return failuresOf(seen).find(({ line }) => !allowed.has(line))?.line;
}

/** Names that a test lacks when it has forgotten an import of its own. */
const TEST_TOOLING =
  /(?:undefined: |name '|ReferenceError: |find name ')(?:assert|require|expect|describe|it|test|vi|jest|before\w*|after\w*|testing|pytest|unittest|mock|Mock|MagicMock|AsyncMock|patch|fmt|os|io|fs|sys|re|path|Path|filepath|strings|bytes|errors|context|json|time|asyncio|http|httptest|reflect|slices|sync)\b/;

/** A line which shows that the test itself is broken, whatever the code under test lacks. */
export const brokenTestLine = (seen: Observation): string | undefined =>
  failureLines(seen, 'syntax')[0] ?? failureLines(seen, 'not-defined').find((line) => TEST_TOOLING.test(line));

/** The part of "5 passed, 1 skipped" that a plan's "5 passed" leaves out. */
export const BAD_NEWS =
  /\b[1-9]\d* (?:warning|skipped|failed|error|xfailed|xpassed|ignored|deselected|todo)|\b(?:skipped|failures|errors)=[1-9]|^not |\[no test/;

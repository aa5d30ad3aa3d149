import type { Check, CheckOf } from '../steps/reading';
import { namesError } from '../steps/reasons';
import { listed, plural } from '../text/words';
import { linesOf, shown } from './judge-output';
import { needlePattern } from './needle';
import { isNoise } from './noise';
import type { Observation } from './observer';
import { rule, unknown, type Ruling } from './verdict';

const SUMS_UP_ERRORS =
  /could not compile|aborting due to|\b\d+ errors?\b|^\s*(?:ERROR|FAIL(?:ED)?)\b|^Traceback|test failed|ld returned|Failed to import|while importing|^npm /;

const GO_ERROR = /^\S+\.go:\d+:\d+: /;

const errorsIn = ({ head }: Observation): string[] =>
  linesOf(head).filter((line) => (isNoise('error', line) || GO_ERROR.test(line)) && !SUMS_UP_ERRORS.test(line));

export function judgeErrorCount({ count }: CheckOf<'error-count'>, seen: Observation): Ruling {
  const found = errorsIn(seen).length;
  return seen.complete && found > 0
    ? rule(found === count, plural(found, 'error'))
    : unknown('its errors cannot be counted');
}

export function judgeOnlyError({ text, or = [] }: CheckOf<'only-error'>, seen: Observation): Ruling {
  if (!seen.sightings.has(text)) return rule(false, 'it is not in the output');
  if (!seen.complete) return unknown('the output is too long to compare every error');
  const other = errorsIn(seen).find((line) => ![text, ...or].some((one) => needlePattern(one).test(line)));
  return rule(other === undefined, other === undefined ? 'no other error' : shown(other));
}

const EXCEPTION = /\b[A-Z]\w*(?:Error|Exception)\b/g;
const RAISED = /(?:^(?:E\s+|\s*name: '|\s*)|:\d+: |- )(?:[\w.]+\.)?([A-Z]\w*(?:Error|Exception))(?=[:']|$| \[)/;

/** Of several failures, one may have another cause than the exceptions that the step names. */
export function otherException(check: CheckOf<'prints'>, all: Check[], seen: Observation): string | undefined {
  if ((seen.tests?.failed ?? 0) < 2 || check.text.search(EXCEPTION) < 0) return undefined;
  const named = all.flatMap((other) => (other.kind === 'prints' ? (other.text.match(EXCEPTION) ?? []) : []));
  // Without "each", plain failed assertions may stand beside the named errors.
  const allowed = new Set(check.perFailure ? named : [...named, 'AssertionError']);
  return linesOf(seen.head).find((line) => line.length < 1000 && !allowed.has(RAISED.exec(line)?.[1] ?? named[0]!));
}

/** A traceback quotes source, so a name somewhere in the output is not yet what the error is about. */
export function judgeBlame({ text, each }: CheckOf<'blames'>, all: Check[], seen: Observation): Ruling {
  const kinds = all
    .filter(namesError)
    .flatMap((check) => check.text.match(/\w*(?:Error|Exception)\b|\b(?:E|TS)\d{4}/g) ?? []);
  const opening = new RegExp(String.raw`\b(?:${kinds.join('|')})(?:\]| \[\w+\])?: (?!Failed to import).*(?<!\.\.\.)$`);
  const messages =
    kinds.length === 0 ? [] : linesOf(seen.head).flatMap((line) => opening.exec(line.slice(0, 1000)) ?? []);
  const sighting = seen.sightings.get(text);
  if (!sighting) return rule(false, messages.length > 0 ? shown(messages[0]) : 'it is not in the output');
  // Some runners print the kind and the message on lines of their own.
  if (messages.length === 0) return rule(true, shown(sighting.line));
  const names = all.flatMap((check) => (check.kind === 'blames' ? check.text : []));
  const stray = messages.find((message) => !names.some((name) => needlePattern(name).test(message)));
  const own = messages.find((message) => needlePattern(text).test(message));
  return own === undefined || (each && new Set(kinds).size === 1 && stray !== undefined)
    ? unknown(shown(stray ?? messages[0]))
    : rule(true, shown(own));
}

const CRASHES =
  /^panic: |^called `\w+::(?:unwrap|expect)|^index out of bounds|^attempt to \w+|^not (?:yet )?implemented/;

export function judgeByAssertion(all: Check[], seen: Observation): Ruling {
  if (seen.tests?.broken.length) return rule(false, `${listed(seen.tests.broken)} did not load`);
  if (!seen.complete) return unknown('the output is too long to compare every failure');
  const named = all.flatMap((check) => (check.kind === 'omits' || !('text' in check) ? [] : check.text));
  const other = linesOf(seen.head).find((line) => {
    const raised = line.length < 1000 ? (RAISED.exec(line)?.[1] ?? CRASHES.exec(line)?.[0]) : undefined;
    return raised !== undefined && raised !== 'AssertionError' && !named.some((text) => text.includes(raised));
  });
  return rule(other === undefined, other === undefined ? 'no other kind of failure' : shown(other));
}

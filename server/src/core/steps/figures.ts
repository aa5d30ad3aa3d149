import { asPath } from '../plan/path-mentions';
import type { CommandKind } from './command-kind';
import type { Stated } from './rule';
import type { Sentence } from './sentence';
import { HAS_NUMBER, matchesIn, toNumber, wording } from './vocabulary';

const NUMBER = wording(
  String.raw`(?<!\b(?:test|check|case|step|task|line|version|python|node) |#)(?<value>{N})(?: (?:(?:test|source|new|given) )?(?<unit>files?|suites?|targets?|packages?|modules?|binaries|programs?|scripts?|snapshots?|cancelled|deselected|filtered|measured))?`,
  'gi',
);
const POINTS_BACK = /\b(?:the|other|those|these|all|its|same|first|last|every|each|no|not|any) $/i;
const COUNTS_FAILURES = /^ (?:(?:tests )?in all|of (?:them|the)|are|is|raise|say|give|with|on|times)\b/;
const IS_BOUND = /\b(?:above|below|under|over|than|least|most|within|about|around) $/i;

/** The one file or target that the words around a number name. */
function nameBeside(sentence: Sentence, at: number): number | undefined {
  const from = at - /(?:(?! and )[^,:;()—–·¤])*$/.exec(sentence.text.slice(0, at))![0].length;
  const to = at + /^(?:(?! and )[^,:;()—–·¤])*/.exec(sentence.text.slice(at))![0].length;
  const spans = sentence.spansIn(from, to).filter((span) => /^[\w./:-]+$/.test(sentence.literal(span)));
  return spans.length === 1 ? spans[0] : undefined;
}

/** Numbers that no wording explains. Each must be borne out by the output, or a person is asked. */
export function readFigures(sentence: Sentence, kind: CommandKind, red: boolean): Stated[] {
  const stated: Stated[] = [];
  for (const { 0: words, index, groups } of HAS_NUMBER.test(sentence.text) ? matchesIn(sentence.text, NUMBER) : []) {
    const { value, unit } = groups as { value: string; unit?: string };
    const preceding = sentence.text.slice(0, index);
    const closesClause = /^(?:[.,;)]|$)/.test(sentence.text.slice(index + words.length));
    const isPronoun =
      !/\d/.test(value) &&
      (/^one$/i.test(value) ||
        (POINTS_BACK.test(preceding) && (!closesClause || red || (kind !== 'tests' && !/its $/.test(preceding)))));
    // A failure's values are in the output, but as digits.
    const isProse = red && !/\d/.test(value) && !COUNTS_FAILURES.test(sentence.original.slice(index + words.length));
    if (isPronoun || isProse || IS_BOUND.test(preceding)) continue;
    const span = red ? undefined : nameBeside(sentence, index);
    const name = span === undefined ? undefined : sentence.literal(span);
    const beside = name !== undefined && (kind === 'tests' || asPath(name)) ? name : undefined;
    const to = index + words.length;
    stated.push({
      from: index,
      to,
      check:
        kind === 'tests' && !red && sentence.isStressed(index)
          ? { kind: 'count', of: 'all', count: toNumber(value) }
          : {
              kind: 'figure',
              value: toNumber(value),
              unit,
              beside,
              ofTests: kind === 'tests',
              isPart: /^ (?:in|from|for) the (?:other|old|latter)/.test(sentence.text.slice(to)),
            },
    });
    sentence.strike(index, to);
    if (beside !== undefined) sentence.strike(span!, span! + 1);
  }
  return stated;
}

import { oncePer } from '../text/memo';
import { wordSet } from '../text/words';
import type { Meaning } from './meaning';
import { compile, match, mayStartWith, type Match, type Part } from './pattern';
import { RULES, type Rule, type Slots } from './rules';
import type { Token } from './tokens';
import { PHRASES, SLOTS } from './vocabulary';

/** A stretch of tokens that one rule matches. */
export interface Clause {
  rule: Rule;
  meanings: Meaning[];
  from: number;
  to: number;
}

/** Between two clauses stands one or more of these… */
export const SEPARATORS = wordSet(', and then : ; — ( ) → + .');
/** …unless the second opens with one of these, or the first gives a command or leads to the second. */
const OPENS_CLAUSE = wordSet('with without because on to no');
/** An unread tail starts at one of these. */
const TAIL_MARKS = wordSet('— : ; ( → because');
/** Past it a sentence is unread, which keeps the time for a plan in line with its length. */
const MOST_TOKENS = 200;

const VOCABULARY = { phrases: PHRASES, slots: SLOTS };

export const partsOf = oncePer((rule: Rule): Part[] => compile(rule.pattern, VOCABULARY));

/** The grammar's own words, and the rules that can start with each, worked out as they are needed. */
const indexOf = oncePer((topics: typeof RULES) => {
  const rules = Object.values(topics).flat();
  const words = new Set(
    [...rules.map(({ pattern }) => pattern), ...Object.values(PHRASES)].join(' ').split(/[\s[\]()|]/),
  );
  return { rules, words, openedBy: new Map<string, Rule[]>() };
});

function rulesOpenedBy(token: Token): Rule[] {
  const { rules, words, openedBy } = indexOf(RULES);
  const isOwn = words.has(token.key) || /^[<(]/.test(token.key);
  const key = isOwn ? `${token.key} ${token.items?.length === 1}` : `another word ${SLOTS.topic(token)}`;
  if (!openedBy.has(key))
    openedBy.set(
      key,
      rules.filter((rule) => mayStartWith(partsOf(rule), token)),
    );
  return openedBy.get(key)!;
}

function clauseOf(rule: Rule, from: number, { end, slots }: Match): Clause {
  const values = Object.entries(slots).map(([name, token]) => [name, token.number ?? token]);
  return { rule, meanings: [rule.meaning(Object.fromEntries(values) as Slots)].flat(), from, to: end };
}

/** Every clause that starts at this token. */
export function clausesAt(tokens: Token[], from: number): Clause[] {
  const clauses: Clause[] = [];
  for (const rule of rulesOpenedBy(tokens[from]!)) {
    match(partsOf(rule), tokens, { end: from, slots: {} }, (found) => {
      if (!clauses.some((one) => one.rule === rule && one.to === found.end)) clauses.push(clauseOf(rule, from, found));
    });
  }
  return clauses;
}

const leadsOn = ({ meanings: [first] }: Clause): boolean => ['run', 'repeat', 'announces'].includes(first!.kind);

/** "Run" before a command, or "Expected" before a fence, is part of that clause and not one of its own. */
const isPartOfNext = (clause: Clause, longer: Clause[]): boolean =>
  clause.meanings[0]!.kind === 'announces' &&
  longer.some(({ to, meanings }) => to > clause.to && meanings[0]!.kind !== 'announces');

/** For each place at which a clause can end, the rows of clauses that lead there. Two are enough to show ambiguity. */
function readingsOf(tokens: Token[]): Map<number, Clause[][]> {
  const readings = new Map<number, Clause[][]>([[0, [[]]]]);
  for (let end = 0; end < tokens.length; end++) {
    for (const row of readings.get(end) ?? []) {
      const last = row.at(-1);
      for (let from = end; from < tokens.length; from++) {
        const { key } = tokens[from]!;
        const mayStart = !last || from > end || leadsOn(last) || OPENS_CLAUSE.has(key) || SEPARATORS.has(key);
        const clauses = mayStart ? clausesAt(tokens, from) : [];
        for (const clause of clauses.filter((one) => !isPartOfNext(one, clauses)))
          readings.set(clause.to, [...(readings.get(clause.to) ?? []), [...row, clause]].slice(0, 2));
        if (!SEPARATORS.has(key)) break;
      }
    }
  }
  return readings;
}

/**
 * Reads the tokens from the first to the last, in one way only. Failing that, it reads the longest head that ends
 * where a tail is marked off, and failing that, nothing.
 */
export function parse(tokens: Token[]): Clause[] {
  if (tokens.length > MOST_TOKENS) return [];
  const readings = [...readingsOf(tokens)].sort(([a], [b]) => b - a);
  for (const [end, [row, other]] of readings) {
    const rest = tokens.slice(end).map(({ key }) => key);
    const next = rest.findIndex((key) => !SEPARATORS.has(key));
    const isWhole = next < 0;
    const isMarkedOff = rest.slice(0, next + 1).some((key) => TAIL_MARKS.has(key) || key === ')');
    if (!other && (isWhole || isMarkedOff)) return row!;
  }
  return [];
}

import type { Answer } from './calls';

export const USUAL_CHARACTERS = 10_000;

/** Tried in turn: the most items of a list, and the most characters of a text. Texts hold code, so they go last. */
const CUTS = [
  [50, 6000],
  [20, 6000],
  [10, 6000],
  [5, 6000],
  [3, 6000],
  [5, 1500],
  [3, 1500],
  [2, 1500],
  [1, 1500],
  [1, 400],
  [0, 200],
] as const;

const TROUBLE = new Set(['error', 'stale', 'missing', 'ambiguous', 'no-file', 'failed', 'differs', 'absent']);
const DOUBT = new Set(['warning', 'review', 'manual', 'altered', 'partial']);
const SETTLED = new Set(['done', 'applied', 'passed', 'ticked', 'held', 'exact', 'found']);

const isRecord = (value: unknown): value is Answer => typeof value === 'object' && value !== null;

/** How much an item of a list needs a look, from 0 to 3. */
function urgency(item: unknown): number {
  if (!isRecord(item)) return 1;
  const findings: unknown[] = Array.isArray(item.diagnostics) ? item.diagnostics : [];
  const ofFindings = findings.reduce((most: number, finding) => Math.max(most, urgency(finding)), 0);
  if (ofFindings > 1) return ofFindings;
  const word = String(item.severity ?? item.state ?? item.result ?? item.landed ?? item.work);
  if (item.finished || SETTLED.has(word)) return 0;
  return TROUBLE.has(word) ? 3 : DOUBT.has(word) ? 2 : 1;
}

function mostUrgent(items: unknown[], count: number): unknown[] {
  const ranked = items.map((item, at) => ({ at, urgency: urgency(item) })).sort((a, b) => b.urgency - a.urgency);
  const kept = new Set(ranked.slice(0, count).map(({ at }) => at));
  return items.filter((_, at) => kept.has(at));
}

function cut(answer: Answer, mostItems: number, mostCharacters: number): { kept: Answer; leftOut: object } {
  const leftOut: Record<string, number> = {};
  const count = (name: string, more: number): number => (leftOut[name] = (leftOut[name] ?? 0) + more);
  const visit = (value: unknown, name: string): unknown => {
    if (typeof value === 'string' && value.length > mostCharacters) {
      const more = value.length - mostCharacters;
      count('characters', more);
      // A report names the step at its start, and has the failure at its end.
      return `${value.slice(0, mostCharacters / 2)}\n[${more} characters left out]\n${value.slice(-mostCharacters / 2)}`;
    }
    if (Array.isArray(value)) {
      if (value.length > mostItems) count(name, value.length - mostItems);
      return mostUrgent(value, mostItems).map((item) => visit(item, name));
    }
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, visit(inner, key)]));
  };
  return { kept: visit(answer, '') as Answer, leftOut };
}

/** An answer that a model can afford to read: what needs a look stays, and the rest is counted. */
export function shortenAnswer(answer: Answer, callId: number, limit: number): Answer {
  const whole = JSON.stringify(answer).length;
  if (whole < limit) return answer;
  const { next, ...rest } = answer;
  const more = `Name fewer plans, or call \`result\` with id ${callId} and a larger max_characters. All of it has ${whole}.`;
  let shortened = answer;
  for (const [mostItems, mostCharacters] of CUTS) {
    const { kept, leftOut } = cut(rest, mostItems, mostCharacters);
    shortened = { next, left_out: leftOut, more, ...kept };
    if (JSON.stringify(shortened).length < limit) break;
  }
  return shortened;
}

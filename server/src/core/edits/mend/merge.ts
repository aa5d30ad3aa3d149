import { indentOf } from '../../text/lines';
import { hasWords } from '../applied/blocks';
import { indenterFor, indentLines, type IndentPair } from '../indentation';
import { lineChanges, type LineChange } from '../line-changes';
import type { Pair } from '../widen';
import type { Refusal } from './follow';

/** How the lines just outside the block were indented when it last fitted, and how they are now. */
export interface Neighbours {
  above?: IndentPair;
  below?: IndentPair;
}

const SAME_LINES = { refusal: 'the file has changed in the very lines that the edit changes' };
const TWO_READINGS = { refusal: 'the nesting around its new lines has changed, so they could go inside or outside' };

/** White space aside, though not that which parts two words. */
const spaced = (text: string): string => (text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? []).join(' ');

const isBlank = (line: string): boolean => line.trim() === '';

/** A three-way merge: what the file's present lines become under the edit. New lines take the file's indentation. */
export function merge(pair: Pair, present: string, fileText: string, neighbours: Neighbours = {}): string | Refusal {
  const [base, current] = [pair.before.split('\n'), present.split('\n')];
  const intended = lineChanges(base, pair.after === '' ? [] : pair.after.split('\n'));
  const drift = lineChanges(base.map(spaced), current.map(spaced));
  const isWhiteSpace = ({ from, to, lines }: LineChange): boolean =>
    spaced(base.slice(from, to).join(' ')) === spaced(lines.join(' '));
  const changed = drift.filter((change) => !isWhiteSpace(change));
  const isKept = (at: number): boolean => hasWords(base[at]) && !changed.some(({ from, to }) => from <= at && at < to);
  if (changed.length > 0 && !base.some((_, at) => isKept(at))) return SAME_LINES;
  if (changed.some((a) => intended.some((b) => collide(a, b)))) return SAME_LINES;

  const moved = (at: number, isEnd: boolean): number =>
    drift.reduce(
      (sum, { from, to, lines }) =>
        to < at || (to === at && (from < to || !isEnd)) ? sum + lines.length - (to - from) : sum,
      at,
    );
  const pairAt = (at: number, found: number): IndentPair[] =>
    isBlank(base[at] ?? '') || isBlank(current[found] ?? '') ? [] : [[indentOf(base[at]!), indentOf(current[found]!)]];
  const alignedIn = (from: number, to: number): IndentPair[] =>
    base.flatMap((_, at) => {
      const rewritten = drift.find((change) => change.from <= at && at < change.to);
      return from <= at && at < to && (!rewritten || rewritten.from === at) ? pairAt(at, moved(at, false)) : [];
    });

  const merged = [...current];
  for (const change of widened(intended, drift.filter(isWhiteSpace), base).reverse()) {
    const { from, to, lines } = change;
    const [start, end] = from === to ? [moved(from, false), moved(from, false)] : [moved(from, false), moved(to, true)];
    const own = alignedIn(from, to);
    const around = (): IndentPair[] => {
      const [above, below] = [
        base.findLastIndex((line, at) => at < from && !isBlank(line)),
        base.findIndex((line, at) => at >= to && !isBlank(line)),
      ];
      const inside = [
        ...pairAt(
          above,
          current.findLastIndex((line, at) => at < start && !isBlank(line)),
        ),
        ...pairAt(
          below,
          current.findIndex((line, at) => at >= end && !isBlank(line)),
        ),
      ];
      const hasShifted = [...own, ...inside].some(([quoted, found]) => quoted !== found);
      const outside = [above < 0 && neighbours.above, below < 0 && neighbours.below].filter((one) => !!one);
      return hasShifted ? [...inside, ...outside] : inside;
    };
    const addsLines =
      lines.filter((line) => !isBlank(line)).length > base.slice(from, to).filter((line) => !isBlank(line)).length;
    const binding = addsLines ? [...own, ...around()] : own;
    const fit = (pairs: IndentPair[]): string[] | undefined => {
      const indenter = indenterFor(pairs, `${pair.before}\n${pair.after}`, fileText);
      return indenter && indentLines(lines, indenter);
    };
    const fitted = lines.length === 0 ? [] : (fit([...binding, ...alignedIn(0, base.length)]) ?? fit(binding));
    if (!fitted) return TWO_READINGS;
    merged.splice(start, end - start, ...fitted);
  }
  return merged.join('\n');
}

function collide(a: LineChange, b: LineChange): boolean {
  const bothInsert = a.from === a.to && b.from === b.to;
  return bothInsert ? a.from === b.from : a.from < b.to && b.from < a.to;
}

/** Lines that were wrapped anew are replaced as a whole, where the edit changes any of them. */
function widened(intended: LineChange[], rewrapped: LineChange[], base: string[]): LineChange[] {
  const result: LineChange[] = [];
  for (const change of intended) {
    const touched = rewrapped.filter((other) => other.from < change.to && change.from < other.to);
    const [from, to] = [
      Math.min(change.from, ...touched.map((one) => one.from)),
      Math.max(change.to, ...touched.map((one) => one.to)),
    ];
    const last = result.at(-1);
    const shares = last !== undefined && from < last.to;
    const head = shares
      ? last.lines.slice(0, last.lines.length - (last.to - change.from))
      : base.slice(from, change.from);
    const whole = {
      from: shares ? result.pop()!.from : from,
      to,
      lines: [...head, ...change.lines, ...base.slice(change.to, to)],
    };
    result.push(whole);
  }
  return result;
}

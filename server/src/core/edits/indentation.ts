import { indentOf } from '../text/lines';

/** A line's indentation in the plan, and in the file. */
export type IndentPair = [quoted: string, found: string];

/** Turns the plan's indentation into the file's. It has no answer for one that would fall off the left edge. */
export type Indenter = (indent: string) => string | undefined;

/** The one rule that gives each pair's second indentation from its first. `block` and `text` show each side's steps. */
export function indenterFor(pairs: IndentPair[], block: string, text: string): Indenter | undefined {
  if (pairs.every(([quoted, found]) => quoted === found)) return (indent) => indent;
  const outermost = pairs.reduce((least, pair) => (pair[0].length < least[0].length ? pair : least));
  const rules = [byLevels(outermost, stepOf(block), stepOf(text)), byShift(outermost), byScale(pairs)];
  return rules.find((rule) => rule && pairs.every(([quoted, found]) => rule(quoted) === found));
}

/** Nothing if a line has no place in the file's indentation. Blank lines stay blank. */
export function indentLines(lines: string[], indenter: Indenter): string[] | undefined {
  const indents = lines.map((line) => (line.trim() === '' ? indentOf(line) : indenter(indentOf(line))));
  return indents.includes(undefined) ? undefined : lines.map((line, at) => indents[at]! + line.trimStart());
}

const SAMPLE = 100_000;

/** The commonest step from one line's indentation to a deeper one. */
function stepOf(text: string): string | undefined {
  const indents = text.slice(0, SAMPLE).match(/^[ \t]*(?=[^\s*])/gm) ?? [];
  const counts = new Map<string, number>();
  indents.forEach((indent, at) => {
    const above = indents[at - 1] ?? indent;
    const step = indent.startsWith(above) ? indent.slice(above.length) : '';
    if (step !== '') counts.set(step, (counts.get(step) ?? 0) + 1);
  });
  return [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || a.length - b.length)[0]?.[0];
}

/** Each of the plan's steps becomes one of the file's: four spaces for a tab, or for two. */
function byLevels([quoted, found]: IndentPair, planStep?: string, fileStep?: string): Indenter | undefined {
  if (planStep === undefined || fileStep === undefined) return undefined;
  return (indent) => {
    const levels = (indent.length - quoted.length) / planStep.length;
    if (!Number.isInteger(levels)) return undefined;
    if (levels >= 0) return found + fileStep.repeat(levels);
    const outdent = fileStep.repeat(-levels);
    return found.endsWith(outdent) ? found.slice(0, -outdent.length) : undefined;
  };
}

function byShift([quoted, found]: IndentPair): Indenter {
  const common = found.endsWith(quoted) ? quoted.length : quoted.endsWith(found) ? found.length : 0;
  const [removed, added] = [quoted.slice(0, quoted.length - common), found.slice(0, found.length - common)];
  return (indent) => {
    const shifted = indent.startsWith(removed) ? added + indent.slice(removed.length) : undefined;
    // A mix of tabs and spaces that the file does not have would be a guess at its style.
    return shifted !== found && shifted?.includes('\t ') ? undefined : shifted;
  };
}

/** For a file whose steps are uneven: the scale that two of the pairs show. */
function byScale(pairs: IndentPair[]): Indenter | undefined {
  const [quoted, found] = pairs[0]!;
  const other = pairs.find(([indent]) => indent.length !== quoted.length);
  const character = pairs.find(([, indent]) => indent !== '')?.[1][0];
  if (!other || !character) return undefined;
  const scale = (other[1].length - found.length) / (other[0].length - quoted.length);
  const isUsual = [1 / 8, 1 / 4, 1 / 2, 2, 4, 8].includes(scale);
  return (indent) => {
    const length = found.length + (indent.length - quoted.length) * scale;
    return isUsual && Number.isInteger(length) && length >= 0 ? character.repeat(length) : undefined;
  };
}

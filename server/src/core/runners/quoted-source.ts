import { addTo } from '../text/groups';
import { indentOf } from '../text/lines';
import { Prefixes } from './prefixes';

interface OutputLine {
  whole: string;
  prefix: string;
  /** Without a workspace tool's prefix. */
  text: string;
}

const LONGEST_LINE = 2000;
/** A line of a code frame: `> 3 | a()`, the `|  ^` under it, or rustc's `3 + use a;`. */
const NUMBERED = /^[\s#>]*\d+ *[|│]/;
const SUGGESTED = /^ *\d+ [+~-] /;
const UNNUMBERED = /^[\s#]*[|│╵·:](?: |$)/;
const CARETS = /^(?:[#E] )? *[\^~][\^~ ]*$/;
const DIFFERENCE = /^[\s#]*[+-] /;
const PYTHON_FRAME = /^ *File ".*", line \d+|^\S.*:\d+: in \S+$/;
const PYTEST_FAILURE = /^_+ .+ _+$/;
const PYTEST_SECTION = /^(?:-+ Captured|=+ )/;
const RSPEC_SOURCE = /^ +Failure\/Error: /;

/** The output, less the lines of source that its errors quote. A reason that stands only in those is not the cause. */
export const withoutQuotedSource = (output: string): string => {
  const lines = linesOf(output);
  const kept = new Set(unquotedByPackage(lines).flat());
  return lines.flatMap((line) => (kept.has(line) ? line.whole : [])).join('\n');
};

/** The same lines without prefixes, one text for each package. */
export const messagesOf = (output: string): string[] =>
  unquotedByPackage(linesOf(output)).map((lines) => lines.map(({ text }) => text).join('\n'));

function linesOf(output: string): OutputLine[] {
  const prefixes = new Prefixes();
  return output.split(/\r?\n/).map((whole) => {
    const { prefix = '', rest = whole } = prefixes.split(whole) ?? {};
    return { whole, prefix, text: rest.slice(0, LONGEST_LINE) };
  });
}

function unquotedByPackage(lines: OutputLine[]): OutputLine[][] {
  const packages = new Map<string, OutputLine[]>();
  for (const line of lines) addTo(packages, line.prefix, line);
  return [...packages.values()].map((own) => {
    const texts = own.map(({ text }) => text);
    const quoted = new Set([...inCodeFrames(texts), ...aboveCarets(texts), ...inTracebacks(texts)]);
    return own.filter(({ text }, at) => !quoted.has(at) && !RSPEC_SOURCE.test(text));
  });
}

/** Numbered lines are a code frame, and not a table, if something points into them. */
function* inCodeFrames(lines: string[]): Generator<number> {
  let numbered: number[] = [];
  let isPointedAt = false;
  for (const [at, line] of [...lines, ''].entries()) {
    if (NUMBERED.test(line) || (isPointedAt && SUGGESTED.test(line))) numbered.push(at);
    else if (UNNUMBERED.test(line) || CARETS.test(line)) isPointedAt = true;
    else {
      if (isPointedAt) yield* numbered;
      [numbered, isPointedAt] = [[], false];
    }
  }
}

function* aboveCarets(lines: string[]): Generator<number> {
  for (const [at, line] of lines.entries()) if (CARETS.test(lines[at + 1] ?? '') && !DIFFERENCE.test(line)) yield at;
}

/** Python indents source under each frame, and pytest shows the whole test above its `E` lines. */
function* inTracebacks(lines: string[]): Generator<number> {
  let frameIndent = Infinity;
  let inPytestFailure = false;
  for (const [at, whole] of lines.entries()) {
    if (PYTEST_FAILURE.test(whole)) inPytestFailure = true;
    else if (PYTEST_SECTION.test(whole)) inPytestFailure = false;
    const line = whole.replace(/^E {3}/, '');
    if (PYTHON_FRAME.test(line)) frameIndent = indentOf(line).length;
    else if (indentOf(line).length > frameIndent || (inPytestFailure && /^[ >]/.test(whole))) yield at;
    else frameIndent = Infinity;
  }
}

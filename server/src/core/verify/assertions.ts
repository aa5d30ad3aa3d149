// Whether a test still demands all that the plan's version of it does, in whatever words.
import type { Item, Outline, Token } from '../syntax/outline';
import { contains } from '../text/span';
import { wordSet } from '../text/words';

/** A test, in the block or file that holds it. */
export interface TestCode {
  item: Item;
  outline: Outline;
}

const ASSERTS = /^(?:(?:debug_)?assert\w*|expect|require|raises)$/i;
const FAILS_IN_GO = /^(?:Error|Fatal|Fail)(?:f|Now)?$/;
const TAKES_ONE_VALUE = /^(?:assert|ok)$|(?:True|False|Nil|Null|None|Error|Empty)$/;
const EQUALS =
  /^(?:===?|is|toBe|assert_eq|isEqualTo|(?:to|assert)?(?:deep)?(?:strict)?Equals?|Nil|NoError|toBeNull|assertIsNone)$/i;
const NO_DEMAND = wordSet(
  'assert assertTrue assertThat expect require ok True nil null None . , ; : ( ) [ ] { } await',
);
const LOOSENS = wordSet('not ! or ||');
const RUNS_FOR_ROWS = wordSet('for each parametrize ParameterizedTest');

const tokensOf = ({ item, outline }: TestCode): Token[] => outline.tokens.filter((token) => contains(item, token));
const isNumber = ({ text }: Token): boolean => /^\d/.test(text);
const valueOf = ({ kind, text }: Token): string =>
  kind === 'string' ? `"${text.replace(/^\w*["'`]+|["'`]+$|\\(?=["'`])/g, '').replaceAll('"', "'")}"` : text;
const count = (words: string[], matches: (word: string) => boolean): number => words.filter(matches).length;

export function isWeakened(planned: TestCode, actual: TestCode): boolean {
  const catches = (test: TestCode): number =>
    count(tokensOf(test).map(valueOf), (word) => /^(?:catch|except)$/.test(word));
  if (catches(actual) > catches(planned) || lacksRows(planned, actual)) return true;
  const left = assertionsOf(actual, () => true);
  // Only what a variable expects counts, as a test may honestly be set up otherwise.
  return assertionsOf(planned, (variable) => /^(?:expect|want)/.test(variable)).some((wanted) => {
    const distance = ({ own }: Assertion): number => count(own, (word) => !wanted.own.includes(word));
    const [closest] = left.filter((one) => meets(one, wanted)).sort((a, b) => distance(a) - distance(b));
    if (closest) left.splice(left.indexOf(closest), 1);
    return !closest;
  });
}

/** A test that runs for each row of a table has lost rows, or their numbers. */
function lacksRows(planned: TestCode, actual: TestCode): boolean {
  if (!tokensOf(planned).some(({ text }) => RUNS_FOR_ROWS.has(text))) return false;
  const [cells, inFile] = [cellsOf(planned), new Set(actual.outline.tokens.map(valueOf))];
  const lost = cells.filter((cell) => !inFile.has(valueOf(cell)));
  return lost.length > 0 && (lost.some(isNumber) || cellsOf(actual).length < cells.length);
}

/** The values in lists within a list. */
function cellsOf(test: TestCode): Token[] {
  const open: { bracket: string; isRow: boolean }[] = [];
  return tokensOf(test).filter((token, at, all) => {
    const isRow = /^[[{]$/.test(open.at(-1)?.bracket ?? '') && /^[[{,]$/.test(all[at - 1]!.text);
    if (depthChange(token) > 0) open.push({ bracket: token.text, isRow });
    if (depthChange(token) < 0) open.pop();
    return open.at(-1)?.isRow && (token.kind === 'string' || isNumber(token));
  });
}

/** The calls, members, operators and values of an assertion. Renaming a variable changes none of them. */
interface Assertion {
  own: string[];
  /** With those of the values that its variables were given. */
  all: string[];
}

function meets(actual: Assertion, wanted: Assertion): boolean {
  const loosenings = ({ own }: Assertion): number => count(own, (word) => LOOSENS.has(word));
  return loosenings(actual) <= loosenings(wanted) && wanted.all.every((word) => actual.all.includes(word));
}

function assertionsOf(test: TestCode, follows: (variable: string) => boolean): Assertion[] {
  const { text } = test.outline;
  const tokens = tokensOf(test).filter((token) => contains(test.item.body ?? test.item, token));
  const valueGiven = (variable: Token): Token[] => {
    const at = tokens.findLastIndex(
      (token, index) =>
        token.text === variable.text && token.start < variable.start && /^:?=$/.test(tokens[index + 1]?.text ?? ''),
    );
    return at < 0 ? [] : tokens.slice(at + 2, statementEnd(tokens, at + 2, text));
  };

  const found: Assertion[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const end = assertionEnd(tokens, at, text);
    if (end === undefined) continue;
    const written = withoutMessage(tokens.slice(at, end));
    const own = demandsOf(written);
    const given = written.flatMap((token) =>
      token.kind === 'name' && follows(token.text) ? demandsOf(valueGiven(token)) : [],
    );
    found.push({ own, all: [...own, ...given] });
    at = end - 1;
  }
  return found;
}

/** Where the assertion that starts at a token ends, if one does. */
function assertionEnd(tokens: Token[], start: number, text: string): number | undefined {
  const word = (at: number): string => tokens[at]?.text ?? '';
  if (word(start) === 'if') {
    // Go asserts with a condition whose branch fails the test.
    const branch = tokens.findIndex((token, at) => at > start && token.text === '{' && text[token.end] === '\n');
    return branch > 0 && word(branch + 2) === '.' && FAILS_IN_GO.test(word(branch + 3)) ? branch : undefined;
  }
  const isCall = word(start) === 'assert' || ['(', '.', '!'].includes(word(start + 1));
  const isImport = word(start) === 'require' && word(start + 1) === '(';
  const isUnwrap = word(start) === 'expect' && word(start - 1) === '.' && tokens[start + 2]?.kind === 'string';
  const checksMock = word(start) === 'verify' && /^[;}]?$/.test(word(start - 1));
  const asserts = (ASSERTS.test(word(start)) || checksMock) && isCall && !isImport && !isUnwrap;
  return asserts ? statementEnd(tokens, start, text) : undefined;
}

const depthChange = ({ text }: Token): number => Number(/^[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));

function statementEnd(tokens: Token[], start: number, text: string): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const token = tokens[at]!;
    const isNewLine = at > start && text.slice(tokens[at - 1]!.end, token.start).includes('\n');
    if (depth === 0 && (token.text === ';' || (isNewLine && token.text !== '.'))) return at;
    if ((depth += depthChange(token)) < 0) return at;
  }
  return tokens.length;
}

/** A string that follows all the values that an assertion takes is what it prints. */
function withoutMessage(tokens: Token[]): Token[] {
  const open = tokens.findIndex(({ text }) => text === '(');
  const isKeyword = tokens[0]!.text === 'assert' && tokens[0]!.kind !== 'name';
  const callee = tokens.slice(0, open).findLast(({ kind }) => kind === 'name')?.text ?? '';
  let values = isKeyword || TAKES_ONE_VALUE.test(callee) ? 1 : 2;
  if (tokens[open + 1]?.text === 't') values++;
  let depth = isKeyword ? 1 : 0;
  const message = tokens.findIndex((token, at) => {
    depth += depthChange(token);
    return depth === 1 && token.text === ',' && --values <= 0 && tokens[at + 1]?.kind === 'string';
  });
  return message < 0 ? tokens : tokens.slice(0, message);
}

function demandsOf(tokens: Token[]): string[] {
  const failsIf = tokens[0]?.text === 'if';
  // What precedes a `;` in such a condition only sets the test up.
  const first = failsIf ? tokens.findLastIndex(({ text }) => text === ';') + 1 || 1 : 0;
  return tokens.slice(first).flatMap((token, at, all) => {
    const { kind, text } = token;
    const [previous, next] = [all[at - 1], all[at + 1]];
    if (failsIf ? text === '!=' : EQUALS.test(text)) return 'equal';
    const isVariable =
      kind === 'name' && /^[a-z_]/.test(text) && previous?.text !== '.' && !/^[(!]$/.test(next?.text ?? '');
    // A macro's mark, or TypeScript's "is not null".
    const isSuffix = text === '!' && previous?.end === token.start && /[\w)\]]$/.test(previous.text);
    return isVariable || isSuffix || NO_DEMAND.has(text) ? [] : valueOf(token);
  });
}

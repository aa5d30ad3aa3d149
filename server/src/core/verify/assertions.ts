import type { Item, Outline, Token } from '../syntax/outline';
import { contains } from '../text/span';
import { wordSet } from '../text/words';

const ASSERTS = /^(?:(?:debug_)?assert\w*|expect|require|raises)$/i;
const FAILS_IN_GO = /^(?:Error|Fatal|Fail)(?:f|Now)?$/;
const VALUES = wordSet('true false null nil undefined True False None');

/**
 * What each of a test's assertions demands: its calls, operators and literal values. The names of variables are left
 * out, since renaming one weakens nothing.
 */
export function assertionsOf(test: Item, outline: Outline): string[] {
  const tokens = outline.tokens.filter((token) => contains(test.body ?? test, token));
  const found: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const end = assertionEnd(tokens, at, outline.text);
    if (end === undefined) continue;
    // What precedes a `;` in a Go condition only sets the test up.
    const own = tokens.slice(at, end);
    found.push(
      shapeOf(
        own[0]!.text === 'if' ? [own[0]!, ...own.slice(own.findLastIndex(({ text }) => text === ';') + 1 || 1)] : own,
      ),
    );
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
  if (tokens[start]!.kind === 'string' || !ASSERTS.test(word(start)) || !isCall || isImport || isUnwrap)
    return undefined;
  let depth = 0;
  for (let at = start + 1; at < tokens.length; at++) {
    const isNewLine = text.slice(tokens[at - 1]!.end, tokens[at]!.start).includes('\n');
    if (depth === 0 && (word(at) === ';' || (isNewLine && word(at) !== '.'))) return at;
    depth += Number(/^[([{]$/.test(word(at))) - Number(/^[)\]}]$/.test(word(at)));
    if (depth < 0) return at;
  }
  return tokens.length;
}

function shapeOf(tokens: Token[]): string {
  const parts = tokens.map(({ kind, text }, at) => {
    if (kind === 'string') return `"${text.replace(/^\w*["'`]+|["'`]+$|\\(?=["'`])/g, '').replaceAll('"', "'")}"`;
    const isVariable = kind === 'name' && at > 0 && tokens[at - 1]!.text !== '.' && !VALUES.has(text);
    return isVariable ? '_' : text;
  });
  // Formatters add brackets, semicolons and trailing commas.
  return parts
    .filter((part, at) => !['(', ')', ';'].includes(part) && !(part === ',' && /^[)\]}]$/.test(parts[at + 1] ?? '')))
    .join(' ');
}

const withoutMessage = (shape: string): string => shape.replace(/ , "[^"]*"$/, '');

/** Whether two assertions demand the same. One may have a message that the other lacks. */
export const isSameAssertion = (a: string, b: string): boolean =>
  a === b || withoutMessage(a) === b || a === withoutMessage(b);

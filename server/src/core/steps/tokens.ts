import { CODE, type Prose } from '../markdown/prose';
import type { Span } from '../text/span';
import { readsAsCommand } from '../shell/programs';
import { QUOTATION } from './sentences';

/** A code span, a quotation, a name or an edit's id. Spans index `Prose.text`. */
export interface Item extends Span {
  text: string;
  /** For the edit that starts a range such as "L1 to L3". */
  through?: string;
}

/** What the grammar matches. */
export interface Token extends Span {
  /** A word in lower case, a mark, or a kind of value such as `<number>`. */
  key: string;
  /** For a number or a duration in milliseconds. */
  number?: number;
  /** One, or those of a list such as "`a`, `b` and `c`". */
  items?: Item[];
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MILLISECONDS: [RegExp, number][] = [
  [/^(?:ms|milliseconds?)$/, 1],
  [/^(?:s|secs?|seconds?)$/, 1000],
  [/^(?:mins?|minutes?)$/, 60_000],
];
const SAME_MARK: Record<string, string> = {
  '–': '—',
  '-': '—',
  '--': '—',
  '->': '→',
  '=>': '→',
  '（': '(',
  '）': ')',
  '：': ':',
};
const EDIT_ID = /^[A-Z]{1,3}\d{1,3}[a-z]?$/;
/** `parseDot`, `ParseDOT` and `parse_dot` are names even outside a code span. */
const IDENTIFIER = /^(?=\w+$)(?:[A-Za-z]*[a-z][A-Z]|[a-z]\w*_[a-z])/;
const TOKEN = new RegExp(
  String.raw`${QUOTATION.source}|\d{1,3}(?:,\d{3})+\b|\d+(?=(?:ms|s|min)\b)|[A-Z]+\d+(?=-[A-Z]+\d)|[\p{L}\p{N}_]+(?:[-'./][\p{L}\p{N}_]+)*|--|[-=]>|\S`,
  'gu',
);
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const RUN_VERB = /^(?:run|re-?run|execute)$/;

function wordTokens(text: string, span: Span): Token[] {
  const word = text.toLowerCase();
  const items = [{ ...span, text }];
  if (/^["“]./.test(text)) return [{ ...span, key: '<quote>', items: [{ ...span, text: text.slice(1, -1) }] }];
  if (/^[\d,]*\d$/.test(text)) return [{ ...span, key: '<number>', number: Number(text.replaceAll(',', '')) }];
  if (NUMBER_WORDS.includes(word)) return [{ ...span, key: '<number>', number: NUMBER_WORDS.indexOf(word) }];
  if (EDIT_ID.test(text)) return [{ ...span, key: '<edits>', items }];
  if (IDENTIFIER.test(text)) return [{ ...span, key: '<code>', items }];
  if (/^(?:do|does|is|are|should|must)n't$/.test(word))
    return [word.slice(0, -3), 'not'].map((key) => ({ ...span, key }));
  return [{ ...span, key: Object.hasOwn(SAME_MARK, word) ? SAME_MARK[word]! : word }];
}

/** A code span is a command if it follows "run" or starts with a known program, but never in an `Expected:` line. */
function codeKey(text: string, before: Token[], isExpectedLine: boolean): string {
  const keys = before.slice(-2).map(({ key }) => key);
  const verb = keys.at(-1) === ':' ? keys.at(-2) : keys.at(-1);
  if (EDIT_ID.test(text) && /^(?:make|apply|edits?|<edits>)$/.test(before.findLast(isNoJoint)?.key ?? ''))
    return '<edits>';
  if (RUN_VERB.test(verb ?? '') && !isExpectedLine) return '<command>';
  if (!readsAsCommand(text)) return '<code>';
  return isExpectedLine ? '<mention>' : '<command>';
}

const isNoJoint = ({ key }: Token): boolean => !/^(?:,|and|then|to|through|—|\/|\+)$/.test(key);

/** The key of the list that two tokens make with these words between them, if they make one. */
function listKey(first: string, joint: string, next: string): string | undefined {
  const isAnd = /^(?:,|and|, and)$/.test(joint);
  const isThen = /^(?:, )?(?:and )?then$/.test(joint);
  if (first === '<edits>' && next === first)
    return isAnd || isThen || /^(?:to|through|—)$/.test(joint) ? first : undefined;
  if (first === '<command>' && next === first) return joint.endsWith('and') && isAnd ? first : undefined;
  if (next !== '<code>' && next !== '<mention>') return undefined;
  if (/^<(?:code|mention|codes)>$/.test(first) && (isAnd || joint === '/')) return '<codes>';
  return /^<(?:code|mention|sequence)>$/.test(first) && isThen ? '<sequence>' : undefined;
}

/** Adds a token, or joins it to the list or number before it. */
function add(tokens: Token[], token: Token): void {
  const previous = tokens.at(-1);
  const scale = previous?.key === '<number>' && MILLISECONDS.find(([unit]) => unit.test(token.key))?.[1];
  if (scale)
    return void Object.assign(previous, { key: '<duration>', number: previous.number! * scale, end: token.end });

  if (!token.items) return void tokens.push(token);

  const at = tokens.findLastIndex(isNoJoint);
  const joint =
    at < 0
      ? ''
      : tokens
          .slice(at + 1)
          .map(({ key }) => key)
          .join(' ');
  const list = tokens[at];
  // In a list of files, `bin/tool` is one more.
  const isPath = token.key === '<command>' && list?.key !== '<command>' && /^\w\S*\/\S+$/.test(token.items[0]!.text);
  const key = list && listKey(list.key, joint, isPath ? '<code>' : token.key);
  if (!key) return void tokens.push(token);
  if (/^(?:to|through|—)$/.test(joint))
    Object.assign(list.items!.at(-1)!, { through: token.items[0]!.text, end: token.end });
  else list.items!.push(...token.items);
  Object.assign(list, { key, end: token.end });
  tokens.length = at + 1;
  // Only the "and" shows that the commands before it, with commas between, are one list.
  while (key === '<command>' && tokens.at(-2)?.key === ',' && tokens.at(-3)?.key === key) {
    const [, last] = tokens.splice(-2);
    Object.assign(tokens.at(-1)!, { items: [...tokens.at(-1)!.items!, ...last!.items!], end: last!.end });
  }
}

export function tokensOf(prose: Prose, { start, end }: Span, isExpectedLine = false): Token[] {
  const tokens: Token[] = [];
  const codes = new Map(prose.codesIn(start, end).map(({ index, text }) => [index, text]));
  for (const { 0: found, index } of prose.text.slice(start, end).matchAll(TOKEN)) {
    const span = { start: start + index, end: start + index + found.length };
    const text = found === CODE ? codes.get(span.start) : undefined;
    if (PLAIN_WORD.test(found) && !NUMBER_WORDS.includes(found.toLowerCase()))
      add(tokens, { start: span.start, end: span.end, key: found.toLowerCase() });
    else if (text === undefined) for (const token of wordTokens(found, span)) add(tokens, token);
    else add(tokens, { ...span, key: codeKey(text, tokens, isExpectedLine), items: [{ ...span, text }] });
  }
  return tokens;
}

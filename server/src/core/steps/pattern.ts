import { oncePer } from '../text/memo';
import type { Token } from './tokens';

/**
 * A pattern is a row of parts: a word or mark, `(one|another)`, `[optional]`, and `{name}` for a slot or a phrase.
 * A bracket that stands for itself is written `'('`.
 */
export type Part = { word: string } | { slot: string; accepts(token: Token): boolean } | { options: Part[][] };

/** What the names in braces stand for. */
export interface Vocabulary {
  phrases: Record<string, string>;
  slots: Record<string, (token: Token) => boolean>;
}

export interface Match {
  /** The index after the last token that matched. */
  end: number;
  slots: Record<string, Token>;
}

const compiledPhrases = oncePer<Vocabulary, Record<string, Part[]>>(() => ({}));

const phraseOf = (name: string, vocabulary: Vocabulary): Part[] =>
  (compiledPhrases(vocabulary)[name] ??= compile(vocabulary.phrases[name]!, vocabulary));

export function compile(pattern: string, vocabulary: Vocabulary): Part[] {
  const pieces: string[] = pattern.match(/'[()]'|[[\]()|]|[^\s[\]()|]+/g) ?? [];
  const partOf = (piece: string): Part => {
    if (piece === '(') return { options: readOptions() };
    if (piece === '[') return { options: [...readOptions(), []] };
    if (!piece.startsWith('{')) return { word: piece.replace(/^'(.)'$/, '$1') };
    const name = piece.slice(1, -1);
    const accepts = vocabulary.slots[name];
    return accepts ? { slot: name, accepts } : { options: [phraseOf(name, vocabulary)] };
  };
  const readOptions = (): Part[][] => {
    const options: Part[][] = [[]];
    for (let piece; (piece = pieces.shift()) !== undefined && piece !== ')' && piece !== ']';) {
      if (piece === '|') options.push([]);
      else options.at(-1)!.push(partOf(piece));
    }
    return options;
  };
  return [{ options: readOptions() }];
}

/** Calls `found` with every way in which the parts, from `index` on, match the tokens that follow `from`. */
export function match(parts: Part[], tokens: Token[], from: Match, found: (match: Match) => void, index = 0): void {
  const part = parts[index];
  if (!part) return found(from);
  const token = tokens[from.end];
  if ('options' in part) {
    const goOn = (next: Match): void => match(parts, tokens, next, found, index + 1);
    for (const option of part.options) match(option, tokens, from, goOn);
  } else if (token && ('word' in part ? part.word === token.key : part.accepts(token))) {
    const slots = 'slot' in part ? { ...from.slots, [part.slot]: token } : from.slots;
    match(parts, tokens, { end: from.end + 1, slots }, found, index + 1);
  }
}

const mayBeEmpty = (parts: Part[]): boolean =>
  parts.every((part) => 'options' in part && part.options.some(mayBeEmpty));

/** Whether a match can start with this token. */
export function mayStartWith(parts: Part[], token: Token): boolean {
  for (const part of parts) {
    if (!('options' in part)) return 'word' in part ? part.word === token.key : part.accepts(token);
    if (part.options.some((option) => mayStartWith(option, token))) return true;
    if (!part.options.some(mayBeEmpty)) return false;
  }
  return false;
}

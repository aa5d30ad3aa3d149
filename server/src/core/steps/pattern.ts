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

export function compile(pattern: string, vocabulary: Vocabulary): Part[] {
  const pieces: string[] = pattern.match(/'[()]'|[[\]()|]|[^\s[\]()|]+/g) ?? [];
  const partOf = (piece: string): Part => {
    if (piece === '(') return { options: readOptions() };
    if (piece === '[') return { options: [...readOptions(), []] };
    if (!piece.startsWith('{')) return { word: piece.replace(/^'(.)'$/, '$1') };
    const name = piece.slice(1, -1);
    const accepts = vocabulary.slots[name];
    return accepts ? { slot: name, accepts } : { options: [compile(vocabulary.phrases[name]!, vocabulary)] };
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

/** Every way in which the parts match the tokens that follow `from`. */
export function matchesOf(parts: Part[], tokens: Token[], from: Match): Match[] {
  let matches = [from];
  for (const part of parts) {
    const next: Match[] = [];
    for (const match of matches) {
      const token = tokens[match.end];
      if ('options' in part) for (const option of part.options) next.push(...matchesOf(option, tokens, match));
      else if (token && 'word' in part && part.word === token.key) next.push({ ...match, end: match.end + 1 });
      else if (token && 'slot' in part && part.accepts(token))
        next.push({ end: match.end + 1, slots: { ...match.slots, [part.slot]: token } });
    }
    if (next.length === 0) return next;
    matches = next;
  }
  return matches;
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

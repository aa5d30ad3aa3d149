import { baseName } from '../text/paths';

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const BLOCK_COMMENT = String.raw`(?<![\\*\w])/\*[^]*?(?:\*/|$)`;
const HASH_COMMENT = String.raw`(?<!\S)#.*`;
const TRIPLE_QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''`;
const DOCSTRING = String.raw`(?<=(?:^|[^\s(,=[+\\])[ \t]*\n\s*|^\s*)(?:${TRIPLE_QUOTED})`;

/** Strings are matched too, so that a comment's mark inside one is passed over. */
const commentsAndStrings = (comments: string, strings = QUOTED): RegExp => new RegExp(`(${comments})|${strings}`, 'g');

const COMMENT_STYLES: [fileName: RegExp, pattern: RegExp][] = [
  [
    /\.(?:[cm]?[jt]sx?|go|rs|java|kts?|scala|swift|dart|php|cs|[ch](?:c|pp)?|jsonc?|json5|proto|scss|less|vue|svelte)$/,
    commentsAndStrings(String.raw`(?<![:\\])//.*|${BLOCK_COMMENT}`, `${QUOTED}|\`(?:[^\`\\\\]|\\\\[^])*\``),
  ],
  [/\.pyi?$/, commentsAndStrings(`${HASH_COMMENT}|(?=["']{3})${DOCSTRING}`, `${TRIPLE_QUOTED}|${QUOTED}`)],
  [/\.(?:rb|exs?|(?:ba|z)?sh|ya?ml|toml|nix|tf|mk|env)$|^(?:Makefile|Dockerfile)/, commentsAndStrings(HASH_COMMENT)],
  [/\.css$/, commentsAndStrings(BLOCK_COMMENT)],
  [/\.(?:sql|lua|hs)$/, commentsAndStrings(`--.*|${BLOCK_COMMENT}`)],
  [/\.(?:html?|xml|svg)$/, /(<!--[^]*?(?:-->|$))/g],
];

/** Comments become spaces, so that lines and offsets stay as they were. */
export function withoutComments(path: string, text: string): string {
  const name = baseName(path);
  const pattern = COMMENT_STYLES.find(([fileName]) => fileName.test(name))?.[1];
  if (!pattern) return text;
  return text.replace(pattern, (match, comment?: string) => (comment ? comment.replace(/[^\n]/g, ' ') : match));
}

const WORD = /[\p{L}\p{N}_$]+/gu;

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/**
 * What is left of code when all that a formatter decides is taken out: white space, the kind of quotes, semicolons,
 * trailing commas and the brackets around a lone parameter. One space stands around every token.
 */
export function unformatted(text: string): string {
  const tokens = text.replace(/\\?['"`]/g, '"').match(/[\p{L}\p{N}_$]+|[^\s;]/gu) ?? [];
  return ` ${tokens.join(' ')} `.replace(/ ,(?= [)\]}]| $)/g, '').replace(/\( (\S+) \)(?= = >)/g, '$1');
}

/** Each pair of neighbouring words, with how often it occurs. Wrapping lines anew changes none of them. */
export function wordPairs(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (let at = 1; at < words.length; at++) {
    const pair = `${words[at - 1]} ${words[at]}`;
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return counts;
}

/** A file's text in the forms that blocks are compared with. Each form is made on first use. */
export class Code {
  private stripped?: string;
  private tokens?: string;
  private counts?: Map<string, number>;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  get live(): string {
    return (this.stripped ??= withoutComments(this.path, this.text));
  }

  get unformatted(): string {
    return (this.tokens ??= unformatted(this.live));
  }

  get pairs(): Map<string, number> {
    return (this.counts ??= wordPairs(wordsOf(this.live)));
  }
}

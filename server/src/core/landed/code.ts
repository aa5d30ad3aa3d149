import { baseName } from '../text/paths';
import { HashSet, pairHashes, wordHashes } from './word-hashes';

const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'`;
const BACKQUOTED = String.raw`\x60[^\x60\\]*(?:\\[^][^\x60\\]*)*\x60`;
const BLOCK_COMMENT = String.raw`(?<![^\s{}(),;=])/\*[^]*?(?:\*/|$)`;
const HASH_COMMENT = String.raw`(?<!\S)#.*`;
const TRIPLE_QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''`;
const DOCSTRING = String.raw`(?<=(?:^|[^\s(,=[+\\])[ \t]*\n\s*|^\s*)(?:${TRIPLE_QUOTED})`;

/** Strings are matched too, so that a comment's mark inside one is passed over. */
const commentsAndStrings = (comments: string, strings = QUOTED): RegExp => new RegExp(`(${comments})|${strings}`, 'g');

const COMMENT_STYLES: [fileName: RegExp, pattern: RegExp][] = [
  [
    /\.(?:[cm]?[jt]sx?|go|rs|java|kts?|scala|swift|dart|php|cs|[ch](?:c|pp)?|jsonc?|json5|proto|scss|less|vue|svelte)$/,
    commentsAndStrings(String.raw`(?<![:\\])//.*|${BLOCK_COMMENT}`, `${QUOTED}|${BACKQUOTED}`),
  ],
  [/\.pyi?$/, commentsAndStrings(`${HASH_COMMENT}|(?=["']{3})${DOCSTRING}`, `${TRIPLE_QUOTED}|${QUOTED}`)],
  [/\.(?:rb|exs?|(?:ba|z)?sh|ya?ml|toml|nix|tf|mk|env)$|^(?:Makefile|Dockerfile)/, commentsAndStrings(HASH_COMMENT)],
  [/\.css$/, commentsAndStrings(BLOCK_COMMENT)],
  [/\.(?:sql|lua|hs)$/, commentsAndStrings(`--.*|${BLOCK_COMMENT}`)],
  [/\.(?:html?|xml|svg)$/, /(<!--[^]*?(?:-->|$))/g],
];

const blanked = (text: string): string => (text.includes('\n') ? text.replace(/[^\n]/g, ' ') : ' '.repeat(text.length));

/** Comments become spaces, so that lines and offsets stay as they were. */
export function withoutComments(path: string, text: string): string {
  const name = baseName(path);
  const pattern = COMMENT_STYLES.find(([fileName]) => fileName.test(name))?.[1];
  if (!pattern) return text;
  return text.replace(pattern, (match, comment?: string) => (comment ? blanked(comment) : match));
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

// Read without a grammar, so that a hundred old plans can be asked about at no cost, in any language.
const DECLARED = new RegExp(
  [
    String.raw`\b(?:function\*?|def|fn|fun|func(?: \([^()]{0,80}\))?|class|interface|struct|enum|trait) +(\w+)(?: *[(<{:[]| extends| implements|$)`,
    String.raw`^(?:export |pub )?(?:type|const) +(\w+)\b(?! *= *require)`,
    String.raw`\b(?:it|test)(?:\.\w+)?\(\s*(["'\x60].*["'\x60]) *,`,
  ].join('|'),
  'gm',
);

/** A text in the forms that blocks and files are compared in. Each form is made on first use. */
export class Code {
  private readonly forms: { -readonly [Form in keyof Code]?: Code[Form] } = {};

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** The text with its comments blanked. */
  get live(): string {
    return (this.forms.live ??= withoutComments(this.path, this.text));
  }

  get isEmpty(): boolean {
    return this.live.trim() === '';
  }

  get unformatted(): string {
    return (this.forms.unformatted ??= unformatted(this.live));
  }

  get words(): string[] {
    return (this.forms.words ??= wordsOf(this.live));
  }

  get vocabulary(): ReadonlySet<string> {
    return (this.forms.vocabulary ??= new Set(this.words));
  }

  get hashes(): Int32Array {
    return (this.forms.hashes ??= wordHashes(this.live));
  }

  get singles(): HashSet {
    return (this.forms.singles ??= new HashSet(this.hashes));
  }

  get pairs(): HashSet {
    return (this.forms.pairs ??= new HashSet(pairHashes(this.hashes)));
  }

  /** Whether the part stands in it, formatting aside. Most parts are there as written, or lack a pair. */
  holds(part: Code): boolean {
    if (this.live.includes(`\n${part.live.trimEnd()}\n`) && !part.isEmpty) return true;
    return part.pairs.values().every((pair) => this.pairs.has(pair)) && this.unformatted.includes(part.unformatted);
  }

  isSameAs(other: Code): boolean {
    return this.pairs.size === other.pairs.size && (this.text === other.text || this.unformatted === other.unformatted);
  }

  /** The functions, types and tests that it declares. */
  get names(): ReadonlySet<string> {
    const nameOf = ([, ...names]: string[]): string => wordsOf(names.join('')).join(' ');
    return (this.forms.names ??= new Set([...this.live.matchAll(DECLARED)].map(nameOf)));
  }
}

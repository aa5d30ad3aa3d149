// Without a key near the top, `---` is a rule and not the start of front matter.
const FRONT_MATTER = /^---[ \t]*\n(?=(?:#.*\n)*[\w-]+:)[^]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const FIELD = /^([\w-]+):[ \t]+(?:"(.*)"|'(.*)'|(.*))/gm;

/** The front matter's length, and its top-level fields of one line, by lower-case name. */
export function readFrontMatter(text: string): { length: number; fields: Map<string, string> } {
  const source = FRONT_MATTER.exec(text)?.[0] ?? '';
  const fields = new Map<string, string>();
  for (const [, name, doubleQuoted, singleQuoted, plain] of source.matchAll(FIELD)) {
    fields.set(name!.toLowerCase(), doubleQuoted ?? singleQuoted ?? plain!.split(' #')[0]!.trim());
  }
  return { length: source.length, fields };
}

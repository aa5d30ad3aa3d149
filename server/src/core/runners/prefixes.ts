/** A line of one package's output, as a workspace tool such as turbo, pnpm, lerna or nx passes it on. */
export interface Prefixed {
  prefix: string;
  rest: string;
  /** The tool has said that it runs a script under this prefix. Otherwise the line only has the shape of one. */
  isCertain: boolean;
}

const NAME = String.raw`[@\w./-]{1,100}`;
const SCRIPT = String.raw`[a-z][\w:-]{0,60}`;

/** `[web] `, `web-1  | `, `web:test: `, `packages/web test: ` and `web: `. */
export const PREFIX = String.raw`\[${NAME}(?::${SCRIPT})?\]:? |${NAME}[-_]\d+ +\| |${NAME}(?:[: ]${SCRIPT})?: `;
/** pnpm's `packages/web test$ jest`, turbo's word on its cache, or npm and yarn naming the script. */
export const ANNOUNCEMENT = String.raw`(${NAME} ${SCRIPT})\$ |(${PREFIX})(?:cache (?:hit|miss|bypass)|> \S+@\S* |\$ \w|yarn run )`;

const AT_START = new RegExp(`^(?:${PREFIX})`);
const ANNOUNCES = new RegExp(`^(?:${ANNOUNCEMENT})`);
// Many a line starts with `word: `, so without an announcement a prefix must look like nothing else.
const UNMISTAKABLE = /^\[(?!INFO|WARN|ERROR|DEBUG)|^@|\| $|^[^:\s]+:[a-z]\S*: $|^\S+ test\S*: $/;

export class Prefixes {
  private readonly announced = new Set<string>();

  /** Takes the lines in order. */
  split(line: string): Prefixed | undefined {
    const [, pnpm, other] = ANNOUNCES.exec(line) ?? [];
    if (pnpm ?? other) this.announced.add(other ?? `${pnpm}: `);
    const prefix = AT_START.exec(line)?.[0];
    if (prefix === undefined) return undefined;
    const isCertain = this.announced.has(prefix);
    return isCertain || UNMISTAKABLE.test(prefix) ? { prefix, rest: line.slice(prefix.length), isCertain } : undefined;
  }
}

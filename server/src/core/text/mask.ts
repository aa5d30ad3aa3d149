import { escapeRegExp, unique } from './words';

const SECRET_NAME =
  /(?:^|_)(?:\w*TOKEN|\w*SECRETS?|\w*PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|(?:API|ACCESS|PRIVATE)_KEY)(?:_|$)|(?:^|_)(?:KEY|PASS|PAT|AUTH|DSN)$|_PWD$/i;
/** Such a variable says where a secret is. */
const PLACE_NAME = /_(?:FILE|PATH|DIR)$/i;
const PASSWORD_IN_URL = /^[a-z][\w+.-]*:\/\/[^/:@]*:([^/@]+)@/i;
/** A shorter value, such as `1` or `true`, stands in ordinary output too. */
const SHORTEST = 6;

export type Variables = Record<string, string | undefined>;

/** The variables that a `.env` file sets. */
export const variablesIn = (text: string): Variables =>
  Object.fromEntries(
    [...text.matchAll(/^[ \t]*(?:export +)?(\w+) *= *(?:"([^"]*)"|'([^']*)'|(\S*))/gm)].map(
      ([, name = '', double, single, bare]) => [name, double ?? single ?? bare],
    ),
  );

/** The secret values among variables. Each line of a value counts alone too, as a program may indent them. */
export function secretsIn(...all: Variables[]): string[] {
  const values = all
    .flatMap((variables) => Object.entries(variables))
    .flatMap(([name, value = '']) =>
      SECRET_NAME.test(name) && !PLACE_NAME.test(name)
        ? value.split('\n').flatMap((line) => [line.trim(), JSON.stringify(line.trim()).slice(1, -1)])
        : (PASSWORD_IN_URL.exec(value)?.[1] ?? []),
    );
  return unique(values.filter((value) => value.length >= SHORTEST)).sort((a, b) => b.length - a.length);
}

export const masked = (text: string, secrets: string[]): string =>
  secrets.length === 0 ? text : text.replace(new RegExp(secrets.map(escapeRegExp).join('|'), 'g'), '***');

/** Masks output that comes in pieces, which may cut a secret in two. */
export class MaskedStream {
  private held = '';

  constructor(private readonly secrets: string[]) {}

  write(piece: string): string {
    const text = this.held + piece;
    // No secret holds a line break, so only the last line can be the start of one.
    const earliest = Math.max(text.lastIndexOf('\n') + 1, text.length - (this.secrets[0]?.length ?? 0));
    let cut = earliest;
    while (cut < text.length && !this.secrets.some((secret) => secret.startsWith(text.slice(cut)))) cut++;
    const splits = (secret: string): boolean => {
      const start = text.lastIndexOf(secret, cut - 1);
      return start >= 0 && start < cut && start + secret.length > cut;
    };
    while (cut > 0 && this.secrets.some(splits)) cut--;
    this.held = text.slice(cut);
    return masked(text.slice(0, cut), this.secrets);
  }

  end(): string {
    return masked(this.held, this.secrets);
  }
}

import { visible } from '../../core/text/visible';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 36, plain: 0 } as const;

export type Colour = keyof typeof CODES;

/** Every piece of text that reaches a person goes through this, so no plan can restyle or command what shows it. */
export type Paint = (colour: Colour, text: string | number) => string;

/** CI runners obey lines that start with `::`, and `##[` anywhere. */
export const inert = (text: string): string =>
  visible(text)
    .replace(/^(\s*):(?=:)/gm, '$1\\u{3a}')
    .replace(/##(?=(?:vso)?\[)/g, '#\\u{23}');

export function paintFor(stream: { isTTY?: boolean }, env = process.env): Paint {
  const coloured = env.FORCE_COLOR
    ? env.FORCE_COLOR !== '0'
    : Boolean(stream.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';
  return (colour, text) =>
    coloured && colour !== 'plain' ? `\x1b[${CODES[colour]}m${inert(String(text))}\x1b[0m` : inert(String(text));
}

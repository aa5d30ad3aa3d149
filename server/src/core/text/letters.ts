const ASCII_CLASSES: Record<string, string> = { L: 'A-Za-z', N: '0-9' };
const PAST_ASCII_LETTERS = /[\u00aa-\uffff]/;

/**
 * Gives the pattern to use on a text. A class such as `[\p{L}]` takes a millisecond to build, and most text never
 * needs more than its ASCII part.
 */
export function letterPattern(source: string, flags = ''): (text: string) => RegExp {
  let full: RegExp | undefined;
  let ascii: RegExp | undefined;
  const narrowed = (): string => source.replace(/\\p\{([\w=]+)\}/g, (_, name: string) => ASCII_CLASSES[name] ?? '');
  return (text) =>
    PAST_ASCII_LETTERS.test(text)
      ? (full ??= new RegExp(source, `${flags}u`))
      : (ascii ??= new RegExp(narrowed(), flags));
}

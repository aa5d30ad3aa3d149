import { escapeRegExp } from '../text/words';

const QUOTES = `'"\`‘’“”`;
const ELLIPSIS = /(?:^| )(?:\.\.\.|…)(?: |$)/;
const LONGEST = 2000;

/** Finds quoted text in output. Spacing and the style of quotes may differ; it never starts or ends inside a word or number. */
export function needlePattern(text: string): RegExp {
  const trimmed = text.trim().slice(0, LONGEST);
  const parts = trimmed.split(ELLIPSIS).filter(Boolean).slice(0, 4);
  const body = parts
    .map((part) =>
      part
        .split(new RegExp(`[\\s${QUOTES}]+`))
        .map(escapeRegExp)
        .join(`[ \\t${QUOTES}]{1,200}`),
    )
    .join('.{1,200}?');
  const opening = /^\d/.test(trimmed)
    ? String.raw`(?<!\w|\d[.,]|(?<![\w-])-)`
    : /^\w/.test(trimmed)
      ? String.raw`(?<![A-Za-z0-9])`
      : '';
  const closing = /\d$/.test(trimmed)
    ? String.raw`(?!\d|[.,]\d)`
    : /\w$/.test(trimmed) && text.length <= LONGEST
      ? String.raw`(?!\w)`
      : '';
  return new RegExp(body === '' ? escapeRegExp(trimmed) || '$^' : opening + body + closing, 'g');
}

/** Whether a line of output is the quoted text and nothing more. */
export function isWholeLine(line: string, text: string): boolean {
  const [found, wanted] = [line.trim(), text.trim()];
  if (found === wanted || !ELLIPSIS.test(wanted)) return found === wanted;
  const match = needlePattern(wanted).exec(found);
  return (
    match !== null && (match.index === 0 || /^[.…]/.test(wanted)) && (found.endsWith(match[0]) || /[.…]$/.test(wanted))
  );
}

// Controls (but tab and line feed), bidirectional marks and characters of no width.
const HIDDEN =
  // eslint-disable-next-line no-control-regex
  /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g;

/** Plan text as it may be shown: nothing in it can hide, reorder or restyle what stands beside it. */
export const visible = (text: string): string =>
  text.replace(HIDDEN, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

/** For an editor's notification, which would turn `[text](command:…)` into a link. */
export const asMessage = (text: string): string => visible(text).replaceAll('](', '] (');

export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

export const shorten = (text: string, most = 120): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

/** Text that markdown shows as it is, on one line: no link, HTML, icon or table cell can start in it. */
export const markdownText = (text: string): string =>
  visible(text)
    .replace(/\n/g, ' ')
    .replace(/[\\`*_[\]<>|~&#!$]|:(?=\/\/)/g, '\\$&');

/** A fence that its content cannot close. */
export function fenced(text: string, info = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marker = '`'.repeat(longest + 1);
  return `${marker}${info}\n${text === '' ? '' : `${text}\n`}${marker}`;
}

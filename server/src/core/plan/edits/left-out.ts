// How plans mark code that they leave out.
const CODE =
  '(?:code|logic|fields?|methods?|members?|imports?|tests?|cases?|props|properties|entries|functions?|implementation|body|setup|handlers?|routes?|options|variants|config|content|styles|params|parameters|attributes|stuff|checks?|validation)';

/** Each matches the words of a comment. */
const LEFT_OUT = [
  /^[([]?(?:\.\.\.|…)|(?:^| )(?:\.\.\.|…)[)\]]?$/,
  new RegExp(
    String.raw`^[([<]?(?:(?:all|keep|the) )*(?:existing|other|remaining|previous|original|more|same)\b(?: \S+){0,3} ${CODE}\b(?: \S+){0,4}$`,
    'i',
  ),
  /^[([]?(?:the )?rest (?:of|is|as|stays|remains)\b|^[([]?(?:existing|same|etc|snip|as (?:above|today|is))\W*$/i,
  /^(?:\S+ ){0,6}\(?(?:unchanged|as before|same as (?:before|above)|omitted|elided|(?:stays?|remains?) (?:the same|as[ -]is)|go(?:es)? here|no changes?(?: here)?)(?: for brevity| from \S+(?: \S+)?| here| below| above)?\W*$/i,
  /^(?:\S+ ){0,5}\S+(?:\.\.\.|…)$/,
  /^(?:原有|现有|其[余他]|省略).{0,20}$|不变\W*$|기존 ?(?:코드|로직)/,
];

const wordsOf = (comment: string): string =>
  comment
    .replace(/^(?:\/\/+|#+|\/\*+)|\*+\/$/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether a comment, with its marks, stands for code. One that goes on from the line above needs an ellipsis. */
export function standsForCode(comment: string, goesOn = false): boolean {
  const patterns = goesOn ? LEFT_OUT.slice(0, 1) : LEFT_OUT;
  return comment.length < 200 && patterns.some((pattern) => pattern.test(wordsOf(comment)));
}

const ELISION =
  /^[ \t]*(?:(?:\/\/|#|--|\/\*|<!--|\{\/\*)[ \t]*[([]?(?:(?:\.\.\.|…).*|(?:existing|rest of|remaining|other|keep|same as|unchanged)\b.{0,80}(?:\.\.\.|…|unchanged|same|as is|as before|here)\W{0,6})|[([]?(?:\.\.\.|…)(?: [a-z][a-z ]{0,60}(?:\.\.\.|…)?)?[)\]]?)[ \t]*$/gim;

/** The lines that plainly stand for code, in any language and with no parser. */
export const elisionsIn = (text: string): string[] =>
  /\.\.\.|…|unchanged|existing|rest of/i.test(text) ? (text.match(ELISION) ?? []).map((line) => line.trim()) : [];

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** Whether a pair puts such a comment in the place of lines that it drops. */
export function replacesCodeWithComment(before: string, after: string): boolean {
  if (before === '' || !/\/[/*]|#/.test(after)) return false;
  const [old, made] = [new Set(linesOf(before)), linesOf(after)];
  const isComment = (line = ''): boolean => /^(?:\/[/*]|# )/.test(line);
  const isNewGap = (line: string, at: number): boolean =>
    isComment(line) && !old.has(line) && standsForCode(line, isComment(made[at - 1]));
  return made.some(isNewGap) && [...old].some((line) => /\w/.test(line) && !isComment(line) && !made.includes(line));
}

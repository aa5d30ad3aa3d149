import { allItems, type Outline } from '../../syntax/outline';
import type { Span } from '../../text/span';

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

/** What an author tells the implementer in a comment, which is no part of the code. */
const INSTRUCTION =
  /^(?:(?:add|insert|append|put|place)(?: (?:this|these|the following|new|a|an))?(?: \w+)? (?:to|at|in|into|inside|after|before|near|below|above)\b|(?:replace|remove|delete|change|update) (?:lines? \d|this\b|these\b|the (?:existing|following|old)\b)|(?:in|inside|after|before|at|near|around) .*:$|(?:before|after|old|new|from|to|with)(?: \(.*\))?:|(?:BEFORE|AFTER|OLD)\b|.*\b(?:around|near|at|after) line \d)/i;

const wordsOf = (comment: string): string =>
  comment
    .replace(/^(?:\/\/+|#+|\/\*+)|\*+\/$/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The comments of a block that stand for code, less those that its file has word for word. */
export function gapsIn(block: Outline, fileText: string): Span[] {
  const comments = block.comments.filter((comment, at) => {
    const text = block.textOf(comment);
    const previous = block.comments[at - 1];
    // A line in the middle of a longer comment is no comment of its own.
    const goesOn = previous && /^\n[ \t]*$/.test(block.text.slice(previous.end, comment.start));
    const patterns = goesOn ? LEFT_OUT.slice(0, 1) : LEFT_OUT;
    return text.length < 200 && patterns.some((pattern) => pattern.test(wordsOf(text))) && !fileText.includes(text);
  });
  // Python's `...` is code where it is a whole body, and stands for code beside other statements.
  const dots = allItems(block.items).filter((item) => {
    const beside = (item.parent?.body ?? block).items.filter(({ role }) => role !== 'preamble');
    return item.end - item.start === 3 && block.textOf(item) === '...' && beside.length > 1;
  });
  return [...comments, ...dots];
}

/** A comment outside any declaration that says where the code goes, or which code is old and which is new. */
export function instructionIn(block: Outline): Span | undefined {
  const isOutside = ({ start }: Span): boolean => !block.items.some((item) => item.start <= start && start < item.end);
  return block.comments.find((comment) => {
    const words = wordsOf(block.textOf(comment));
    const opensComment = !block.comments.some(({ end }) => /^\n[ \t]*$/.test(block.text.slice(end, comment.start)));
    const isDocumentation = block.items.some(({ name }) => name !== undefined && words.startsWith(`${name} `));
    return (
      isOutside(comment) &&
      opensComment &&
      !isDocumentation &&
      !words.includes('. ') &&
      words.length < 120 &&
      INSTRUCTION.test(words)
    );
  });
}

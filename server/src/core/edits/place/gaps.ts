import { standsForCode } from '../../plan/edits/left-out';
import { allItems, type Outline } from '../../syntax/outline';
import type { Span } from '../../text/span';

/** The comments of a block that stand for code, less those that its file has word for word. */
export function gapsIn(block: Outline, fileText: string): Span[] {
  const comments = block.comments.filter((comment, at) => {
    const text = block.textOf(comment);
    const previous = block.comments[at - 1];
    const goesOn = previous !== undefined && /^\n[ \t]*$/.test(block.text.slice(previous.end, comment.start));
    return standsForCode(text, goesOn) && !fileText.includes(text);
  });
  // Python's `...` is code where it is a whole body, and stands for code beside other statements.
  const dots = allItems(block.items).filter((item) => {
    const beside = (item.parent?.body ?? block).items.filter(({ role }) => role !== 'preamble');
    return item.end - item.start === 3 && block.textOf(item) === '...' && beside.length > 1;
  });
  const inMarkup = block.root
    .findTypes((type) => type.endsWith('_text'))
    .filter(({ text }) => /^\s*(?:\.\.\.|…)/.test(text));
  return [...comments, ...dots, ...inMarkup];
}

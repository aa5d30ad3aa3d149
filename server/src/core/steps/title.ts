import { oncePerText } from '../text/memo';
import { shorten } from '../text/visible';
import type { ProseBlock } from '../markdown/block';
import type { Prose } from '../markdown/prose';

export interface Title {
  text: string;
  /** Where it starts in the prose, after the step's number. */
  start: number;
  /** Where the title ends in the prose, and the body starts. It is 0 when the first sentence serves as both. */
  end: number;
}

const BOLD_OPENING = /^(?:[\d.]+\s+|T\d+\s+)?(\*\*|__)(?=\S)[^]{1,300}?\1/;
const NUMBERING = /^(?:step ?\d+[a-z]?(?:\.\d+)*\b|\d+(?=[.):]\s|[.):]?$))[.):]?\s*[—–-]?\s*/i;

const tidy = (words: string): string => shorten(words.replaceAll('`', '').replace(NUMBERING, '').replace(/[.:]$/, ''));

const numberingEnd = (prose: Prose): number => NUMBERING.exec(prose.text)?.[0].length ?? 0;

const boldTitle = oncePerText((prose: Prose): Title => {
  const bold = BOLD_OPENING.exec(prose.source);
  const end = bold ? prose.indexAt(bold[0].length) : numberingEnd(prose);
  const own = bold ? tidy(prose.quote(0, end)) : '';
  if (own !== '')
    return { text: own, start: numberingEnd(prose), end: end + /^[.:]?/.exec(prose.text.slice(end))![0].length };
  const rest = prose.text.slice(end, end + 300);
  const sentenceEnd = /(?<!^\s*[\d.]+)[.!?](?: |$)|\n/.exec(rest)?.index ?? rest.length;
  const isLabel = /^Step/i.test(prose.text) && !rest.includes('§');
  const text = tidy(prose.quote(end, end + sentenceEnd).replace(/^[:.] ?/, ''));
  return {
    text,
    start: isLabel || bold ? end : 0,
    end: isLabel ? end + Math.min(rest.length, sentenceEnd + 1) : bold ? end : 0,
  };
});

const headingTitle = oncePerText((prose: Prose): Title => ({
  text: tidy(prose.quote()),
  start: numberingEnd(prose),
  end: prose.text.length,
}));

export const titleOf = (head: ProseBlock): Title =>
  head.kind === 'heading' ? headingTitle(head.prose) : boldTitle(head.prose);

import { hasProse, type ProseBlock } from '../../core/markdown/block';
import { CODE } from '../../core/markdown/prose';
import type { Plan } from '../../core/plan/plan';
import type { Span } from '../../core/text/span';
import type { Phrase } from '../../protocol';

const GOAL = /^(?:goal|summary|overview|objective|purpose)\b:?\s*/i;

/** A block's words from the index `from` of its prose, cut wherever their look changes. `unread` are the plan's spans. */
export function phrasesOf({ prose, start }: ProseBlock, from = 0, unread: Span[] = []): Phrase[] {
  const { text, codes, strong, struck } = prose;
  const unreadHere = unread.map((span) => ({
    start: prose.indexAt(span.start - start),
    end: prose.indexAt(span.end - start),
  }));
  const edges = [...strong, ...unreadHere].flatMap((span) => [span.start, span.end]);
  const cuts = new Set([
    from,
    ...edges,
    ...codes.flatMap(({ index }) => [index, index + 1]),
    ...struck.map(({ index }) => index),
  ]);
  const starts = [...cuts].filter((index) => index >= from).sort((a, b) => a - b);
  return starts
    .flatMap((index, at): Phrase[] => {
      const isIn = (spans: Span[]): true | undefined =>
        spans.some((span) => span.start <= index && index < span.end) || undefined;
      const code = text[index] === CODE ? prose.codesIn(index, index + 1)[0] : undefined;
      return [
        ...struck
          .filter((one) => one.index === index)
          .map((one): Phrase => ({ text: `${one.text} `, style: 'struck' })),
        {
          text: code?.text ?? text.slice(index, starts[at + 1]),
          style: code ? 'code' : isIn(strong) && 'strong',
          isUnread: isIn(unreadHere),
        },
      ];
    })
    .filter((phrase) => phrase.text !== '');
}

/** A last sentence that ends in a colon leads to a list or a fence, which the page does not show. */
const withoutLeadIn = (phrases: Phrase[]): Phrase[] =>
  phrases.map((phrase) =>
    phrase === phrases.at(-1) ? { ...phrase, text: phrase.text.replace(/(?:\. [^.]*)?:$/, '.') } : phrase,
  );

/** The paragraph that the plan labels as its goal. */
export function goalOf({ blocks, steps }: Plan): Phrase[] {
  const opening = blocks.filter(hasProse).filter(({ start }) => start < (steps[0]?.start ?? Infinity));
  for (const [at, block] of opening.entries()) {
    const label = GOAL.exec(block.prose.text)?.[0];
    const next = opening[at + 1];
    if (label?.includes(':') && block.kind === 'paragraph') return withoutLeadIn(phrasesOf(block, label.length));
    if (label && block.kind === 'heading' && next?.kind === 'paragraph' && !next.rows)
      return withoutLeadIn(phrasesOf(next));
  }
  return [];
}

export const asSentence = (text: string): string =>
  `${text[0]!.toUpperCase()}${text.slice(1)}`.replace(/(?<![.?!\n])$/, '.');

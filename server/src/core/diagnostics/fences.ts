import type { Block, Fence } from '../markdown/block';
import { openingOf } from '../markdown/fence';
import { lineStart } from '../text/lines';
import type { Checker, Finding } from './finding';

const isFlawed = (block: Block): block is Fence => block.kind === 'fence' && block.flaw !== undefined;

export const fences: Checker = ({ task: { plan } }) =>
  plan.blocks.filter(isFlawed).flatMap((block): Finding[] => {
    const span = openingOf(block, plan.text);
    if (block.flaw === 'nested') {
      const message =
        'This fence holds another of the same length, so markdown closes it early. Nothing in it is applied or run until the outer fence is longer.';
      return [{ code: 'fence-nested', severity: 'warning', span, message, fix: lengthen(block, plan.text) }];
    }
    const spoilsEdit = plan.edits.some((edit) => edit.malformed && (edit.first === block || edit.second === block));
    const severity = spoilsEdit || block.end === plan.text.length ? 'error' : 'warning';
    return [
      {
        code: 'fence-unclosed',
        severity,
        span,
        message: `This fence is never closed, so it swallows what follows. End it with ${block.marker} on a line of its own.`,
      },
    ];
  });

function lengthen({ start, end, marker, listing }: Fence, text: string): Finding['fix'] {
  const character = marker[0]!;
  const longest = (listing.text.match(new RegExp(`${character}+`, 'g')) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    marker.length,
  );
  const longer = character.repeat(longest + 1);
  const closing = text.indexOf(character, lineStart(text, end));
  return {
    title: 'Lengthen the outer fence',
    changes: [
      { start, end: start + marker.length, text: longer },
      { start: closing, end, text: longer },
    ],
  };
}

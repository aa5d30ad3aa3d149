import type { Fence } from '../markdown/block';
import { openingOf } from '../markdown/fence';
import { lineStart } from '../text/lines';
import { diagnostic } from './diagnostic';
import type { Problem } from './finding';

export const fenceNested = diagnostic({
  code: 'fence-nested',
  cause: 'A fence holds another of the same length, so markdown closes it early.',
  fix: 'Lengthen the outer fence with the quick fix.',
  find: ({ task: { plan } }) =>
    plan.blocks.flatMap((block) => {
      if (block.kind !== 'fence' || block.flaw !== 'nested') return [];
      const message =
        'This fence holds another of the same length, so markdown closes it early. Nothing in it is applied or run until the outer fence is longer.';
      return { severity: 'warning', span: openingOf(block, plan.text), message, fix: lengthen(block, plan.text) };
    }),
});

function lengthen({ start, end, marker, listing }: Fence, text: string): Problem['fix'] {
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

import { openingOf } from '../markdown/fence';
import { diagnostic } from './diagnostic';

export const fenceUnclosed = diagnostic({
  code: 'fence-unclosed',
  cause: 'A fence is never closed.',
  fix: 'Add the closing fence.',
  find: ({ task: { plan } }) =>
    plan.blocks.flatMap((block) => {
      if (block.kind !== 'fence' || block.flaw !== 'unclosed') return [];
      const breaksEdit = plan.edits.some((edit) => edit.malformed && (edit.first === block || edit.second === block));
      return {
        severity: breaksEdit || block.end === plan.text.length ? 'error' : 'warning',
        span: openingOf(block, plan.text),
        message: `This fence is never closed, so it swallows what follows. End it with ${block.marker} on a line of its own.`,
      };
    }),
});

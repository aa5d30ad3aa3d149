import { lineEnd } from '../text/lines';
import type { Splice } from '../text/span';
import { fenced } from '../text/visible';
import type { Fence } from '../markdown/block';
import type { Change, Plan } from './plan';

/** Gives a fence new content, with a marker long enough to hold it. */
export function rewriteFence(fence: Fence, text: string): Splice {
  const lines = fenced(text, fence.listing.info).split('\n');
  const indented = lines.map((line, at) =>
    at === 0 ? line : line === '' ? fence.prefix.trimEnd() : fence.prefix + line,
  );
  return { start: fence.start, end: fence.end, text: indented.join('\n') };
}

/** Adds words to a fence's info string, such as `before` or `path=a.ts`. */
export function annotateFence(fence: Fence, planText: string, words: string): Splice {
  const end = lineEnd(planText, fence.start);
  return { start: end, end, text: `${fence.listing.info === '' ? 'text' : ''} ${words}` };
}

export const pathAttribute = (path: string): string => (/\s/.test(path) ? `path="${path}"` : `path=${path}`);

/** Hands out edit ids that the plan does not use yet. */
export function freshIds(plan: Plan): () => string {
  let last = plan.edits.reduce((most, { id }) => Math.max(most, Number(/^E(\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return () => `E${++last}`;
}

/** One file's edits in the native format. */
export function renderEdits(path: string, changes: Change[], nextId: () => string): string {
  const language = /\.(\w+)$/.exec(path)?.[1] ?? 'text';
  const edits = changes.map(({ kind, before, after }) => {
    if (kind === 'create')
      return `**${nextId()}.** Create \`${path}\`:\n\n${fenced(after, `${language} create ${pathAttribute(path)}`)}`;
    if (kind === 'append')
      return `**${nextId()}.** Append:\n\n${fenced(after, `${language} append ${pathAttribute(path)}`)}`;
    return `**${nextId()}.** The lines\n\n${fenced(before, `${language} before ${pathAttribute(path)}`)}\n\nbecome\n\n${fenced(after, `${language} after`)}`;
  });
  return `### \`${path}\`\n\n${edits.join('\n\n')}\n`;
}

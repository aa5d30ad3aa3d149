export const PLAN = 'plans/01-first.md';
export const SECOND = 'plans/02-second.md';

export const fence = (text, info = '') => `\`\`\`${info}\n${text}\n\`\`\``;

/** A before and an after block, worded as in the example's tasks. */
export const edit = (id, path, before, after) =>
  `### \`${path}\`\n\n**${id}.** The lines\n\n${fence(before)}\n\nbecome\n\n${fence(after)}`;

export const create = (path, text) => `Create \`${path}\`:\n\n${fence(text)}`;

/** A step's text that runs these lines. */
export const sh = (...lines) => `\n\n${fence(lines.join('\n'), 'sh')}\n`;

export const subject = (text) => `**Commit subject:** \`${text}\``;

export const CLEAN_TREE = '**Branch:** `main`. Before you begin, `git status --short` is empty. If not, stop.';

export const onlyFiles = (...paths) =>
  `## Files\n\n- Modify: ${paths.map((path) => `\`${path}\``).join(', ')}.\n- Do not touch: any other file.`;

/** A task in the native format. `head` stands above the edits and `tail` below the steps; each may be a list. */
export function task({ head = [], edits = [], steps = ['Make the edits.'], tail = [] } = {}) {
  const items = steps.map((text, at) => `- [ ] **${at + 1}. Work.** ${text.replace(/\n(?=.)/g, '\n  ')}`);
  const sections = [head, edits.length > 0 ? ['## Edits', ...edits] : [], '## Steps', items.join('\n'), tail];
  return `${['# M1 task 01: a change', ...sections.flat()].join('\n\n')}\n`;
}

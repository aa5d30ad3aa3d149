import { Failure } from '../../core/failure';
import type { Command } from '../command';

export const draft: Command = {
  name: 'draft',
  summary: "Print the working tree's changes since HEAD as edits, each with the least context that is unique.",
  arguments: [
    {
      name: 'files',
      description: 'files or folders, relative to the root; the default is every change',
      required: false,
      variadic: true,
    },
  ],
  flags: [],
  effect: 'reads',
  async execute(input, { plans }) {
    const project = plans.projectFor();
    const only = input.list('files').map((file) => project.nameOf(project.absolute(file)));
    const { markdown, skipped } = await (
      await import('../../app/edit/draft')
    ).editsFromChanges(project, undefined, only);
    const left = skipped.map(({ path, reason }) => `${path} is left out: ${reason}.`);
    if (markdown === '') throw new Failure('invalid', ['No change can be written as an edit.', ...left].join('\n'));
    for (const message of left) project.warn(message);
    return { data: () => ({ markdown, skipped }), text: () => Buffer.from(markdown) };
  },
};

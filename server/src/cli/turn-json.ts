import type { Paint } from '../app/session/paint';
import type { Turn } from '../core/proof/state';

export const turnJson = ({ kind, steps, words, output, edits, files, needsNote }: Turn): object => ({
  kind,
  steps,
  words,
  ...(output.length > 0 && { output }),
  ...(kind === 'work' && { edits, files, needs_note: needsNote }),
});

/** What a person needs beside the message of a pause: the output that bears on it, and the code to put in. */
export function turnLines({ output, edits }: Turn, paint: Paint): string[] {
  const indented = (text: string): string[] => text.split('\n').map((line) => paint('plain', `    ${line}`));
  return [
    ...(output.length > 0 ? [paint('dim', 'The output that bears on it:'), ...output.flatMap(indented)] : []),
    ...edits.flatMap(({ id, path, line, code }) => [
      paint('bold', path === null ? `${id}, for which the plan names no file:` : `${id}, near ${path}:${line}:`),
      ...indented(code),
    ]),
  ];
}

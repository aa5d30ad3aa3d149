import { gitFailure, type Git } from './git';

/**
 * The content of many blobs from one process, by id or as `COMMIT:PATH`. Each answer of `cat-file --batch` is a line
 * "id type size" and the content, or the line "name missing".
 */
export function readBlobs(git: Git, wanted: string[]): Map<string, Buffer> {
  const names = wanted.filter((name) => !name.includes('\n'));
  const blobs = new Map<string, Buffer>();
  if (names.length === 0) return blobs;
  const args = ['cat-file', '--batch', '--buffer'];
  // A call that does not block would hold the output twice.
  const { exit, stdout: output, stderr } = git.callSync(args, { input: `${names.join('\n')}\n` });
  if (exit !== 0) throw gitFailure(args, stderr);
  let at = 0;
  for (const name of names) {
    const lineEnd = output.indexOf('\n', at);
    const [, type, size] = /^\w+ (\w+) (\d+)$/.exec(output.toString('utf8', at, lineEnd)) ?? [];
    at = lineEnd + 1;
    if (size === undefined) continue;
    if (type === 'blob') blobs.set(name, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}

/** In a log or a diff, git gives zeros for a file that is not there. */
export const blobId = (printed = ''): string | undefined => (/^0+$/.test(printed) ? undefined : printed);

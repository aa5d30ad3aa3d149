import { statSync } from 'node:fs';
import path from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import { Failure } from '../../core/failure';
import { render, type FileChange } from '../../host/file-writer';
import { relativeTo, workTreeOf } from '../../host/root';
import type { Project } from '../project/project';

const MOST_EDITS = 20_000;

/** Git's own quoting, for names with anything but plain characters. */
function quoted(name: string): string {
  if (/^[ !#-[\]-~]*$/.test(name)) return name;
  const escape = (byte: number): string =>
    byte < 32 || byte > 126 || byte === 34 || byte === 92
      ? `\\${byte.toString(8).padStart(3, '0')}`
      : String.fromCharCode(byte);
  return `"${[...Buffer.from(name)].map(escape).join('')}"`;
}

const gitMode = (mode: number): string => (mode & 0o100 ? '100755' : '100644');

function modeLines(from?: string, to?: string): string {
  if (from === undefined) return `new file mode ${to}\n`;
  if (to === undefined) return `deleted file mode ${from}\n`;
  return from === to ? '' : `old mode ${from}\nnew mode ${to}\n`;
}

/** The changes as a patch that `git apply` takes. It is made of bytes, so it holds for any encoding and line end. */
export function patchOf({ disk, root }: Project, changes: FileChange[]): Buffer {
  const parts = changes.map((change) => {
    const { old, bytes, real, mode } = render(disk, change);
    // Git reads a patch's paths from the top of the work tree, and skips in silence those that it cannot place.
    const name = relativeTo(workTreeOf(root) ?? root, real) ?? path.basename(real);
    const patch = structuredPatch(
      '',
      '',
      old?.toString('latin1') ?? '',
      bytes?.toString('latin1') ?? '',
      undefined,
      undefined,
      { context: 3, maxEditLength: MOST_EDITS },
    );
    if (!patch) throw new Failure('invalid', `The change to ${name} is too large to show as a patch.`);
    const body = formatPatch(patch);
    const [from, to] = [quoted(`a/${name}`), quoted(`b/${name}`)];
    const oldMode = old && gitMode(statSync(real).mode);
    const header = modeLines(oldMode, bytes && (mode === undefined ? (oldMode ?? gitMode(0)) : gitMode(mode)));
    const hunks =
      patch.hunks.length > 0
        ? `--- ${old ? from : '/dev/null'}\n+++ ${bytes ? to : '/dev/null'}\n${body.slice(body.search(/^@@/m))}`
        : '';
    return `diff --git ${from} ${to}\n${header}${hunks}`;
  });
  return Buffer.from(parts.join(''), 'latin1');
}

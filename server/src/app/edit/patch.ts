import { statSync } from 'node:fs';
import path from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import { Failure } from '../../core/failure';
import { gitMode } from '../../core/proof/tree';
import type { FileContent } from '../../host/checkpoints/store';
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

function modeLines(from?: string, to?: string): string {
  if (from === undefined) return `new file mode ${to}\n`;
  if (to === undefined) return `deleted file mode ${from}\n`;
  return from === to ? '' : `old mode ${from}\nnew mode ${to}\n`;
}

/** One file's part of a patch that `git apply` takes. It is made of bytes, so it holds for any encoding and line end. */
export function filePatch(root: string, file: string, old?: FileContent, wanted?: FileContent): Buffer {
  // Git reads a patch's paths from the top of the work tree, and skips in silence those that it cannot place.
  const name = relativeTo(workTreeOf(root) ?? root, file) ?? path.basename(file);
  const textOf = (content?: FileContent): string => content?.bytes.toString('latin1') ?? '';
  const patch = structuredPatch('', '', textOf(old), textOf(wanted), undefined, undefined, {
    context: 3,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) throw new Failure('invalid', `The change to ${name} is too large to show as a patch.`);
  const body = formatPatch(patch);
  const [from, to] = [quoted(`a/${name}`), quoted(`b/${name}`)];
  const header = modeLines(old && gitMode(old.mode), wanted && gitMode(wanted.mode));
  const hunks =
    patch.hunks.length > 0
      ? `--- ${old ? from : '/dev/null'}\n+++ ${wanted ? to : '/dev/null'}\n${body.slice(body.search(/^@@/m))}`
      : '';
  return Buffer.from(`diff --git ${from} ${to}\n${header}${hunks}`, 'latin1');
}

export function patchOf({ disk, root }: Project, changes: FileChange[]): Buffer {
  const parts = changes.map((change) => {
    const { old, bytes, real, mode } = render(disk, change);
    const oldMode = old ? statSync(real).mode : 0;
    const content = (some: Buffer | undefined, bits: number): FileContent | undefined =>
      some && { bytes: some, mode: bits & 0o100 ? '100755' : '100644' };
    return filePatch(root, real, content(old, oldMode), content(bytes, mode ?? oldMode));
  });
  return Buffer.concat(parts);
}

import type { Fence } from '../../markdown/block';
import { pathComment } from '../../plan/edits/in-fence';
import type { Plan } from '../../plan/plan';
import { lineEnd, lineStart } from '../../text/lines';
import { baseName, endsWithPath, folderOf, joinPath, tidyPath } from '../../text/paths';
import type { Span, Splice } from '../../text/span';
import { escapeRegExp } from '../../text/words';
import { inBase, relativePath, resolvePath, type PathContext } from '../resolve-path';

const DIFF_HEADER = /^\s*(?:diff --git|---|\+\+\+) /;

interface Mention extends Span {
  name: string;
}

/** Each path in a plan that ends in a file's name, less a diff's prefix and `./`. Quoted code is left out. */
export function mentionsOf(fileName: string, plan: Plan): Mention[] {
  const pattern = new RegExp(String.raw`(?<![\w.-])${escapeRegExp(fileName)}(?![\w/-]|\.\w)`, 'g');
  return [...plan.text.matchAll(pattern)].flatMap(({ index }) => {
    const [from, end] = [lineStart(plan.text, index), index + fileName.length];
    const line = plan.text.slice(from, lineEnd(plan.text, index));
    const folders = /(?:[\p{L}\p{N}_.~@+-]*[/\\])*$/u.exec(plan.text.slice(Math.max(from, index - 400), index))![0];
    const prefix = (DIFF_HEADER.test(line) ? /^[abciow]\// : /^(?:\.[/\\])?/).exec(folders)?.[0] ?? '';
    const start = index - folders.length + prefix.length;
    return isQuotedCode(line, index, plan) ? [] : { start, end, name: plan.text.slice(start, end) };
  });
}

function isQuotedCode(line: string, offset: number, plan: Plan): boolean {
  const holds = (fence: Fence): boolean => lineEnd(plan.text, fence.start) < offset && offset < fence.end;
  return plan.edits.some(({ first, second, before, after }) => {
    if (![first, second].some(holds)) return false;
    const namesTheFile = first.listing.text.startsWith(line.trim()) && pathComment(line) !== undefined;
    const forms = [line.trim(), line.trim().slice(1).trim()];
    return !namesTheFile && `${before}\n${after}`.split('\n').some((code) => forms.includes(code.trim()));
  });
}

/** Points every mention of a file at its new path, each in the form that it has. */
export function renameMentions(
  old: string,
  renamed: string,
  planPath: string,
  plan: Plan,
  paths: PathContext,
): Splice[] {
  const respelled = (written: string): string | undefined => {
    const name = tidyPath(written);
    if (inBase(name, paths) === old)
      return endsWithPath(name, old) ? name.slice(0, -old.length) + renamed : relativePath(paths.base.folder, renamed);
    if (name === old) return renamed;
    if (endsWithPath(old, name) && resolvePath(name, paths).every((path) => path === old || path === renamed)) {
      // A short form stays short where the file stays in its folder.
      const omitted = old.slice(0, -name.length);
      if (endsWithPath(renamed, name)) return undefined;
      return renamed.startsWith(omitted) ? renamed.slice(omitted.length) : relativePath(paths.base.folder, renamed);
    }
    const isLink = name.startsWith('..') && joinPath(folderOf(planPath), name) === old;
    return isLink ? relativePath(folderOf(planPath), renamed) : undefined;
  };
  // A name with a space in it is found only as a whole.
  return mentionsOf(old.includes(' ') ? old : baseName(old), plan).flatMap(({ start, end, name }) => {
    const text = respelled(name);
    return text === undefined ? [] : { start, end, text };
  });
}

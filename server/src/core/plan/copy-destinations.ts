import { baseName, isWithin, joinPath, tidyPath } from '../text/paths';
import type { Prose } from '../markdown/prose';
import type { PathInProse } from './path-mentions';

/** Where an item of a Files list copies to: a folder, or a file. */
export interface Destination {
  /** Where it stands in `Prose.text`. */
  from: number;
  path: string;
  file?: PathInProse;
}

/** A file that the task will have. `source`: the name that it is copied from, if that is another. */
export type Copied = PathInProse & { source?: string };

// It follows the label or a name at once: in "`a.c`, which adds a test to `b.c`" nothing is copied to `b.c`.
const LEADS_TO =
  /(?<=§|\.\w{1,10}|\bcop(?:y|ied))[\s,:]{1,80}(?:(?:unchanged|verbatim|as is|over),? )?(?<word>into|to|->|→) (?:the )?(?:(?:folder|directory) )?/gi;

/** `text` is that of the prose, with its remarks blanked. */
export function destinationsIn(text: string, { codes }: Prose, paths: PathInProse[]): Destination[] {
  const files = new Map(paths.map((path) => [path.from, path]));
  const quoted = new Map(codes.map((code) => [code.index, code.text]));
  return [...text.matchAll(LEADS_TO)].flatMap(({ 0: words, index, groups }): Destination[] => {
    const from = index + words.length;
    const [file, name = ''] = [files.get(from), quoted.get(from)];
    const isInto = groups!.word!.toLowerCase() === 'into' && (!file || file.doubtful);
    if (/[\\/]$/.test(name) || (isInto && /^[\w/-]+$/.test(name))) return [{ from, path: tidyPath(name) }];
    return file ? [{ from, path: file.path, file }] : [];
  });
}

/** Each name goes to the next destination, or to one that leads them all, as in "Copy into `a/`: `b.c`". */
export function copiesOf(paths: PathInProse[], destinations: Destination[]): Copied[] {
  const leads = (paths[0]?.from ?? 0) >= destinations.at(-1)!.from;
  const copies: Copied[] = [];
  let next = 0;
  for (const destination of destinations) {
    const sources: PathInProse[] = [];
    for (; next < paths.length && (leads || paths[next]!.from <= destination.from); next++)
      if (paths[next] !== destination.file) sources.push(paths[next]!);
    if (destination.file)
      copies.push({ ...destination.file, source: sources.length === 1 ? sources[0]!.path : undefined });
    else for (const source of sources) copies.push(copiedInto(destination.path, source));
  }
  return [...copies, ...paths.slice(next)];
}

export const copiedInto = (folder: string, file: PathInProse): Copied =>
  folder !== '' && isWithin(folder, file.path)
    ? file
    : { ...file, path: joinPath(folder, baseName(file.path)), source: file.path };

import { addTo } from './text/groups';
import { oncePer } from './text/memo';
import { baseName, endsWithPath } from './text/paths';

/** A file as the engine sees it. The same object is handed out for as long as the file is unchanged. */
export type Content =
  /**
   * `text` has LF line ends and no byte order mark. `legacy` is an unknown one-byte encoding. `raw` is the text
   * with its own line ends, where it comes from the disk. `executable` is unknown in an unsaved buffer and on Windows.
   */
  | { kind: 'text'; text: string; legacy?: boolean; raw?: string; executable?: boolean }
  | { kind: 'absent' }
  | { kind: 'folder' }
  /** `reason` completes "it …", as in "is outside the root". */
  | { kind: 'unusable'; reason: string };

/** The files under a root. The disk, the editor's buffers and an overlay of pending edits each take this form. */
export interface Workspace {
  /** Absolute, with `/`. */
  readonly root: string;
  read(path: string): Content;
  /** Every file that git does not ignore. */
  list(): readonly string[];
  /** For a view of pending work: the files as they are, and those that the work adds to them. */
  readonly pending?: { over: Workspace; added: ReadonlySet<string> };
}

const byBaseName = oncePer((paths: readonly string[]) => {
  const index = new Map<string, string[]>();
  for (const path of paths) addTo(index, baseName(path), path);
  return index;
});

/** The files whose path is `name`, or ends with it. */
export function filesEndingWith(workspace: Workspace, name: string): string[] {
  // The listing of the disk stays the same from one keystroke to the next, and so does its index.
  const { over = workspace, added = [] } = workspace.pending ?? {};
  return [...(byBaseName(over.list()).get(baseName(name)) ?? []), ...added].filter((path) => endsWithPath(path, name));
}

export const ABSENT: Content = { kind: 'absent' };

/** A view that asks for each file once, since a judgement comes back to the same ones many times. */
export function readingOnce(workspace: Workspace, reads = new Map<string, Content>()): Workspace {
  return {
    root: workspace.root,
    read: (path) => reads.get(path) ?? reads.set(path, workspace.read(path)).get(path)!,
    list: () => workspace.list(),
  };
}

export const textOf = (content: Content): string | undefined => (content.kind === 'text' ? content.text : undefined);

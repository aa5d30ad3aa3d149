/** Names the content of all files that git does not ignore. Equal ids mean equal files. A commit's id is one too. */
export type TreeId = string;

/** One file's content and mode, as git writes them. A submodule has the mode 160000, and its commit for a blob. */
export interface Entry {
  blob: string;
  mode: string;
}

/** A file that differs between two trees. Its path starts from the project's root. */
export interface Change {
  path: string;
  before?: Entry;
  after?: Entry;
}

/** The files at one moment, with what undo needs to give back their very bytes. */
export interface Checkpoint {
  tree: TreeId;
  /** The same files with nothing converted, where git may convert line ends or filter content. */
  raw?: TreeId;
  /** The files that were asked for by name, ignored or not, with their full permissions. Null is no file. */
  kept: Record<string, Entry | null>;
}

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** Of a file's permissions, git knows only whether its owner may execute it. */
export const gitMode = (mode: string): string =>
  mode.startsWith('100') ? (parseInt(mode, 8) & 0o100 ? '100755' : '100644') : mode;

export const isSameEntry = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a && b ? a.blob === b.blob && gitMode(a.mode) === gitMode(b.mode) : a === b;

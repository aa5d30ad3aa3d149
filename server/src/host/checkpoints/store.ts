import { lstatSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { LINK_MODE, type Change, type Entry, type TreeId } from '../../core/proof/tree';

/** Where the content of checkpoints is held. Paths start from the project's root. */
export interface TreeStore {
  /** Stores the files as they are. With `withRaw`, also their unconverted bytes, where those may differ. */
  capture(withRaw: boolean): Promise<{ tree: TreeId; raw?: TreeId }>;
  /** Undefined when a tree is no longer held. */
  changes(from: TreeId, to: TreeId): Promise<Change[] | undefined>;
  entries(tree: TreeId, paths: string[]): Promise<Map<string, Entry>>;
  /** Stores bytes as they are, and gives the id of each. */
  put(contents: Buffer[]): Promise<string[]>;
  /** The content of each file's blob, where it is still held. */
  get(files: { path: string; blob: string }[]): Promise<(Buffer | undefined)[]>;
  /** Makes what differs between two trees outlast the objects that the store has only borrowed. */
  secure(from: TreeId, to: TreeId): Promise<void>;
}

export interface FileContent {
  bytes: Buffer;
  mode: string;
}

/** A file's bytes with its full mode, or a link's target. Undefined for anything else. */
export function contentOnDisk(file: string): FileContent | undefined {
  let stats;
  try {
    stats = lstatSync(file);
  } catch {
    return undefined;
  }
  if (stats.isSymbolicLink()) return { bytes: readlinkSync(file, 'buffer'), mode: LINK_MODE };
  return stats.isFile() ? { bytes: readFileSync(file), mode: (stats.mode & 0o100777).toString(8) } : undefined;
}

/** Checkpoints hold the text of ignored files, so only their owner may enter the folder. */
export const makePrivateFolder = (folder: string): void => void mkdirSync(folder, { recursive: true, mode: 0o700 });

import { LRUCache } from 'lru-cache';
import type { FileHistory } from '../core/edits/applied/in-history';
import { normalise } from '../core/text/lines';
import { ABSENT, type Content } from '../core/workspace';
import { readBlobs } from './blobs';
import { decode } from './encoding';
import type { Git } from './git';

const MOST_VERSIONS = 30;
const LARGEST_VERSION = 1_000_000;
const REMEMBERED_CHARACTERS = 30_000_000;

/** The committed versions of files, along HEAD's first parents and through renames. */
export class FileVersions implements FileHistory {
  private readonly known = new LRUCache<string, Content[]>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (versions) => versions.reduce((sum, one) => sum + (one.kind === 'text' ? one.text.length : 0), 1),
  });

  /** `stamp` changes whenever HEAD does. */
  constructor(
    private readonly git: Git,
    private readonly stamp: () => string,
  ) {}

  versionsOf(path: string): Content[] {
    const key = `${this.stamp()}\0${path}`;
    const versions = this.known.get(key) ?? this.read(this.blobsOf(path));
    this.known.set(key, versions);
    return versions;
  }

  private blobsOf(path: string): string[] {
    const shape = ['--format=', '--raw', '--no-abbrev', '--no-show-signature', '--first-parent', '-m', '--follow'];
    const log = this.git.askSync('--literal-pathspecs', 'log', `-${MOST_VERSIONS}`, ...shape, 'HEAD', '--', path) ?? '';
    const changes = [...log.matchAll(/^:\d+ \d+ (\w+) (\w+)/gm)];
    return changes.length === 0 ? [] : [changes[0]![2]!, ...changes.map(([, older]) => older!)];
  }

  private read(blobs: string[]): Content[] {
    if (blobs.length === 0) return [ABSENT];
    let contents: Map<string, Buffer>;
    try {
      contents = readBlobs(this.git, blobs);
    } catch {
      // A partial clone may lack them, and an edit can be judged without.
      return [];
    }
    const versions: Content[] = [];
    for (const blob of blobs) {
      // The all-zero id, which stands for no file, has no content.
      const bytes = contents.get(blob);
      const decoded = bytes && bytes.length <= LARGEST_VERSION ? decode(bytes) : undefined;
      if (bytes && !decoded) break;
      versions.push(decoded ? { kind: 'text', text: normalise(decoded.raw) } : ABSENT);
    }
    return versions;
  }
}

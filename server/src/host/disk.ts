import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import { LIMITS, megabytes } from '../core/limits';
import { normalise } from '../core/text/lines';
import { folderOf, isAbsolute } from '../core/text/paths';
import { ABSENT, type Content, type Workspace } from '../core/workspace';
import { decode } from './encoding';
import { Git, splitAtNul } from './git';
import { isIgnoredByGit } from './ignored';
import { errorCode, isGitFolder, relativeTo } from './root';

const SKIPPED_FOLDERS = /^(?:\.git|\.hg|node_modules|target|__pycache__|\.venv|venv)$/;
const FOLDER: Content = { kind: 'folder' };
// A file changed twice within one tick of the clock has the same stamp, so a young stamp proves nothing.
const SETTLED_MS = 50;

const unusable = (reason: string): Content => ({ kind: 'unusable', reason });

export function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? stamp(stats) : '';
  } catch {
    return '';
  }
}

const stamp = (stats: Stats): string => `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;

/** The files under a root. Each read checks the file's stamp, so it is never behind the disk. */
export class Disk implements Workspace {
  readonly root: string;
  private readonly cache = new Map<string, { stamp: string; content: Content }>();
  /** Folders that were seen to lie in the root, or to be absent. Writing traces each path again. */
  private readonly plainFolders = new Set<string>();
  private readonly ignored = new Map<string, boolean>();
  private listing?: readonly string[];

  /** `folder` is a real path. Without `useGit`, files are listed by walking it. */
  constructor(
    readonly folder: string,
    private readonly useGit: boolean,
  ) {
    this.root = folder.replaceAll(path.sep, '/');
  }

  /** Where a path really leads, or why nothing may be written there. */
  locate(name: string): { real: string } | { refusal: string } {
    if (isAbsolute(name) || name.includes('\0')) return { refusal: 'is outside the root' };
    let existing = path.resolve(this.folder, name);
    const absent: string[] = [];
    for (; !isPresent(existing) && existing !== path.dirname(existing); existing = path.dirname(existing))
      absent.unshift(path.basename(existing));
    let real: string;
    try {
      real = path.join(realpathSync.native(existing), ...absent);
    } catch {
      return { refusal: 'is a link that leads nowhere' };
    }
    const relative = relativeTo(this.folder, real);
    if (relative === undefined)
      return { refusal: name.startsWith('..') ? 'is outside the root' : 'is a link that leads outside the root' };
    return isGitFolder(relative) ? { refusal: "is inside git's own folder" } : { real };
  }

  read(name: string): Content {
    const file = `${this.folder}/${name}`;
    const known = this.cache.get(name);
    if (!known && this.isPlainlyAbsent(name, file)) return ABSENT;
    const current = stampOf(file);
    if (known?.stamp === current && !isAbsolute(name)) return known.content;
    const { content, settled } = this.load(name);
    const kept = known && isSame(known.content, content) ? known.content : content;
    this.cache.set(name, { stamp: settled ? current : 'unsettled', content: kept });
    return kept;
  }

  /** The names directly in a folder. */
  namesIn(folder: string): string[] {
    try {
      return readdirSync(path.resolve(this.folder, folder));
    } catch {
      return [];
    }
  }

  list(): readonly string[] {
    return (this.listing ??= this.listWithGit() ?? this.walk(''));
  }

  /** Whether git keeps a file's text out of the repository. A link counts as the file that it leads to. */
  readonly isIgnored = (name: string): boolean => {
    const place = this.locate(name);
    if (!this.useGit || 'refusal' in place) return 'refusal' in place;
    if (!this.ignored.has(place.real))
      this.ignored.set(
        place.real,
        !this.list().includes(relativeTo(this.folder, place.real)!) && isIgnoredByGit(place.real),
      );
    return this.ignored.get(place.real)!;
  };

  /** Files may have come or gone. */
  forgetListing(): void {
    this.listing = undefined;
    this.ignored.clear();
    this.plainFolders.clear();
  }

  walk(folder: string, found: string[] = []): string[] {
    try {
      for (const entry of readdirSync(path.join(this.folder, folder), { withFileTypes: true })) {
        const name = folder === '' ? entry.name : `${folder}/${entry.name}`;
        if (!entry.isDirectory()) found.push(name);
        else if (!SKIPPED_FOLDERS.test(entry.name)) this.walk(name, found);
      }
    } catch {
      // A folder that cannot be read holds nothing that could be edited.
    }
    return found;
  }

  private listWithGit(): string[] | undefined {
    if (!this.useGit) return undefined;
    const listing = new Git(this.folder).askSync('ls-files', '-z', '--cached', '--others', '--exclude-standard');
    return listing === undefined ? undefined : [...new Set(splitAtNul(listing))];
  }

  /** A file that is yet to be created needs no tracing of its own: it is where its folder is. */
  private isPlainlyAbsent(name: string, file: string): boolean {
    if (/^$|\.\.|\\/.test(name) || isAbsolute(name) || isGitFolder(name)) return false;
    try {
      if (lstatSync(file, { throwIfNoEntry: false })) return false;
    } catch {
      return false;
    }
    const folder = folderOf(name);
    if (this.plainFolders.has(folder)) return true;
    const { kind } = this.read(folder);
    if (kind !== 'folder' && kind !== 'absent') return false;
    this.plainFolders.add(folder);
    return true;
  }

  private load(name: string): { content: Content; settled: boolean } {
    const place = this.locate(name);
    if ('refusal' in place) return { content: unusable(place.refusal), settled: false };
    try {
      const stats = statSync(place.real, { throwIfNoEntry: false });
      return {
        content: stats ? contentOf(place.real, stats) : ABSENT,
        settled: !stats || Date.now() - stats.ctimeMs > SETTLED_MS,
      };
    } catch (error) {
      const code = errorCode(error);
      return {
        content: unusable(code === 'ENOTDIR' ? 'has a file where a folder should be' : `cannot be read (${code})`),
        settled: false,
      };
    }
  }
}

function isPresent(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function contentOf(file: string, stats: Stats): Content {
  if (stats.isDirectory()) return FOLDER;
  if (!stats.isFile()) return unusable('is not a regular file');
  if (stats.size > LIMITS.targetBytes)
    return unusable(`is ${megabytes(stats.size)}, past the limit of ${megabytes(LIMITS.targetBytes)}`);
  return contentOfBytes(readFileSync(file), stats.mode);
}

export function contentOfBytes(bytes: Buffer, mode?: number): Content {
  const decoded = decode(bytes);
  if (!decoded) return unusable('is a binary file, not text');
  const { raw, bom, encoding } = decoded;
  return {
    kind: 'text',
    text: normalise(bom ? `\uFEFF${raw}` : raw),
    legacy: encoding === 'latin1',
    raw,
    executable: mode === undefined || process.platform === 'win32' ? undefined : (mode & 0o100) !== 0,
  };
}

const isSame = (a: Content, b: Content): boolean =>
  a.kind === 'text' && b.kind === 'text'
    ? a.raw === b.raw && a.legacy === b.legacy && a.executable === b.executable
    : a.kind === 'unusable' && b.kind === 'unusable'
      ? a.reason === b.reason
      : a === b;

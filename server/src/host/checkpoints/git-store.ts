import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SUBMODULE_MODE, type Change, type Entry, type TreeId } from '../../core/proof/tree';
import { groupBy } from '../../core/text/groups';
import { readBlobs } from '../blobs';
import { splitAtNul, type Git } from '../git';
import { gitDirectoryOf } from '../root';
import { scratchName } from './prune';
import { makePrivateFolder, type TreeStore } from './store';
import { NO_TRACE, WorkTree } from './work-tree';

/** The git tree of each work tree, by its folder: '' for the top, and `vendor/` for a submodule. */
type Trees = Map<string, string>;

/** With no submodule, this is the id of git's own tree. */
const idOf = (trees: Trees): TreeId =>
  [...trees].map(([folder, tree]) => (folder === '' ? tree : `${tree}:${encodeURIComponent(folder)}`)).join(' ');

const treesOf = (id: TreeId): Trees =>
  new Map(
    id.split(' ').map((part) => {
      const [tree = '', folder = ''] = part.split(':');
      return [decodeURIComponent(folder), tree];
    }),
  );

/** More paths than this could overflow a command line. */
const PATHS_PER_CALL = 100;
const LFS_POINTER = Buffer.from('version https://git-lfs.github.com/spec/');

/** Checkpoints as git objects in a private folder, which borrows those that the user's repository already has. */
export class GitStore implements TreeStore {
  private readonly workTrees = new Map<string, WorkTree>();

  constructor(
    private readonly root: string,
    private readonly top: string,
    private readonly folder: string,
  ) {}

  async capture(withRaw: boolean): Promise<{ tree: TreeId; raw?: TreeId }> {
    const trees: Trees = new Map();
    const raws: Trees = new Map();
    const folders = [''];
    for (const folder of folders) {
      const { tree, raw, submodules } = await this.workTree(folder).capture(withRaw);
      trees.set(folder, tree);
      if (raw) raws.set(folder, raw);
      folders.push(...submodules.map((name) => `${folder}${name}/`).filter((inner) => this.isCheckedOut(inner)));
    }
    return { tree: idOf(trees), raw: raws.size > 0 ? idOf(raws) : undefined };
  }

  async changes(from: TreeId, to: TreeId): Promise<Change[] | undefined> {
    const changes: Change[][] = [];
    for (const { folder, before, after } of this.differing(from, to)) {
      const some = await diffTrees(this.workTree(folder).git, before, after);
      if (!some) return undefined;
      changes.push(some.map((change) => ({ ...change, path: this.fromRoot(folder + change.path) })));
    }
    return changes.flat();
  }

  async entries(tree: TreeId, paths: string[]): Promise<Map<string, Entry>> {
    const found = new Map<string, Entry>();
    const wanted = new Map(paths.map((name) => [this.fromTop(name), name]));
    for (const [folder, id] of treesOf(tree)) {
      const inside = [...wanted.keys()].filter((name) => name.startsWith(folder) && !/^(?:\.\.\/|$)/.test(name));
      if (inside.length === 0 || !this.isCheckedOut(folder)) continue;
      const only = inside.length > PATHS_PER_CALL ? [] : inside.map((name) => name.slice(folder.length));
      const args = ['--literal-pathspecs', 'ls-tree', '-r', '-z', '--end-of-options', id, ...only];
      for (const line of splitAtNul((await this.workTree(folder).git.ask(...args)) ?? '')) {
        const tab = line.indexOf('\t');
        const name = wanted.get(folder + line.slice(tab + 1));
        const [mode = '', , blob = ''] = line.slice(0, tab).split(' ');
        if (name !== undefined) found.set(name, { blob, mode });
      }
    }
    return found;
  }

  async put(contents: Buffer[]): Promise<string[]> {
    if (contents.length === 0) return [];
    // With nothing to borrow from, the store keeps a copy of its own.
    const git = this.workTree('').git.with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined });
    const files = contents.map(() => scratchName(this.folder));
    try {
      files.forEach((file, at) => writeFileSync(file, contents[at]!));
      const input = files.map((file) => `${JSON.stringify(file)}\n`).join('');
      const ids = await git.bytes([...NO_TRACE, 'hash-object', '-w', '--no-filters', '--stdin-paths'], { input });
      return ids.toString().trim().split('\n');
    } finally {
      for (const file of files) rmSync(file, { force: true });
    }
  }

  async get(files: { path: string; blob: string }[]): Promise<(Buffer | undefined)[]> {
    const contents = new Map<string, Buffer | undefined>();
    for (const [folder, some] of groupBy(files, (file) => this.folderHolding(file.path))) {
      const { git } = this.workTree(folder);
      const blobs = readBlobs(git, [...new Set(some.map(({ blob }) => blob))]);
      for (const { path: name, blob } of some) {
        const bytes = blobs.get(blob);
        const isPointer = bytes?.subarray(0, LFS_POINTER.length).equals(LFS_POINTER);
        const smudge = ['cat-file', '--filters', `--path=${this.fromTop(name).slice(folder.length)}`, blob];
        contents.set(`${blob} ${name}`, isPointer ? await git.bytes(smudge).catch(() => undefined) : bytes);
      }
    }
    return files.map(({ path: name, blob }) => contents.get(`${blob} ${name}`));
  }

  async secure(from: TreeId, to: TreeId): Promise<void> {
    for (const { folder, before, after } of this.differing(from, to)) {
      const { git } = this.workTree(folder);
      const entries = ((await diffTrees(git, before, after, '-t')) ?? []).flatMap((one) => [one.before, one.after]);
      const ids = entries.flatMap((entry) => (entry && entry.mode !== SUBMODULE_MODE ? entry.blob : []));
      const pack = ['pack-objects', '--quiet', '--window=0', path.join(this.folder, 'objects', 'pack', 'pack')];
      await git.bytes([...NO_TRACE, ...pack], { input: `${[before, after, ...ids].join('\n')}\n` });
    }
  }

  /** A submodule's files are compared only where both trees have it checked out. */
  private differing(from: TreeId, to: TreeId): { folder: string; before: string; after: string }[] {
    const afters = treesOf(to);
    return [...treesOf(from)].flatMap(([folder, before]) => {
      const after = afters.get(folder);
      return after !== undefined && after !== before && this.isCheckedOut(folder) ? { folder, before, after } : [];
    });
  }

  private workTree(folder: string): WorkTree {
    makePrivateFolder(path.join(this.folder, 'objects', 'pack'));
    if (!this.workTrees.has(folder)) this.workTrees.set(folder, new WorkTree(path.join(this.top, folder), this.folder));
    return this.workTrees.get(folder)!;
  }

  private isCheckedOut(folder: string): boolean {
    return gitDirectoryOf(path.join(this.top, folder)) !== undefined;
  }

  private folderHolding(name: string): string {
    const parts = this.fromTop(name).split('/').slice(0, -1);
    while (parts.length > 0 && !this.isCheckedOut(parts.join('/'))) parts.pop();
    return parts.map((part) => `${part}/`).join('');
  }

  private fromRoot(name: string): string {
    return this.root === this.top ? name : relative(this.root, path.join(this.top, name));
  }

  private fromTop(name: string): string {
    return relative(this.top, path.resolve(this.root, name));
  }
}

const relative = (folder: string, file: string): string => path.relative(folder, file).replaceAll(path.sep, '/');

async function diffTrees(git: Git, from: string, to: string, ...flags: string[]): Promise<Change[] | undefined> {
  const options = ['-r', '-z', '--no-renames', '--ignore-submodules=none', ...flags];
  const { exit, stdout } = await git.call(['diff-tree', ...options, '--end-of-options', from, to, '--']);
  if (exit !== 0) return undefined;
  const entry = (mode = '', blob = ''): Entry | undefined => (mode === '000000' ? undefined : { blob, mode });
  return [...stdout.toString().matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g)].map(
    ([, oldMode, newMode, oldBlob, newBlob, name]) => ({
      path: name!,
      before: entry(oldMode, oldBlob),
      after: entry(newMode, newBlob),
    }),
  );
}

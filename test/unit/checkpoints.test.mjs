import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Checkpoints } from '../../server/src/host/checkpoints/checkpoints.ts';
import { prune } from '../../server/src/host/checkpoints/prune.ts';
import { Disk } from '../../server/src/host/disk.ts';
import { Git } from '../../server/src/host/git.ts';
import { ignoredAmong } from '../../server/src/host/ignored.ts';
import { folderWith, git, repositoryWith, writeFiles } from '../support/reliability.mjs';

const DAY = 24 * 60 * 60 * 1000;
const open = (root) => new Checkpoints(new Disk(root, false), folderWith());
const storeOf = (root) => path.join(root, '.git/planstep/checkpoints');
const paths = (changes) => changes.map((change) => change.path);

/** What some work changed, as the text on each side. */
async function textsChangedBy(root, work, alsoKeep = []) {
  const checkpoints = open(root);
  const before = await checkpoints.take(alsoKeep);
  work();
  const after = await checkpoints.take(alsoKeep);
  await checkpoints.changesOfRun(before, after);
  const textOf = async (name, entry) => entry && `${await checkpoints.contents([{ path: name, blob: entry.blob }])}`;
  const texts = {};
  for (const change of await checkpoints.exactChanges(before, after))
    texts[change.path] = [await textOf(change.path, change.before), await textOf(change.path, change.after)];
  return texts;
}

function withSubmodule(root) {
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', repositoryWith({ lib: 'old' }), 'vendor');
  return root;
}

describe('checkpoints', () => {
  for (const [where, make] of [
    ['in a repository', repositoryWith],
    ['without git', folderWith],
  ]) {
    it(`list what was made, changed and deleted, with modes and links, ${where}`, async () => {
      const root = make({ 'a b': '1', 'ç/gone': '2', 'run.sh': '3', same: '4' });
      const checkpoints = open(root);
      const before = await checkpoints.present();
      assert.equal(await checkpoints.present(), before);
      writeFiles(root, { 'a b': '5' });
      rmSync(path.join(root, 'ç/gone'));
      chmodSync(path.join(root, 'run.sh'), 0o755);
      symlinkSync('same', path.join(root, 'link'));
      const changes = await checkpoints.changes(before, await checkpoints.present());
      assert.deepEqual(
        changes.map((change) => [change.path, change.before?.mode, change.after?.mode]),
        [
          ['a b', '100644', '100644'],
          ['link', undefined, '120000'],
          ['run.sh', '100644', '100755'],
          ['ç/gone', '100644', undefined],
        ],
      );
      assert.equal(`${await checkpoints.read(before, 'a b')}`, '1');
      assert.equal(await checkpoints.read(before, 'link'), undefined);
    });
  }

  it("leave git's objects, refs and index as they were, in a folder that only the user can enter", async () => {
    const root = writeFiles(repositoryWith({ a: '1' }), { a: '2', b: '3' });
    git(root, 'update-index', '--split-index');
    const traces = () => [
      ...['count-objects', 'for-each-ref', 'ls-files'].map((command) => git(root, command)),
      readdirSync(path.join(root, '.git')).filter((name) => name !== 'planstep'),
    ];
    const before = traces();
    await textsChangedBy(root, () => writeFiles(root, { c: '4' }), ['c']);
    assert.deepEqual(traces(), before);
    assert.equal(statSync(storeOf(root)).mode & 0o077, 0);
  });

  it('are shared by worktrees, and equal the tree of a commit of the same files', async () => {
    const root = repositoryWith({ a: '1' });
    const side = path.join(folderWith(), 'side');
    git(root, 'worktree', 'add', side);
    assert.equal(await open(side).present(), git(root, 'rev-parse', 'HEAD^{tree}'));
    const tree = await open(writeFiles(side, { a: '2' })).present();
    git(root, 'worktree', 'remove', '--force', side);
    assert.equal(`${await open(root).read(tree, 'a')}`, '2');
  });

  it('name files from a root below the top of the work tree', async () => {
    const top = repositoryWith({ 'web/a': '1', b: '2' });
    const texts = await textsChangedBy(path.join(top, 'web'), () => writeFiles(top, { 'web/a': '3', b: '4' }));
    assert.deepEqual(texts, { '../b': ['2', '4'], a: ['1', '3'] });
  });

  it('keep the bytes that git would convert, even of a file that it sees as unchanged', async () => {
    const root = repositoryWith({ '.gitattributes': '* text=auto\n', a: 'x\r\ny\n', b: 'x\n' });
    const texts = await textsChangedBy(root, () => writeFiles(root, { a: 'z\r\n', b: 'x\r\n' }));
    assert.deepEqual(texts, { a: ['x\r\ny\n', 'z\r\n'], b: ['x\n', 'x\r\n'] });
  });

  it('keep an ignored file only when it is named', async () => {
    const root = repositoryWith({ '.gitignore': '*.env\n', 'a.env': '1', 'b.env': '2' });
    const work = () => writeFiles(root, { 'a.env': '3', 'b.env': '4', 'c.env': '5' });
    assert.deepEqual(await textsChangedBy(root, work, ['a.env', 'c.env']), {
      'a.env': ['1', '3'],
      'c.env': [undefined, '5'],
    });
  });

  it('see files that git is told to assume unchanged, and none that a sparse checkout hides', async () => {
    const root = repositoryWith({ a: '1', b: '2', 'hidden/c': '3' });
    git(root, 'update-index', '--assume-unchanged', 'a');
    git(root, 'update-index', '--skip-worktree', 'b', 'hidden/c');
    const texts = await textsChangedBy(root, () => {
      writeFiles(root, { a: '44', b: '55' });
      rmSync(path.join(root, 'hidden'), { recursive: true });
    });
    assert.deepEqual(texts, { a: ['1', '44'], b: ['2', '55'] });
  });

  it('see into a submodule, and pass over a repository with no commit', async () => {
    const root = withSubmodule(repositoryWith({ a: '1' }));
    git(root, 'init', 'empty');
    const texts = await textsChangedBy(root, () => writeFiles(root, { 'vendor/lib': 'new' }));
    assert.deepEqual(texts, { 'vendor/lib': ['old', 'new'] });
  });

  it('still hold both sides of a run after git has collected what they borrowed', async () => {
    const root = repositoryWith({ 'src/a': 'first' });
    const checkpoints = open(root);
    const before = await checkpoints.take();
    writeFiles(root, { 'src/a': 'second' });
    const after = await checkpoints.take();
    await checkpoints.changesOfRun(before, after);
    git(root, 'commit', '--all', '--amend', '--message', 'Replace');
    git(root, 'reflog', 'expire', '--expire=now', '--all');
    git(root, 'gc', '--prune=now');
    assert.deepEqual(paths(await checkpoints.exactChanges(before, after)), ['src/a']);
    assert.equal(`${await checkpoints.read(before.tree, 'src/a')}`, 'first');
  });

  it('are pruned after a month, with what a killed process left', async () => {
    const root = writeFiles(repositoryWith({ a: '1' }), { a: '2' });
    const checkpoints = open(root);
    const { tree } = await checkpoints.take();
    writeFiles(storeOf(root), { 'scratch/0-0-index.lock': '' });
    prune(storeOf(root), Date.now() + 29 * DAY);
    assert.equal(existsSync(path.join(storeOf(root), 'scratch/0-0-index.lock')), false);
    assert.deepEqual(paths(await checkpoints.changes('HEAD', tree)), ['a']);
    prune(storeOf(root), Date.now() + 31 * DAY);
    assert.equal(await checkpoints.changes('HEAD', tree), undefined);
  });
});

describe('ignored files', () => {
  it('are told from the rest, through links and inside submodules', async () => {
    const root = withSubmodule(repositoryWith({ '.gitignore': '*.env\n', a: '', 'a.env': '', 'held.env': '' }));
    git(root, 'add', '--force', 'held.env');
    symlinkSync('a.env', path.join(root, 'link'));
    writeFiles(root, { 'vendor/.gitignore': 'key\n', 'vendor/key': '' });
    const names = ['a', 'a.env', 'held.env', 'link', 'vendor/lib', 'vendor/key', ':odd', 'new/b.env'];
    assert.deepEqual([...(await ignoredAmong(new Git(root), names))].sort(), [
      'a.env',
      'link',
      'new/b.env',
      'vendor/key',
    ]);
  });
});

import assert from 'node:assert/strict';
import fs, { chmodSync, lstatSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { Disk } from '../../server/src/host/disk.ts';
import { decode, encode } from '../../server/src/host/encoding.ts';
import { DiskWriter } from '../../server/src/host/file-writer.ts';
import { FileChanges } from '../../server/src/app/edit/file-changes.ts';
import { folderWith, read, writeFiles } from '../support/reliability.mjs';

describe('encodings', () => {
  const cases = [
    ['utf8', false, 'c3a90d0a'],
    ['utf8', true, 'efbbbfc3a90d0a'],
    ['utf16le', true, 'fffee9000d000a00'],
    ['utf16be', true, 'feff00e9000d000a'],
    ['latin1', false, 'e90d0a'],
  ];
  for (const [encoding, bom, hex] of cases) {
    it(`reads and writes ${encoding}${bom ? ' with a BOM' : ''}`, () => {
      const decoded = decode(Buffer.from(hex, 'hex'));
      assert.deepEqual(decoded, { raw: 'é\r\n', encoding, bom });
      assert.equal(encode(decoded).toString('hex'), hex);
    });
  }

  it('takes a NUL, UTF-16 without a BOM and UTF-32 for binary', () => {
    for (const hex of ['610062', '61006200', 'fffe000061000000'])
      assert.equal(decode(Buffer.from(hex, 'hex')), undefined);
  });
});

describe('reading the disk', () => {
  it('refuses what lies outside the root, in .git, or is no text', () => {
    const outside = folderWith({ secret: 'x' });
    const root = folderWith({ '.git/config': 'x', binary: '\0', huge: '' });
    symlinkSync(outside, path.join(root, 'out'));
    symlinkSync('.git', path.join(root, 'alias'));
    symlinkSync('nowhere', path.join(root, 'dangling'));
    truncateSync(path.join(root, 'huge'), 65 * 2 ** 20);
    const reasons = {
      '../a': 'is outside the root',
      [path.join(outside, 'secret')]: 'is outside the root',
      'out/secret': 'is a link that leads outside the root',
      'out/new/file': 'is a link that leads outside the root',
      dangling: 'is a link that leads nowhere',
      'dangling/new': 'is a link that leads nowhere',
      'new/.git/config': "is inside git's own folder",
      'alias/new': "is inside git's own folder",
      '.git/config': "is inside git's own folder",
      'alias/config': "is inside git's own folder",
      binary: 'is a binary file, not text',
      'binary/a': 'has a file where a folder should be',
      huge: 'is 65 MB, past the limit of 64 MB',
    };
    const disk = new Disk(root, false);
    for (const [name, reason] of Object.entries(reasons))
      assert.deepEqual(disk.read(name), { kind: 'unusable', reason });
  });

  it('sees a file that was absent come, with its folder', () => {
    const root = folderWith();
    const disk = new Disk(root, false);
    assert.deepEqual([disk.read('new/a').kind, disk.read('new/b').kind], ['absent', 'absent']);
    writeFiles(root, { 'new/b': 'b' });
    assert.deepEqual([disk.read('new/a').kind, disk.read('new/b').text], ['absent', 'b']);
  });

  it('sees a change of the same size at once', () => {
    const root = folderWith();
    const disk = new Disk(root, false);
    for (const text of ['a', 'b', 'c']) assert.equal(writeFiles(root, { file: text }) && disk.read('file').text, text);
  });
});

describe('the writer', () => {
  /** Judges replacements now, and returns what writes them. No `before` creates a file; no `after` removes one. */
  function prepared(root, ...replacements) {
    const disk = new Disk(root, false);
    const files = new FileChanges({ workspace: disk, disk });
    for (const [name, before, after] of replacements) {
      const start = files.read(name).text?.indexOf(before);
      if (after === undefined) files.remove(name);
      else if (before === undefined) files.create(name, after);
      else files.splice(name, { start, end: start + before.length, text: after });
    }
    return () => new DiskWriter(disk, folderWith()).write(files.all);
  }

  /** Lets something happen just before each call of a file system function. */
  async function interfering(name, interfere, work) {
    const real = fs[name];
    fs[name] = (...args) => (interfere(...args), real(...args));
    syncBuiltinESMExports();
    try {
      return await work();
    } finally {
      fs[name] = real;
      syncBuiltinESMExports();
    }
  }

  it('keeps the BOM, each line end and a missing final one, and gives new lines the end of the old', async () => {
    const root = folderWith({ a: '\uFEFFone\ntwo\r\nthree\nfour' });
    await prepared(root, ['a', 'two', '2\n2.5'])();
    assert.equal(read(root, 'a'), '\uFEFFone\n2\r\n2.5\r\nthree\nfour');
  });

  it('keeps the mode, and writes through a link', async () => {
    const root = folderWith({ real: 'a' });
    chmodSync(path.join(root, 'real'), 0o750);
    symlinkSync('real', path.join(root, 'link'));
    await prepared(root, ['link', 'a', 'b'])();
    assert.equal(read(root, 'real'), 'b');
    assert.equal(statSync(path.join(root, 'real')).mode & 0o777, 0o750);
    assert.ok(lstatSync(path.join(root, 'link')).isSymbolicLink());
  });

  it('refuses two names for one file', async () => {
    const root = folderWith({ real: 'a b' });
    symlinkSync('real', path.join(root, 'link'));
    await assert.rejects(prepared(root, ['real', 'a', '1'], ['link', 'b', '2']), /same file/);
    assert.equal(read(root, 'real'), 'a b');
  });

  it('writes nothing if a target has changed since it was judged', async () => {
    const root = folderWith({ a: 'old', b: 'old' });
    const write = prepared(root, ['a', 'old', 'new'], ['b', 'old', 'new']);
    writeFiles(root, { b: 'old, and mine' });
    await assert.rejects(write, /b changed while/);
    assert.deepEqual([read(root, 'a'), read(root, 'b')], ['old', 'old, and mine']);
  });

  it('writes nothing if a target changes while the new files are flushed', async () => {
    const root = folderWith({ a: 'old', b: 'old' });
    const write = prepared(root, ['a', 'old', 'new'], ['b', 'old', 'new']);
    await assert.rejects(
      interfering('fsyncSync', () => writeFiles(root, { b: 'mine' }), write),
      /b changed while/,
    );
    assert.deepEqual([read(root, 'a'), read(root, 'b')], ['old', 'mine']);
  });

  it('puts everything back, modes and folders too, if the last file cannot be replaced', async () => {
    const root = folderWith({ a: 'old', gone: 'x', last: 'old' });
    chmodSync(path.join(root, 'gone'), 0o755);
    const write = prepared(
      root,
      ['a', 'old', 'new'],
      ['gone'],
      ['new/deep/file', undefined, 'x'],
      ['last', 'old', 'new'],
    );
    const busy = (_, to) => assert.ok(!to.endsWith('last'), 'busy');
    await assert.rejects(
      interfering('renameSync', busy, write),
      /last cannot be written \(busy\)\. Nothing was written/,
    );
    assert.deepEqual(readdirSync(root), ['a', 'gone', 'last']);
    assert.equal(read(root, 'a'), 'old');
    assert.equal(statSync(path.join(root, 'gone')).mode & 0o777, 0o755);
  });

  it('says which files stay changed if they cannot be put back', async () => {
    const root = folderWith({ a: 'old', b: 'old' });
    let renames = 0;
    const write = prepared(root, ['a', 'old', 'new'], ['b', 'old', 'new']);
    await assert.rejects(
      interfering('renameSync', () => assert.ok(renames++ === 0, 'busy'), write),
      /a could not be put back/,
    );
  });

  it('writes across a mount point that has the same device number', async () => {
    const root = folderWith({ a: 'old' });
    const crossing = (from, to) => {
      if (to.startsWith(root) && !from.startsWith(root))
        throw Object.assign(new Error('cross-device'), { code: 'EXDEV' });
    };
    await interfering('renameSync', crossing, prepared(root, ['a', 'old', 'new']));
    assert.deepEqual([readdirSync(root), read(root, 'a')], [['a'], 'new']);
  });
});

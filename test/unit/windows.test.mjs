import assert from 'node:assert/strict';
import path from 'node:path';
import { resolvePath } from '../../server/src/core/edits/resolve-path.ts';
import { dangersOf } from '../../server/src/core/shell/danger.ts';
import { isAbsolute, joinPath, tidyPath } from '../../server/src/core/text/paths.ts';
import { isGitFolder, relativeTo } from '../../server/src/host/root.ts';
import { findShell } from '../../server/src/host/shell.ts';

describe('Windows paths', () => {
  const relative = (file) => relativeTo('C:\\repo', file, path.win32);

  it('become relative paths with slashes, whatever the case of the drive', () => {
    assert.equal(relative('c:\\Repo\\src\\a.ts'), 'src/a.ts');
    assert.equal(tidyPath('.\\src\\old\\..\\a.ts'), 'src/a.ts');
  });

  it('are outside the root beside it, on another drive and on a share', () => {
    for (const file of ['C:\\repo2\\a', 'D:\\repo\\a', '\\\\server\\share\\a']) assert.equal(relative(file), undefined);
  });

  it('are absolute with either slash', () => {
    for (const file of ['C:/a', 'c:\\a', '\\\\server\\share']) assert.equal(isAbsolute(file), true, file);
    assert.equal(joinPath('src', 'D:\\a'), 'D:/a');
  });

  it('cannot climb above their drive into the root', () => assert.equal(tidyPath('D:\\..\\a'), 'D:/a'));

  it('name a file in the root, whatever the case of the drive', () => {
    const context = {
      workspace: { root: 'c:/repo', read: () => ({ kind: 'absent' }) },
      base: { folder: '', checkouts: [] },
      known: [],
      givenFolders: [],
    };
    assert.deepEqual(resolvePath('C:/repo/src/a.ts', context), ['src/a.ts']);
  });

  it("do not reach git's folder by another spelling", () => {
    for (const name of ['.GIT/config', '.git./config', 'a/.git /hooks/x', 'GIT~1/config', '.git::$INDEX_ALLOCATION/x'])
      assert.equal(isGitFolder(name), true, name);
    for (const name of ['.github/a.yml', '.gitignore', 'a.git/b']) assert.equal(isGitFolder(name), false, name);
  });

  it('are told apart when a command removes them', () => {
    assert.deepEqual(dangersOf('rm -r C:/repo/build', 'C:/repo'), []);
    assert.equal(dangersOf('rm -r D:/repo/build', 'C:/repo').length, 1);
  });
});

describe('finding the shell', () => {
  const among =
    (...files) =>
    (file) =>
      files.includes(file);
  const BASH = 'D:\\Git\\bin\\bash.exe';

  it('takes the bash beside git, and not the one of WSL', () => {
    const exists = among('C:\\Windows\\System32\\bash.exe', 'D:\\Git\\cmd\\git.exe', BASH);
    assert.equal(findShell('win32', { Path: 'C:\\Windows\\System32;D:\\Git\\cmd' }, exists), BASH);
  });

  it('follows a quoted folder, and git in mingw64', () => {
    const exists = among('D:\\Git\\mingw64\\bin\\git.exe', BASH);
    assert.equal(findShell('win32', { PATH: '"D:\\Git\\mingw64\\bin"' }, exists), BASH);
  });

  it('never takes a bash that the project brings', () => {
    assert.throws(
      () => findShell('win32', { Path: 'tools\\cmd;' }, among('tools\\cmd\\git.exe', 'tools\\bin\\bash.exe')),
      /Git for Windows/,
    );
    assert.equal(findShell('linux', { PATH: '.:bin' }, among('./bash', 'bin/bash')), '/bin/sh');
  });

  it('falls back on where Git installs itself, for all users or for one', () => {
    assert.equal(findShell('win32', { ProgramFiles: 'D:\\' }, among(BASH)), BASH);
    const own = 'C:\\Me\\Programs\\Git\\bin\\bash.exe';
    assert.equal(findShell('win32', { LOCALAPPDATA: 'C:\\Me' }, among(own)), own);
  });

  it('takes the first bash on the path elsewhere', () => {
    assert.equal(findShell('darwin', { PATH: '/opt/bin' }, among('/opt/bin/bash', '/bin/bash')), '/opt/bin/bash');
  });
});

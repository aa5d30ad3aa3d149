import assert from 'node:assert/strict';
import fs from 'node:fs';
import { fence, PLAN, task } from '../support/plans.mjs';
import { folder, repo } from '../support/repo.mjs';

const LONG = 'one\r\ntwo\r\nthree\r\nfour\r\nfive\r\nsix\r\nseven\r\neight\r\n';
const FILES = {
  'moved.txt': `\uFEFF${LONG}`,
  'edited.txt': 'alpha\nbravo\ncharlie\ndelta\necho\nfoxtrot\n',
  'gone.sh': '#!/bin/sh\r\nexit\r\n',
  'tool.sh': 'run\n',
  'ended.txt': 'first\nlast\n',
  'open.txt': 'first\nlast',
};

/** Each file with its mode and the hash of its bytes. */
function listing(tree) {
  tree.git('add', '--all');
  return tree.git('ls-files', '--stage', '--', '.', ':!plans');
}

/** A repository whose plan is git's own diff of every kind of change, and the listing that it should give. */
function scene(...diffFlags) {
  const tree = repo(FILES);
  const done = tree.copy().remove('gone.sh').remove('edited.txt');
  done.git('mv', 'moved.txt', 'né w.txt');
  done.write({
    'lib/renamed.txt': FILES['edited.txt'].replace('echo', 'ECHO'),
    'new.sh': '#!/usr/bin/env node',
    'empty.txt': '',
    'ended.txt': 'first\nlast',
    'open.txt': 'first\nfinal\n',
  });
  fs.chmodSync(done.path('tool.sh'), 0o755);
  const wanted = listing(done);
  const diff = done.git(...diffFlags, 'diff', '--cached', '-M');
  return { tree: tree.write({ [PLAN]: task({ edits: [fence(diff, 'diff')] }) }).commit(), wanted };
}

describe('a diff', () => {
  it('is made whole, once, and reverted to the byte', () => {
    const { tree, wanted } = scene('-c', 'diff.mnemonicPrefix=true');
    const start = listing(tree);
    assert.equal(tree.json('apply', PLAN).exit, 0);
    assert.equal(listing(tree), wanted);
    assert.deepEqual(new Set(tree.editStates(PLAN)), new Set(['applied']));
    assert.equal(tree.json('apply', PLAN).changed, false);
    assert.equal(tree.json('revert', PLAN).exit, 0);
    assert.equal(listing(tree), start);
  });

  it('gives a dry run that git takes, and is then seen to be applied', () => {
    const { tree, wanted } = scene();
    tree.git(
      'apply',
      '--whitespace=nowarn',
      folder({ patch: tree.cli('apply', PLAN, '--dry-run').stdout }).path('patch'),
    );
    assert.equal(listing(tree), wanted);
    assert.deepEqual(new Set(tree.editStates(PLAN)), new Set(['applied']));
  });

  for (const [what, files] of Object.entries({
    'the file to delete has changed': { 'gone.sh': 'mine\n' },
    'the new name is taken': { 'lib/renamed.txt': 'mine\n' },
  })) {
    it(`is not made at all when ${what}`, () => {
      const tree = scene().tree.write(files).commit();
      assert.deepEqual([tree.json('apply', PLAN).exit, tree.git('status', '--short')], [95, '']);
    });
  }

  it('is handed over whole when one of its files is binary', () => {
    const diff = `diff --git a/a.png b/a.png\nBinary files a/a.png and b/a.png differ\n--- a/tool.sh\n+++ b/tool.sh\n@@ -1 +1 @@\n-run\n+walk`;
    const headed = diff.replace('--- a/tool', 'diff --git a/tool.sh b/tool.sh\n--- a/tool');
    const tree = repo({ ...FILES, [PLAN]: task({ edits: [fence(headed, 'diff')] }) });
    assert.deepEqual(tree.editStates(PLAN), ['manual', 'manual']);
  });
});

describe('a SEARCH/REPLACE block', () => {
  const planOf = (...lines) => ({ [PLAN]: task({ edits: [fence(['tool.sh', ...lines].join('\n'), 'text')] }) });

  it('writes none of its line markers', () => {
    const markers = [':start_line:1', '-------'];
    const tree = repo({
      ...FILES,
      ...planOf('<<<<<<< SEARCH', ...markers, 'run', '=======', ...markers, 'walk', '>>>>>>> REPLACE'),
    });
    tree.json('apply', PLAN);
    assert.equal(tree.read('tool.sh'), 'walk\n');
  });

  it('is handed over when it is never closed, or searches for nothing in a file that exists', () => {
    const blocks = ['<<<<<<< SEARCH', 'run', '=======', 'walk', '<<<<<<< SEARCH', '=======', 'more', '>>>>>>> REPLACE'];
    assert.deepEqual(repo({ ...FILES, ...planOf(...blocks) }).editStates(PLAN), ['manual', 'manual']);
  });
});

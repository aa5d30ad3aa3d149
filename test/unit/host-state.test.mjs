import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { emptyProgress } from '../../server/src/core/proof/records.ts';
import { Git } from '../../server/src/host/git.ts';
import { commitThatChanged, History } from '../../server/src/host/history.ts';
import { withLock } from '../../server/src/host/lock.ts';
import { ProgressStore, stateFolderFor } from '../../server/src/host/progress-store.ts';
import { renamedTo } from '../../server/src/host/renames.ts';
import { commandEnvironment } from '../../server/src/host/shell.ts';
import { folderWith, git, read, repositoryWith, writeFiles } from '../support/reliability.mjs';

const endedPid = () => spawnSync('true').pid;

describe('the lock', () => {
  const work = () => Promise.resolve('done');

  it('refuses a second run, and is free again after a failure', async () => {
    const state = folderWith();
    await assert.rejects(
      withLock(state, () => withLock(state, work)),
      /Another run is active/,
    );
    assert.equal(await withLock(state, work), 'done');
  });

  it('ignores and clears the claim of a process that has ended', async () => {
    const state = folderWith({ [`locks/${endedPid()}-1-0`]: '', 'locks/.DS_Store': '' });
    assert.equal(await withLock(state, work), 'done');
    assert.deepEqual(readdirSync(path.join(state, 'locks')), []);
  });

  it('ignores a claim whose process id has been used again', async function () {
    if (!existsSync('/proc/self/stat')) this.skip();
    assert.equal(await withLock(folderWith({ [`locks/${process.pid}-1-0`]: '' }), work), 'done');
  });
});

describe('history', () => {
  const commit = (root, subject, files) => {
    git(writeFiles(root, files), 'add', '--all');
    git(root, 'commit', '--message', subject);
  };
  const historyOf = (root) => new History(new Git(root), path.join(root, '.git'));

  it('follows a commit through being reverted, re-applied and reverted again', async () => {
    const root = repositoryWith({ a: '1' });
    const history = historyOf(root);
    const standing = async () => (await history.subjects(['Add [a] thing'])).commitsOf('Add [a] thing')[0]?.hash;
    assert.equal(await standing(), undefined);
    commit(root, 'Add [a] thing', { a: '2' });
    const hash = git(root, 'rev-parse', 'HEAD');
    for (const expected of [hash, undefined, hash, undefined]) {
      assert.equal(await standing(), expected);
      git(root, 'revert', '--no-edit', 'HEAD');
    }
  });

  it('counts only the exact subject, on this branch', async () => {
    const root = repositoryWith({ a: '1' });
    commit(root, 'Add a thing, partly\n\nAdd a thing', { a: '2' });
    git(root, 'switch', '--create', 'side');
    commit(root, 'Add a thing', { a: '3' });
    git(root, 'switch', 'main');
    assert.deepEqual((await historyOf(root).subjects(['Add a thing'])).commitsOf('Add a thing'), []);
  });

  it('names the commit that changed some text, and follows two renames', async () => {
    const root = repositoryWith({ a: 'retry(1)\n' });
    commit(root, 'Retry more', { a: 'retry(2)\n' });
    assert.match(await commitThatChanged(new Git(root), 'a', 'retry(1)'), /^\w+ \(Retry more\)$/);
    git(root, 'mv', 'a', 'b');
    commit(root, 'Rename', {});
    git(root, 'mv', 'b', 'ç d');
    const exists = (file) => existsSync(path.join(root, file));
    assert.equal(await renamedTo(new Git(root), historyOf(root), 'a', exists), 'ç d');
  });
});

describe('the progress store', () => {
  const RECORD = 'progress/plan.md.json';
  const VERSION_1 = readFileSync(new URL('../fixtures/progress/version-1.json', import.meta.url), 'utf8');
  function storeWith(files) {
    const [folder, warnings] = [folderWith(files), []];
    return {
      folder,
      warnings,
      store: new ProgressStore({ shared: folder, beforeGit: folder }, (message) => warnings.push(message)),
    };
  }
  const progress = (plan = 'plan.md') => ({ ...emptyProgress(plan), confirmedGuards: ['x'] });
  const damaged = (change) => JSON.stringify({ ...JSON.parse(VERSION_1), ...change });
  const damagedStep = (change) => damaged({ steps: [{ ...JSON.parse(VERSION_1).steps[0], ...change }] });

  it('reads a version 1 record', () => {
    const { store, warnings } = storeWith({ [RECORD]: VERSION_1 });
    const { steps, gate, edits } = store.read('plan.md');
    assert.deepEqual(
      steps.map(({ state }) => state),
      Array(6).fill('passed'),
    );
    assert.deepEqual([gate.tests.passed, Object.keys(edits).length, warnings], [7, 2, []]);
  });

  it('shows one reader what another wrote', () => {
    const { folder, store } = storeWith({});
    assert.equal(store.read('a/b.md'), undefined);
    new ProgressStore({ shared: folder, beforeGit: folder }, assert.fail).write(progress('a/b.md'));
    assert.deepEqual([store.read('a/b.md'), store.plans()], [progress('a/b.md'), ['a/b.md']]);
  });

  const damage = {
    'is cut short': VERSION_1.slice(0, 200),
    'is empty': '',
    'is no object': 'null',
    'has a step in no known state': damagedStep({ state: 'fine' }),
    'has a command that is null': damagedStep({ commands: [null] }),
    'has an undo with no text': damaged({ edits: { key: { undo: {} } } }),
    'has an option where a commit should be': damaged({ baseline: { commit: '--output=x', files: {} } }),
  };
  for (const [how, text] of Object.entries(damage)) {
    it(`sets aside a record that ${how}`, () => {
      const { folder, store, warnings } = storeWith({ [RECORD]: text });
      assert.equal(store.read('plan.md'), undefined);
      const [aside] = readdirSync(path.join(folder, 'progress'));
      assert.equal(read(folder, `progress/${aside}`), text);
      assert.deepEqual(
        warnings.map((warning) => warning.includes(aside)),
        [true],
      );
    });
  }

  it('sets aside a folder that stands where the record should', () => {
    const { store, warnings } = storeWith({ [`${RECORD}/x`]: '' });
    assert.equal(store.read('plan.md'), undefined);
    store.write(progress());
    assert.deepEqual([store.read('plan.md'), warnings.length], [progress(), 1]);
  });

  it('refuses to read a newer record, and leaves it as it is', () => {
    const { folder, store } = storeWith({ [RECORD]: '{"version":3}' });
    assert.throws(() => store.read('plan.md'), /newer planstep/);
    assert.equal(read(folder, RECORD), '{"version":3}');
  });

  it('clears what a killed write left behind', () => {
    const { folder, store } = storeWith({ [`${RECORD}.${endedPid()}-1.tmp`]: '{"vers' });
    store.write(progress());
    assert.deepEqual(readdirSync(path.join(folder, 'progress')), ['plan.md.json']);
  });

  it('keeps a plan with a long name', () => {
    const [{ folder, store }, plan] = [storeWith({}), `${'計画/'.repeat(60)}a.md`];
    store.write(progress(plan));
    assert.deepEqual(new ProgressStore({ shared: folder, beforeGit: folder }, assert.fail).plans(), [plan]);
  });

  it('lives outside the work tree, even if the state variable is empty', () => {
    assert.equal(stateFolderFor('/r', '/r', '/r/.git'), '/r/.git/planstep');
    assert.match(stateFolderFor('/r', undefined, undefined, { XDG_STATE_HOME: '/state' }), /^\/state\/planstep\/\w+$/);
    assert.ok(path.isAbsolute(stateFolderFor('/r', undefined, undefined, { XDG_STATE_HOME: '' })));
  });
});

describe("a command's environment", () => {
  it('has no pager, and nothing of the make or git hook that started planstep', () => {
    const { MAKELEVEL, GIT_DIR, PAGER, HOME } = commandEnvironment({
      MAKELEVEL: '1',
      GIT_DIR: 'x',
      PAGER: 'less',
      HOME: '/h',
    });
    assert.deepEqual([MAKELEVEL, GIT_DIR, PAGER, HOME], [undefined, undefined, 'cat', '/h']);
  });
});

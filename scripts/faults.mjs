// npm run faults -- [KILLS] [SEED] [apply|run|commit|undo|rehearse|files]
// Kills the CLI at random moments, then fills the disk, locks a target and changes one under it. After each fault
// the files must be whole, the progress kept, and the next command must finish the job.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statfsSync,
  watch,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { SUBJECT, taskWith } from '../test/support/reliability-faults.mjs';
import {
  folderWith,
  git,
  planstep,
  randomFrom,
  read,
  repositoryWith,
  start,
  until,
} from '../test/support/reliability.mjs';

const [kills = 250, seed = 1] = process.argv.slice(2, 4).map(Number);
const only = process.argv[4];
const WORKERS = 6;
const random = randomFrom(seed);
const task = taskWith(30, 500);
const counts = new Map();
const count = (what) => counts.set(what, (counts.get(what) ?? 0) + 1);

function copyOf(template, root = folderWith()) {
  cpSync(template, root, { recursive: true });
  return root;
}

async function succeeds(root, ...args) {
  const answer = await planstep(root, ...args);
  assert.equal(answer.exit, 0, `${args.join(' ')}: ${answer.error?.message}`);
  assert.equal(answer.warnings?.[0], undefined);
  return answer;
}

/** How many targets have their new text. None may have anything but the old or the new. */
function renewedIn(root) {
  const isRenewed = (name) => read(root, name) !== task.before[name];
  const renewed = task.names.filter(isRenewed);
  for (const name of renewed) assert.ok(read(root, name) === task.after[name], `${name} is half written`);
  return renewed.length;
}

const stepStates = async (root) => (await succeeds(root, 'status', 'plan.md')).plans[0].steps.map(({ state }) => state);
const commandsRun = (root) => (existsSync(path.join(root, 'ran')) ? read(root, 'ran').trim().split('\n') : []);

async function finishesTask(root) {
  // A git that outlives planstep has a moment to end, as it would before a person typed the next command.
  await until(() => !existsSync(path.join(root, '.git/index.lock')), "git's lock was released");
  await succeeds(root, 'run', 'plan.md', '--commit');
  assert.equal(renewedIn(root), task.names.length);
  assert.equal(git(root, 'log', '--format=%s'), `${SUBJECT}\nStart`);
  assert.equal(git(root, 'status', '--porcelain'), '');
  assert.equal(read(root, 'docs/log.md').match(/renew/g).length, 1, 'one log row');
}

const fresh = repositoryWith(task.files);
const gated = copyOf(fresh);
await succeeds(gated, 'run', 'plan.md');

/** A task that has run, with a change of the user's own in a target and beside it. */
const MINE = 'mine\n';
const mixed = copyOf(gated);
for (const name of [task.names[0], 'mine.txt']) writeFileSync(path.join(mixed, name), MINE, { flag: 'a' });

function assertUsersChangesWith(root, side) {
  for (const name of task.names)
    assert.ok(
      read(root, name) === task[side][name] + (name === task.names[0] ? MINE : ''),
      `${name} is not as ${side}`,
    );
  assert.equal(git(root, 'ls-files', '--others', '--exclude-standard'), 'mine.txt');
}

/** Whatever became of an undo, the next one finishes it or takes it back, and the one after that does the other. */
async function undoesBothWays(root) {
  const { redo } = await succeeds(root, 'undo', 'plan.md');
  assertUsersChangesWith(root, redo ? 'after' : 'before');
  await succeeds(root, 'undo', 'plan.md');
  assertUsersChangesWith(root, redo ? 'before' : 'after');
}

const VICTIMS = {
  apply: {
    from: fresh,
    args: ['apply', 'plan.md'],
    async recover(root) {
      const renewed = renewedIn(root);
      const undoes = random() < 0.5;
      await succeeds(root, undoes ? 'revert' : 'apply', 'plan.md');
      assert.equal(renewedIn(root), undoes ? 0 : task.names.length);
      assert.equal(git(root, 'ls-files', '--others'), '');
      if (renewed > 0 && renewed < task.names.length)
        count(`apply: cut between files, then ${undoes ? 'undone' : 'finished'}`);
    },
  },
  run: {
    from: fresh,
    args: ['run', 'plan.md'],
    async recover(root) {
      // Whatever a step has begun, the steps before it were saved first.
      const begun = Math.max(renewedIn(root) > 0 ? 1 : 0, { three: 2, gate: 3 }[commandsRun(root).at(-1)] ?? 0);
      const states = await stepStates(root);
      assert.deepEqual(states.slice(0, begun), Array(begun).fill('passed'), 'progress was lost');
      if (random() < 0.5) {
        const { exit, error } = await planstep(root, 'undo', 'plan.md');
        assert.equal(exit, 0, error?.message);
        assert.equal(git(root, 'status', '--porcelain'), '', 'the undo left changes');
        count('run: killed, then undone');
        return finishesTask(root);
      }
      await finishesTask(root);
      if (states[0] === 'passed') assert.equal(commandsRun(root).lastIndexOf('one'), 0, 'a passed step ran again');
    },
  },
  commit: {
    from: gated,
    args: ['run', 'plan.md', '--commit'],
    async recover(root) {
      assert.deepEqual((await stepStates(root)).slice(0, 4), Array(4).fill('passed'), 'progress was lost');
      await finishesTask(root);
      assert.deepEqual(commandsRun(root), ['one', 'three', 'gate']);
    },
  },
  undo: {
    from: mixed,
    args: ['undo', 'plan.md'],
    async recover(root) {
      const undone = task.names.filter((name) => read(root, name).includes('stale()')).length;
      if (undone > 0 && undone < task.names.length) count('undo: cut between files');
      await undoesBothWays(root);
    },
  },
  rehearse: {
    from: fresh,
    args: ['rehearse', 'plan.md'],
    async recover(root, env) {
      assert.equal(git(root, 'status', '--porcelain', '--ignored'), '');
      assert.equal(git(root, 'log', '--all', '--format=%s %D'), 'Start HEAD -> main');
      assert.ok(!existsSync(path.join(root, '.git/planstep/progress')), 'a rehearsal left progress');
      assert.equal((await start(root, this.args, { env }).answer).exit, 0);
      assert.deepEqual(readdirSync(env.TMPDIR), [], 'a clone was left behind');
    },
  },
};

/** Calls back at the first change in a folder. Renames take so little time that a clock would seldom hit them. */
function onFirstChange(folder, act) {
  const watcher = watch(folder, () => (watcher.close(), act()));
  return watcher;
}

async function attempt(name, work) {
  try {
    await work();
  } catch (error) {
    count('FAILURES');
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}

async function killOnce(name, victim) {
  const [root, env] = [copyOf(victim.from), { TMPDIR: folderWith() }];
  const began = performance.now();
  const { kill, answer } = start(root, victim.args, { env });
  const aimed = victim.ms && /apply|run|undo/.test(name) && random() < 0.3;
  const watcher = aimed && onFirstChange(path.join(root, 'src'), () => kill('SIGKILL'));
  const timer = victim.ms && !aimed && setTimeout(kill, (0.15 + 0.85 * random()) * victim.ms, 'SIGKILL');
  const { signal } = await answer;
  clearTimeout(timer);
  if (watcher) watcher.close();
  if (signal) {
    count(`${name}: killed`);
    await pause(100);
    await attempt(name, () => victim.recover(root, env));
  } else victim.ms = performance.now() - began;
  rmSync(root, { recursive: true });
  return signal !== undefined;
}

const chosen = Object.keys(VICTIMS).filter((name) => name === (only ?? name));
const queue = chosen.flatMap((name) => Array(Math.ceil(kills / chosen.length)).fill(name));
await Promise.all(
  Array.from({ length: WORKERS }, async () => {
    // A run that ends before its kill gives the time to aim by, and is tried again.
    for (let name; (name = queue.pop());) if (!(await killOnce(name, VICTIMS[name]))) queue.push(name);
  }),
);

/** Leaves ever more room on a small file system, so that each write in turn is the one that fails. */
async function fillDisk() {
  const mount = folderWith();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', mount]).status !== 0)
    return count('full disk: skipped, as no tmpfs could be mounted');
  try {
    for (const command of ['apply', 'run', 'undo']) {
      for (const blocks of [0, 1, 2, 4, 20, 50]) {
        const [root, ballast] = [path.join(mount, 'tree'), path.join(mount, 'ballast')];
        copyOf(command === 'undo' ? mixed : fresh, root);
        const { bavail, bsize } = statfsSync(mount);
        writeFileSync(ballast, Buffer.alloc((bavail - blocks) * bsize));
        await attempt(`${command} with ${blocks} free blocks`, async () => {
          const { error } = await planstep(root, command, 'plan.md');
          assert.match(error.message, /disk is full|no space left|out of diskspace/i);
          assert.notEqual(error.type, 'internal');
          if (command === 'undo') assertUsersChangesWith(root, 'after');
          else assert.equal(renewedIn(root), 0);
          rmSync(ballast);
          await (command === 'undo' ? undoesBothWays(root) : finishesTask(root));
          count('full disk: refused, then finished');
        });
        for (const made of [root, ballast]) rmSync(made, { recursive: true, force: true });
      }
    }
  } finally {
    spawnSync('umount', [mount]);
  }
}

async function lockTarget() {
  const root = copyOf(fresh);
  const target = path.join(root, task.names[Math.floor(random() * task.names.length)]);
  chmodSync(target, 0o444);
  assert.match((await planstep(root, 'apply', 'plan.md')).error.message, /read-only/);
  assert.equal(renewedIn(root), 0);
  chmodSync(target, 0o644);
  await finishesTask(root);
  count('read-only target: refused, then finished');
}

/** The record is saved after the edits are judged, and before they are written. */
async function changeTarget() {
  const root = copyOf(fresh);
  const [progress, name] = [path.join(root, '.git/planstep/progress'), task.names.at(-1)];
  mkdirSync(progress, { recursive: true });
  const wait = random() * 10;
  const watcher = onFirstChange(progress, () =>
    setTimeout(writeFileSync, wait, path.join(root, name), 'mine\n', { flag: 'a' }),
  );
  const { exit } = await planstep(root, 'apply', 'plan.md');
  watcher.close();
  assert.ok(exit === 95 || exit === 0, `exit ${exit}`);
  assert.ok(read(root, name) === `${task[exit ? 'before' : 'after'][name]}mine\n`, 'the change was overwritten');
  assert.equal(git(root, 'diff', '--name-only').split('\n').length, exit ? 1 : task.names.length);
  count(`changed target: ${exit ? 'refused' : 'changed after the write'}, and the change kept`);
}

if ((only ?? 'files') === 'files') {
  await fillDisk();
  for (let round = 0; round < 5; round++) await attempt('read-only target', lockTarget);
  for (let round = 0; round < 10; round++) await attempt('changed target', changeTarget);
}

for (const [what, times] of [...counts].sort()) console.log(`${String(times).padStart(4)}  ${what}`);
console.log(`seed ${seed}, failures ${counts.get('FAILURES') ?? 0}`);

// Random histories on a real repository. What planstep claims is held against the files and git, read directly.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { judgePlan } from '../../server/src/app/project/judge.ts';
import { Project } from '../../server/src/app/project/project.ts';
import { tick } from '../../server/src/app/run/tick.ts';
import { run } from '../../server/src/app/run/run.ts';
import { undo } from '../../server/src/app/undo/undo.ts';
import { Failure } from '../../server/src/core/failure.ts';
import { stateOf } from '../../server/src/core/proof/plan-state.ts';
import { fence } from '../support/plans.mjs';
import { seeded } from '../support/reliability-arbitraries.mjs';
import { git, randomFrom, repositoryWith, writeFiles } from '../support/reliability.mjs';

const MOVES_IN_A_HISTORY = 12;
const PLAN = 'docs/plans/work.md';
const WORK = ['a.txt', 'made.txt', 'notes.txt', 'schema.txt'];
const TEST = 'Run: `sh test.sh`\n\nExpected: prints `ok`.';
const commit = (subject, files) => fence(`git add ${files}\ngit commit -m "${subject}"`, 'sh');

/** Each step's title and text, and how its work shows in the files. */
const TASKS = [
  [
    ['Edit', `In \`a.txt\`, replace\n\n${fence('old')}\n\nwith\n\n${fence('new')}`, { file: 'a.txt', holds: 'new' }],
    ['Edit', `In \`a.txt\`, replace\n\n${fence('top')}\n\nwith\n\n${fence('tip')}`, { file: 'a.txt', holds: 'tip' }],
    ['Make', fence('echo made > made.txt', 'sh'), { file: 'made.txt', holds: '' }],
    ['Test', TEST, { isCheck: true }],
    ['Commit', commit('First', 'a.txt made.txt'), { subject: 'First' }],
  ],
  [
    ['Notes', 'Implement the notes in `notes.txt`.', { file: 'notes.txt', holds: '' }],
    ['Run the migration', fence('sh migrate.sh', 'sh'), { file: 'schema.txt', holds: '' }],
    ['Test', TEST, { isCheck: true }],
    ['Commit', commit('Second', 'notes.txt schema.txt'), { subject: 'Second' }],
  ],
];
const STEPS = TASKS.flatMap((steps) => steps.map(([, , shows]) => ({ ...shows, commit: steps.at(-1)[2].subject })));
const [NOTES, MIGRATE] = [6, 7];

const stepText = ([title, text], at) => `- [ ] **Step ${at + 1}: ${title}**\n\n${text}\n`;
const FILES = {
  '.gitignore': 'passes\nmigrations\n',
  'a.txt': 'top\n\n\n\nold\n',
  'migrate.sh': 'echo x >> migrations; echo schema > schema.txt\n',
  // Each pass notes the files that it saw.
  'test.sh': `grep -qs BUG *.txt && exit 1\nfor f in ${WORK.join(' ')}; do git hash-object $f 2>/dev/null || echo none; done | xargs >> passes\necho ok\n`,
  [PLAN]: ['# Work\n', ...TASKS.flatMap((steps, at) => [`### Task ${at + 1}: Part\n`, ...steps.map(stepText)])].join(
    '\n',
  ),
};

class World {
  root = repositoryWith(FILES);
  /** The subjects of the commits that planstep made, by hash. */
  made = new Map();
  changes = 0;

  constructor(random) {
    this.pick = (items) => items[Math.floor(random() * items.length)];
    for (const [key, value] of [
      ['name', 'Tests'],
      ['email', 'tests@planstep.invalid'],
    ])
      this.git('config', `user.${key}`, value);
    this.git('config', 'commit.gpgsign', 'false');
    this.git('config', 'core.hooksPath', '.git/hooks');
    this.first = this.git('rev-parse', 'HEAD');
    this.git('branch', 'other');
  }

  /** A new project each time, as each command of the CLI has. */
  get ref() {
    return { project: new Project(this.root, { warn: () => undefined }), path: PLAN };
  }

  git(...args) {
    return git(this.root, ...args);
  }

  tryGit(...args) {
    try {
      return this.git(...args);
    } catch {
      return undefined;
    }
  }

  read(name) {
    const file = path.join(this.root, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  async state() {
    return stateOf(await judgePlan(this.ref));
  }

  passes() {
    return (this.read('passes') ?? '').split('\n').map((line) => line.split(' '));
  }

  async run(options) {
    const [head, migrations, { steps }] = [this.git('rev-parse', 'HEAD'), this.read('migrations'), await this.state()];
    const result = await run(this.ref, options, {});
    assert.notEqual(result.error?.type, 'internal');
    if (
      steps[MIGRATE - 1].record?.commands.length &&
      !options.confirm &&
      options.step !== MIGRATE &&
      steps[MIGRATE - 1].cause !== 'elsewhere'
    )
      assert.equal(this.read('migrations'), migrations, 'a migration was repeated unasked');
    for (const hash of this.git('rev-list', `${head}..HEAD`).split('\n').filter(Boolean)) this.checkCommit(hash);
  }

  checkCommit(hash) {
    const subject = this.git('log', '-1', '--format=%s', hash);
    this.made.set(hash, subject);
    const files = this.git('show', '--format=', '--name-only', hash).split('\n');
    const own = STEPS.filter((step) => step.commit === subject).map(({ file }) => file);
    assert.deepEqual(
      files.filter((file) => !own.includes(file)),
      [],
      "a commit holds another task's file",
    );
    const blobs = files.map((file) => this.tryGit('rev-parse', `${hash}:${file}`) ?? 'none');
    const wasChecked = this.passes().some((seen) => files.every((file, at) => seen[WORK.indexOf(file)] === blobs[at]));
    assert.ok(wasChecked, `${subject} holds files that no test has passed on`);
  }

  /** Whether a commit with the work of that task is in the history: planstep's own, or one that took its place. */
  hasCommit(subject) {
    const filesOf = (hash) => this.git('show', '--format=', '--name-only', hash).split('\n');
    const history = this.git('rev-list', 'HEAD', `^${this.first}`).split('\n').filter(Boolean);
    const own = [...this.made].filter(([, made]) => made === subject).map(([hash]) => filesOf(hash));
    return history.some((hash) => own.some((files) => files.every((file) => filesOf(hash).includes(file))));
  }

  async checkClaims() {
    const { steps, state } = await this.state();
    const now = WORK.map((file) => this.tryGit('hash-object', file) ?? 'none');
    const committed = new Map(TASKS.map((task) => task.at(-1)[2].subject).map((one) => [one, this.hasCommit(one)]));
    steps.forEach((status, at) => {
      const { file, holds, subject, isCheck, commit: ownCommit } = STEPS[at];
      if (
        status.state !== 'passed' &&
        !(status.state === 'ticked' && status.record?.changes.some(({ path: own, after }) => own === file && after))
      )
        return;
      const claim = `step ${at + 1} stands`;
      if (subject) assert.ok(committed.get(subject), `${claim}, but its commit is gone`);
      if (committed.get(ownCommit)) return;
      if (file && status.record.changes.length > 0)
        // A tick with a note vouches for whatever was changed in place of the plan's edit.
        assert.ok(this.read(file)?.includes(status.state === 'passed' ? holds : ''), `${claim}, but its work is gone`);
      // All that is changed in a person's turn is that step's, once it stands.
      const ofLaterSteps = steps.slice(at + 1).flatMap(({ step, record, state: own }) => {
        const ofTurn = own === 'ticked' ? (record?.changes.map((change) => change.path) ?? []) : [];
        return record ? [STEPS[step.number - 1].file, ...ofTurn] : [];
      });
      const sawThese = (seen) => WORK.every((one, index) => ofLaterSteps.includes(one) || seen[index] === now[index]);
      if (isCheck) assert.ok(this.passes().some(sawThese), `${claim}, but the test never passed on these files`);
    });
    if (state === 'done')
      assert.ok(
        steps.every((step) => ['passed', 'ticked'].includes(step.state)),
        'done above an open step',
      );
  }
}

const MOVES = {
  run: (world) => world.run({}),
  'run and commit': (world) => world.run({ commit: true }),
  'do the work and go on'(world) {
    writeFiles(world.root, { 'notes.txt': `notes ${world.changes++}\n` });
    return world.run({ commit: true, confirm: true });
  },
  'run one step': (world) => world.run({ step: world.pick(STEPS.map((_, at) => at + 1)), commit: true }),
  tick: (world) => tick(world.ref, world.pick([1, 3, NOTES, MIGRATE]), 'by hand'),
  'edit a file'(world) {
    const file = world.pick(WORK);
    writeFiles(world.root, {
      [file]: `${world.read(file) ?? ''}${world.pick(['BUG', 'tidy', 'tidy'])} ${world.changes++}\n`,
    });
  },
  'mend the files'(world) {
    for (const file of WORK.filter((one) => world.read(one)))
      writeFiles(world.root, { [file]: world.read(file).replace(/BUG.*\n/g, '') });
  },
  'delete a file': (world) => rmSync(path.join(world.root, world.pick(WORK.slice(1))), { force: true }),
  reset: (world) =>
    world.tryGit('reset', '--quiet', world.pick(['--hard', '--hard', '--mixed']), world.pick(['HEAD', 'HEAD~1'])),
  'restore a file': (world) => world.tryGit('checkout', '--quiet', 'HEAD', '--', world.pick(WORK)),
  stash: (world) => world.tryGit('stash', '--quiet', '--include-untracked'),
  reword: (world) =>
    world.git('rev-parse', 'HEAD') === world.first ||
    world.tryGit('commit', '--quiet', '--amend', '--only', '--message', `Reworded ${world.changes++}`),
  'switch branch': (world) => world.tryGit('switch', '--quiet', world.pick(['main', 'other'])),
  'commit by hand'(world) {
    world.git('add', '--all');
    world.tryGit('commit', '--quiet', '--message', 'By hand');
  },
  undo: (world) => undo(world.ref, { step: world.pick([undefined, 1, 2, 3, NOTES]) }),
  async 'run a step and undo it'(world) {
    const { steps } = await world.state();
    const fresh = steps.findLastIndex(({ record }) => record) + 2;
    const { runs } = world.ref.project.store.read(PLAN);
    if (!STEPS[fresh - 1]?.file || runs.some(({ number }) => number >= fresh)) return;
    const bytes = WORK.map((file) => world.read(file));
    await world.run({ step: fresh });
    if (world.ref.project.store.read(PLAN).runs.length > runs.length) await undo(world.ref, { step: fresh });
    assert.deepEqual(
      WORK.map((file) => world.read(file)),
      bytes,
      'undo did not give back the bytes',
    );
  },
};
const WEIGHTED = [
  ...Object.keys(MOVES),
  'run',
  'run and commit',
  'run and commit',
  'do the work and go on',
  'edit a file',
];

async function play(random, moves) {
  const world = new World(random);
  const played = [];
  try {
    for (let at = 0; at < (moves?.length ?? MOVES_IN_A_HISTORY); at++) {
      played.push(moves?.[at] ?? world.pick(WEIGHTED));
      // A refusal is an answer too. What stands must hold after it all the same.
      await Promise.resolve(MOVES[played.at(-1)](world)).catch((error) => assert.ok(error instanceof Failure, error));
      await world.checkClaims();
    }
  } catch (error) {
    throw new Error(`${error.message}\nafter: ${played.join(', ')}`, { cause: error });
  }
  return world;
}

describe('any history', () => {
  const { seed, numRuns } = seeded(3);

  it('can be the honest one, which ends done', async () => {
    const world = await play(randomFrom(seed), ['run and commit', 'do the work and go on']);
    assert.deepEqual([(await world.state()).state, world.made.size, world.read('migrations')], ['done', 2, 'x\n']);
  });

  it('redoes every step that changed a file, when a reset took them all away', async () => {
    const world = await play(randomFrom(seed), ['run', 'stash', 'run']);
    assert.equal(world.read('a.txt'), 'tip\n\n\n\nnew\n');
  });

  const FINDS = [20261266, 20261302];
  for (const at of new Set([...FINDS, ...Array.from({ length: numRuns }, (_, count) => seed + count)]))
    it(`leaves no claim without its evidence (seed ${at})`, () => play(randomFrom(at)).then(() => undefined));
});

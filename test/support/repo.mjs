import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createExample } from '../../scripts/example.mjs';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(CHECKOUT, 'dist/planstep.cjs');

/** The tasks of the project's own example. */
export const TASKS = ['01-quantities', '02-discount', '03-tax'].map((name) => `docs/plans/M1/${name}.md`);

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'planstep-test-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export const emptyFolder = () => fs.mkdtempSync(join(scratch, 'case-'));

const gitConfig = join(scratch, 'gitconfig');
fs.writeFileSync(gitConfig, '[user]\nname = Tests\nemail = tests@planstep.invalid\n');

/** Nothing of the developer's own git settings, colours or saved progress reaches a test. */
export const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:GIT_|FORCE_COLOR|NODE_OPTIONS)/.test(name)),
  ),
  GIT_CONFIG_GLOBAL: gitConfig,
  GIT_CONFIG_NOSYSTEM: '1',
  XDG_STATE_HOME: join(scratch, 'state'),
  XDG_CACHE_HOME: join(scratch, 'cache'),
};

/** A real folder, in which git and the built CLI run. */
export class Tree {
  constructor(root) {
    this.root = root;
    this.env = { ...ENV };
  }

  path(name) {
    return join(this.root, name);
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  read(name, encoding = 'utf8') {
    return fs.readFileSync(this.path(name), encoding);
  }

  /** Takes contents by path. A file that starts with `#!` is made executable. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
      if (String(content).startsWith('#!')) fs.chmodSync(this.path(name), 0o755);
    }
    return this;
  }

  replace(name, from, to) {
    const text = this.read(name);
    if (!text.includes(from)) throw new Error(`${name} does not hold ${JSON.stringify(from)}`);
    return this.write({ [name]: text.replace(from, () => to) });
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true });
    return this;
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  }

  commit(subject = 'Change the files') {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', subject);
    return this;
  }

  /** A twin with the same files, history and progress, for a state that is slow to reach. */
  copy() {
    const twin = new Tree(emptyFolder());
    fs.cpSync(this.root, twin.root, { recursive: true });
    return twin;
  }

  /** Runs the CLI as a person does: `{ exit, stdout, stderr }`. */
  cli(...args) {
    const options = { cwd: this.root, env: this.env, encoding: 'utf8', timeout: 55_000, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
    return { exit: status, stdout, stderr };
  }

  /** Runs the CLI with `--json`: its one object, and `exit`, which must be the error's code. */
  json(...args) {
    return parsed(this.cli(...args, '--json'));
  }

  /** Starts the CLI with `--json`. `result` is a promise of what `json` gives. */
  start(...args) {
    const child = spawn(process.execPath, [CLI, ...args, '--json'], { cwd: this.root, env: this.env });
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    const result = new Promise((done) => child.on('close', done)).then((exit) => parsed({ exit, ...output }));
    return { child, output, result };
  }

  editStates(plan) {
    return this.json('check', plan).plans[0].edits.map(({ state }) => state);
  }

  stepStates(plan) {
    return this.json('check', plan).plans[0].steps.map(({ state }) => state);
  }
}

function parsed({ exit, stdout, stderr }) {
  if (!stdout.startsWith('{')) throw new Error(`The CLI exited ${exit} without JSON:\n${stdout}${stderr}`);
  const answer = JSON.parse(stdout);
  if (exit !== (answer.error?.code ?? 0) || answer.ok !== (exit === 0))
    throw new Error(`The CLI exited ${exit}, but answered ${stdout}`);
  return { ...answer, exit };
}

/** Files in a folder that is no git repository. */
export const folder = (files = {}) => new Tree(emptyFolder()).write(files);

/** Files in a new repository, committed on `main`. */
export function repo(files = {}) {
  const tree = folder(files);
  tree.git('init', '--quiet', '--initial-branch=main', '--template=');
  return tree.commit('Start');
}

/** The project's own example, before its first task. */
export const example = () => new Tree(createExample(emptyFolder()));

/** Waits until `condition` gives something, and returns that. */
export async function until(condition, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`This never came true: ${condition}`);
}

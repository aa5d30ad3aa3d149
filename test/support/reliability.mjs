import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** `PLANSTEP_CLI` names a copy of the build, so that a rebuild does not disturb a long run. */
export const CLI = process.env.PLANSTEP_CLI ?? fileURLToPath(new URL('../../dist/planstep.cjs', import.meta.url));

export const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'planstep-reliability-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Free of the user's git settings, and with all state in the scratch folder. */
export const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  XDG_STATE_HOME: path.join(scratch, 'state'),
};

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), content);
  }
  return root;
}

export const folderWith = (files = {}) => writeFiles(mkdtempSync(path.join(scratch, 'tree-')), files);

export const git = (root, ...args) =>
  execFileSync('git', args, { cwd: root, env: environment, encoding: 'utf8', stdio: 'pipe' }).trimEnd();

export function repositoryWith(files, root = folderWith()) {
  git(writeFiles(root, files), 'init', '--quiet', '--initial-branch=main', '--template=');
  writeFileSync(path.join(root, '.git/config'), '[user]\nname = Test\nemail = test@planstep.invalid\n', { flag: 'a' });
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--message', 'Start');
  return root;
}

export const read = (root, name) => readFileSync(path.join(root, name), 'utf8');

export const fence = (text, info = '') => `\`\`\`${info}\n${text === '' ? '' : `${text}\n`}\`\`\`\n`;

export const edit = (file, before, after, id) =>
  `${id ? `**${id}.** ` : ''}In \`${file}\`, the lines\n\n${fence(before)}\nbecome\n\n${fence(after)}\n`;

/**
 * Starts the CLI with `--json`. `answer` gives its object with `exit` added, or `signal` if it was killed.
 * `through` is a program to start it by, such as `prlimit`.
 */
export function start(root, args, { node = [], through = [], env = {}, detached = false } = {}) {
  const [program, ...rest] = [...through, process.execPath, ...node, CLI, ...args, '--json'];
  const stdio = ['ignore', 'pipe', 'ignore'];
  const child = spawn(program, rest, { cwd: root, env: { ...environment, ...env }, stdio, detached });
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (stdout += chunk));
  const ended = new Promise((done) => child.on('close', (...ending) => done(ending)));
  const answer = ended.then(([exit, signal]) => (signal ? { signal } : { ...JSON.parse(stdout), exit }));
  return { pid: child.pid, kill: (signal) => child.kill(signal), answer };
}

export const planstep = (root, ...args) => start(root, args).answer;

/** Runs the CLI under a 512 MB heap, and adds its time and peak memory to the answer. */
export async function measured(root, args, deadlineMs = 55_000) {
  const report = path.join(folderWith(), 'usage');
  const onExit = `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(report)}, JSON.stringify(process.resourceUsage())))`;
  const probe = path.join(folderWith({ 'probe.cjs': onExit }), 'probe.cjs');
  // The young heap is held at Node 20's size, since later versions let far more garbage gather.
  const node = ['--max-old-space-size=512', '--max-semi-space-size=16', '--require', probe];
  const { kill, answer } = start(root, args, { node });
  const deadline = setTimeout(kill, deadlineMs, 'SIGKILL');
  const result = await answer.finally(() => clearTimeout(deadline));
  if (result.signal) return result;
  const { maxRSS } = JSON.parse(readFileSync(report, 'utf8'));
  return { ...result, megabytes: maxRSS / 1024 };
}

export async function until(holds, what) {
  for (let tries = 0; !holds(); tries++) {
    if (tries === 1500) throw new Error(`It never happened that ${what}.`);
    await pause(10);
  }
}

/** A zombie has ended, though nothing has collected it yet. */
export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch (error) {
    if (error.code === 'ENOENT') throw error;
    return false;
  }
}

/** A seeded stream of numbers from 0 up to 1 (mulberry32). */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'planstep-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

let started = 0;

/** How to start Node so that, once it has ended, `peakMegabytes()` is known. */
export function observed(nodeArguments, cwd) {
  const file = join(scratch, `memory-${started++}`);
  // Extra certificates slow every start of Node, which would flatter a ratio to it.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: '', BENCH_MEMORY_FILE: file };
  return {
    args: ['--require', join(import.meta.dirname, 'peak-memory.cjs'), ...nodeArguments],
    options: { cwd, env },
    peakMegabytes: () => Number(readFileSync(file, 'utf8')) / 1024,
  };
}

function runOnce(nodeArguments, cwd) {
  const { args, options, peakMegabytes } = observed(nodeArguments, cwd);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${nodeArguments.join(' ')} exited ${status}:\n${stdout}${stderr}`.slice(0, 2000));
  return { ms, megabytes: peakMegabytes() };
}

/** The median time and memory of each whole process. They take turns, so that noise falls on all alike. */
export function race(contestants, cwd, rounds) {
  const runs = Array.from({ length: rounds }, () => Object.values(contestants).map((args) => runOnce(args, cwd)));
  const middle = (at, figure) => median(runs.map((round) => round[at][figure]));
  return Object.fromEntries(
    Object.keys(contestants).map((name, at) => [name, { ms: middle(at, 'ms'), megabytes: middle(at, 'megabytes') }]),
  );
}

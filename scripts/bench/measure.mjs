import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'planstep-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of each figure of some results. */
export const medians = (results) =>
  Object.fromEntries(Object.keys(results[0]).map((figure) => [figure, median(results.map((one) => one[figure]))]));

export const newFolder = () => mkdtempSync(join(scratch, 'folder-'));

/** A new clone, of which planstep remembers nothing. The repository itself is only read. */
export function cloneOf(repository) {
  const root = newFolder();
  execFileSync('git', ['clone', '--quiet', '--shared', repository, root]);
  return root;
}

/** How to start Node so that, once it has ended, `peakMegabytes()` is known. */
export function observed(nodeArguments, cwd) {
  const file = join(newFolder(), 'memory');
  // Extra certificates slow every start of Node, which would flatter a ratio to it.
  const env = {
    ...process.env,
    NODE_EXTRA_CA_CERTS: '',
    XDG_CACHE_HOME: join(scratch, 'cache'),
    BENCH_MEMORY_FILE: file,
  };
  return {
    args: ['--require', join(import.meta.dirname, 'peak-memory.cjs'), ...nodeArguments],
    options: { cwd, env },
    peakMegabytes: () => Number(readFileSync(file, 'utf8')) / 1024,
  };
}

// Findings in a plan are no fault of the run: the linter then exits 1, and planstep 85.
const ANSWERED = [0, 1, 85];

export function run(nodeArguments, cwd) {
  const { args, options, peakMegabytes } = observed(nodeArguments, cwd);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (!ANSWERED.includes(status)) throw new Error(`${nodeArguments.join(' ')} exited ${status}:\n${stderr}`);
  return { stdout, cost: { ms, megabytes: peakMegabytes() } };
}

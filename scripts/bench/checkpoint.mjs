// What a checkpoint costs beside `git status`, in a generated repository with a few changed files.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tsImport } from 'tsx/esm/api';
import { medians, newFolder } from './measure.mjs';

const ROUNDS = 7;
const pathOf = (number) => `src/part-${number % 500}/file-${number}.js`;

function repositoryOf(files) {
  const root = newFolder();
  const git = (args, input) => execFileSync('git', args, { cwd: root, input });
  const entries = Array.from({ length: files }, (_, number) => {
    const text = `export const value = ${number};\n`;
    return `M 100644 inline ${pathOf(number)}\ndata ${text.length}\n${text}`;
  });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], `commit refs/heads/main\ncommitter a <a> 0 +0000\ndata 0\n${entries.join('')}`);
  git(['reset', '--quiet', '--hard']);
  return { root, git };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function measureCheckpoint(files) {
  const { Checkpoints } = await tsImport('../../server/src/host/checkpoints/checkpoints.ts', import.meta.url);
  const { Disk } = await tsImport('../../server/src/host/disk.ts', import.meta.url);
  const { root, git } = repositoryOf(files);
  const store = newFolder();
  // Git reads again each file that is no older than its index.
  await sleep(1100);
  git(['status']);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const number of [1, 2, 3]) writeFileSync(join(root, pathOf(number)), `export const round = ${round};\n`);
    rounds.push({
      status: await timed(() => git(['status'])),
      checkpoint: await timed(() => new Checkpoints(new Disk(root, true), store).take()),
    });
  }
  return medians(rounds);
}

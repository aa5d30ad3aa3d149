import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const filesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.js'))
    .map((name) => `${folder}/${name}`);

function node(...args) {
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) {
    console.log('gate: failed');
    process.exit(1);
  }
}

for (const file of filesIn('src')) node('--check', file);
// Left to search, node would also run the tests that wait under docs/plans/.
node('--test', '--test-reporter=spec', ...filesIn('test'));
console.log('gate: ok');

// node test/support/reliability-measure.mjs [PATTERN]
// Prints what each input at a limit costs the built CLI, as a whole process under a 512 MB heap.
import { rmSync } from 'node:fs';
import { floodedTask, FLOODS, SHAPES } from './reliability-shapes.mjs';
import { folderWith, measured } from './reliability.mjs';

const cases = [
  ...Object.entries(SHAPES).map(([name, shape]) => ({ name, command: 'check', ...shape })),
  ...Object.entries(FLOODS).map(([name, flood]) => ({
    name: `1 GB of output, ${name}`,
    command: 'run',
    exit: 0,
    files: () => floodedTask(flood(2 ** 30)),
  })),
];

for (const { name, command, exit, files } of cases.filter((one) => new RegExp(process.argv[2]).test(one.name))) {
  const root = folderWith(files());
  const answer = await measured(root, [command, 'plan.md'], 600_000);
  rmSync(root, { recursive: true });
  const cost = `${answer.seconds.toFixed(1)} s, ${answer.cpuSeconds?.toFixed(1)} s of processor, ${answer.megabytes?.toFixed()} MB`;
  console.log(`${name}: ${answer.exit === exit ? cost : `WRONG, ended with ${answer.signal ?? answer.exit}`}`);
  if (answer.exit !== exit) process.exitCode = 1;
}

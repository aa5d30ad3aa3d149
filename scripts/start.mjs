// Shows planstep at work on a fresh copy of the example: in VS Code if there is one, else in this terminal.
// With `false-tick`, it shows `verify` on a branch that claims more than it did.
import { spawnSync } from 'node:child_process';
import { join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { addFalseTick, createExample, FIRST_TASK } from './example.mjs';

const ROOT = resolve(fileURLToPath(new URL('..', import.meta.url)));
const CLI = join(ROOT, 'dist', 'planstep.cjs');
const PLAN_FOLDER = posix.dirname(FIRST_TASK);

function code(...args) {
  // On Windows `code` is a batch file, which only a shell can start.
  return process.platform === 'win32'
    ? spawnSync(`code ${args.map((arg) => `"${arg}"`).join(' ')}`, { shell: true, stdio: 'inherit' })
    : spawnSync('code', args, { stdio: 'inherit' });
}

function hasCode() {
  return spawnSync('code --version', { shell: true, stdio: 'ignore' }).status === 0;
}

function openInEditor(repository) {
  const task = join(repository, FIRST_TASK);
  if (code('--new-window', `--extensionDevelopmentPath=${ROOT}`, repository, task).status !== 0) return false;
  console.log(`Opened ${repository} in VS Code.`);
  console.log('Trust the folder, then run the steps from the Planstep view in the activity bar.');
  return true;
}

function planstep(repository, args) {
  console.log(`\n$ planstep ${args.join(' ')}`);
  return spawnSync(process.execPath, [CLI, ...args], { cwd: repository, stdio: 'inherit' }).status === 0;
}

function runInTerminal(repository) {
  console.log('VS Code (`code`) could not be started, so the first task runs here.');
  const tour = [
    ['check', PLAN_FOLDER],
    ['run', FIRST_TASK],
    ['gate', FIRST_TASK],
  ];
  const succeeded = tour.every((args) => planstep(repository, args));
  console.log(`\nThe example repository is ${repository}`);
  if (succeeded) {
    console.log(`To commit the task:\n  cd "${repository}"\n  node "${CLI}" run ${FIRST_TASK} --commit`);
  }
  return succeeded;
}

function catchFalseTick(repository) {
  addFalseTick(repository);
  console.log('On this branch every box of the first task is ticked, and its tests are green.');
  const isCaught = !planstep(repository, ['verify']);
  console.log(`\nThe example repository is ${repository}`);
  return isCaught;
}

try {
  const repository = createExample();
  const succeeded = process.argv.includes('false-tick')
    ? catchFalseTick(repository)
    : (hasCode() && openInEditor(repository)) || runInTerminal(repository);
  process.exitCode = succeeded ? 0 : 1;
} catch (error) {
  console.error(error.path === 'git' ? 'The example needs git, which is not on PATH.' : error.message);
  process.exitCode = 1;
}

// Installs the dependencies when they are absent or out of date. It runs before they exist, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const INSTALL = [
  'ci',
  // Otherwise `prepare` would call this script again.
  '--ignore-scripts',
  // An outer npm hands its settings down in the environment (`npm i -g`, `npm pack --dry-run`); flags outrank them.
  '--global=false',
  '--location=project',
  '--dry-run=false',
  '--include=dev',
  '--include=optional',
  '--include=peer',
  '--no-audit',
  '--no-fund',
];

const modifiedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isInstalled() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return (
    // npm writes this file last, so an interrupted install does not count.
    modifiedAt('node_modules/.package-lock.json') >= modifiedAt('package-lock.json') &&
    Object.keys(devDependencies).every((name) => existsSync(join(ROOT, 'node_modules', name)))
  );
}

function npm(args) {
  // Standard output is left to the outer command, which may be printing JSON.
  const options = { cwd: ROOT, stdio: ['ignore', process.stderr, process.stderr] };
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js')
    ? spawnSync(process.execPath, [script, ...args], options)
    : spawnSync(`npm ${args.join(' ')}`, { ...options, shell: true });
}

if (!isInstalled()) {
  console.error('Installing dependencies with npm ci.');
  const { status, error } = npm(INSTALL);
  if (status !== 0) {
    console.error(`Could not install the dependencies${error ? `: ${error.message}` : '.'}`);
    process.exitCode = status ?? 1;
  }
}

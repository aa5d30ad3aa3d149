// npm run test:editor [-- part of a test file's path, such as suites/edits or clicks]
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runClicks } from './support/run-clicks.mjs';
import { runSuites } from './support/run-suites.mjs';

const filter = process.argv[2] ?? '';
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const testsIn = (folder) =>
  readdirSync(pathOf(folder))
    .sort()
    .map((name) => `${folder}/${name}`)
    .filter((name) => /\.test\.[cm]js$/.test(name) && name.includes(filter))
    .map(pathOf);

// Dying of a signal would skip the exit hooks that end the server and the browser.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

try {
  const [suites, clicks] = [testsIn('suites'), testsIn('clicks')];
  if (suites.length + clicks.length === 0) throw new Error(`No editor test has "${filter}" in its path.`);
  const results = [await runSuites(pathOf('../..'), suites), await runClicks(clicks)];
  process.exitCode = results.every(Boolean) ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

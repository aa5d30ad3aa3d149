// npm run test:editor [-- part of a suite's file name]
import { fileURLToPath } from 'node:url';
import { runSuites } from './support/run-suites.mjs';

try {
  const passed = await runSuites({
    extension: fileURLToPath(new URL('../..', import.meta.url)),
    folder: fileURLToPath(new URL('suites', import.meta.url)),
    filter: process.argv[2],
  });
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

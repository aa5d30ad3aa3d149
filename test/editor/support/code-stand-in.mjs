#!/usr/bin/env node
// Takes the command line that @vscode/test-electron gives desktop VS Code, and runs the same tests in code-server.
import { parseArgs } from 'node:util';
import { createBrowserWindow } from './browser-window.mjs';

const SUITE_TIMEOUT_MS = 600_000;

// VS Code's own log shares a channel and a level with mocha's, so only the wording tells them apart.
const CHATTER =
  /^(Resolv\w+ connection token|Creating a socket|\[reconnection-grace-time]|\[Service Worker]|\w+ .*additional builtin extensions|Creation of workbench|Extension host .* is (un)?responsive)/;

const { values: options, positionals } = parseArgs({ strict: false });

async function runTests({ page, open, remoteUri }) {
  let finish;
  const status = new Promise((resolve) => (finish = resolve));
  const giveUp = (reason) => finish({ code: 1, reason });
  page.on('crash', () => giveUp('The window crashed.')).on('close', () => giveUp('The window was closed.'));
  setTimeout(giveUp, SUITE_TIMEOUT_MS, 'The suite did not finish in time.').unref();

  // VS Code in a browser reports on extension tests through these two globals.
  await page.exposeFunction('codeAutomationLog', (_level, parts) => {
    if (!CHATTER.test(parts[0])) console.log(...parts);
  });
  await page.exposeFunction('codeAutomationExit', (code) => finish({ code }));
  await open(positionals[0], {
    extensionDevelopmentPath: remoteUri(options.extensionDevelopmentPath),
    extensionTestsPath: remoteUri(options.extensionTestsPath),
  });
  return status;
}

// Dying of a signal would skip the exit hooks that end the server and the browser.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

try {
  const window = await createBrowserWindow({
    userData: options['user-data-dir'],
    extensions: options['extensions-dir'],
  });
  const { code, reason } = await runTests(window).finally(window.close);
  if (reason) console.error(reason);
  process.exitCode = code;
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { startCodeServer } from './code-server.mjs';
import { findProgram } from './find-program.mjs';

/** With no GPU, a progress bar that moves costs the browser a whole core. */
function stopAnimations() {
  const sheet = new globalThis.CSSStyleSheet();
  sheet.replaceSync('.monaco-progress-container *, .codicon { animation: none !important }');
  globalThis.document.adoptedStyleSheets = [sheet];
}

/**
 * Starts code-server with headless Chromium as its window. The page is blank until `open(path, payload)`,
 * which takes a folder or a .code-workspace file, and VS Code's start-up options.
 */
export async function createBrowserWindow(profile, { workspaceTrust, viewport = { width: 1440, height: 900 } } = {}) {
  const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath) throw new Error('code-server needs a window, and Chromium is not on PATH.');

  const server = await startCodeServer(profile, { workspaceTrust });
  let browser;

  async function close() {
    try {
      await browser?.close();
    } finally {
      await server.stop();
    }
  }

  try {
    // No name resolves, so the page, its workers and the browser itself can reach only the server.
    browser = await chromium.launch({
      executablePath,
      args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    const page = await browser.newPage({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
    await page.addInitScript(stopAnimations);
    const remoteUri = (path) =>
      `vscode-remote://${server.address}${resolve(path).split('/').map(encodeURIComponent).join('/')}`;

    async function open(path, payload = {}) {
      const query = new URLSearchParams({
        [path.endsWith('.code-workspace') ? 'workspace' : 'folder']: resolve(path),
        payload: JSON.stringify(Object.entries({ skipWelcome: 'true', ...payload })),
      });
      await page.goto(`http://${server.address}/?${query}`, { timeout: 120_000 });
    }

    // The window asks before it is left while a command runs.
    page.on('dialog', (dialog) => dialog.accept());
    return { page, remoteUri, serverId: server.id, open, close };
  } catch (error) {
    await close();
    throw error;
  }
}

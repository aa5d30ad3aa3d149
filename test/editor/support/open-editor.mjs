import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBrowserWindow } from './browser-window.mjs';
import { installExtension } from './code-server.mjs';
import { createProfile } from './profile.mjs';

/**
 * Installs a VSIX in a fresh code-server and opens a window, for tests that click and look as a user does.
 * @param {object} options
 * @param {string} options.vsix
 * @param {string} options.path a folder, or a .code-workspace file
 * @param {string} [options.file] the path of a file to show at the start
 * @param {string} [options.theme] the name of a colour theme, such as 'Light Modern'
 * @param {boolean} [options.workspaceTrust] turns workspace trust on; the window then opens in Restricted Mode
 * @param {object} [options.settings] further user settings
 * @param {{ width: number, height: number }} [options.viewport]
 * @returns {Promise<{ page: import('playwright-core').Page, close: () => Promise<void> }>}
 */
export async function openEditor({ vsix, path, file, theme = 'Dark Modern', workspaceTrust, settings, viewport }) {
  const profile = createProfile({
    'workbench.colorTheme': theme,
    'security.workspace.trust.startupPrompt': 'never',
    ...settings,
  });
  let window;

  async function close() {
    try {
      await window?.close();
    } finally {
      profile.remove();
    }
  }

  try {
    // code-server's launcher splits its arguments at spaces, which the VSIX's own path may have.
    const copy = join(profile.home, 'extension.vsix');
    copyFileSync(vsix, copy);
    await installExtension(profile, copy);

    window = await createBrowserWindow(profile, { workspaceTrust, viewport });
    await window.open(path, file && { openFile: window.remoteUri(file) });
    await window.page.locator('.monaco-workbench .statusbar-item').first().waitFor({ timeout: 60_000 });
    return { page: window.page, close };
  } catch (error) {
    await close();
    throw error;
  }
}

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBrowserWindow } from './browser-window.mjs';
import { installExtension } from './code-server.mjs';
import { packageVsix } from './package-vsix.mjs';
import { extensionHostsOf } from './processes.cjs';
import { createProfile } from './profile.mjs';
import { taskPageOf } from './task-page.mjs';
import { workbenchOf } from './workbench.mjs';

const START_MS = 240_000;

/**
 * Installs the VSIX in a fresh code-server, for tests that click and look as a user does.
 * @param {object} options
 * @param {string} [options.theme] the name of a colour theme, such as 'Light Modern'
 * @param {boolean} [options.workspaceTrust] turns workspace trust on; a folder then opens in Restricted Mode
 * @param {object} [options.settings] further user settings
 * @param {{ width: number, height: number }} [options.viewport]
 */
export async function openEditor({ theme = 'Dark Modern', workspaceTrust, settings, viewport } = {}) {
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
    copyFileSync(packageVsix(), copy);
    await installExtension(profile, copy);
    window = await createBrowserWindow(profile, { workspaceTrust, viewport });
  } catch (error) {
    await close();
    throw error;
  }

  const { page, remoteUri, serverId } = window;
  const workbench = workbenchOf(page);
  const untilShown = (selector) => page.locator(selector).first().waitFor({ timeout: START_MS });
  const untilStarted = () => untilShown('.activitybar [aria-label^=Planstep]');
  const task = taskPageOf(page);
  let earlierHosts = [];
  return {
    ...workbench,
    page,
    task,
    profile,
    close,
    /** The process ids of the extension hosts that have started since the folder was opened. */
    extensionHosts: () => extensionHostsOf(serverId).filter((id) => !earlierHosts.includes(id)),
    /** `path` is a folder or a .code-workspace file. `file`, a plan in that folder, is shown at the start. */
    async openFolder(path, file) {
      earlierHosts = extensionHostsOf(serverId);
      await window.open(path, file && { openFile: remoteUri(join(path, file)) });
      await untilStarted();
      if (file && !workspaceTrust) await untilShown('.codelens-decoration a');
    },
    /** Opens the page of the plan that is in the editor. */
    async openTask() {
      await workbench.clickOnLens('Open Task', 'Open Task', workbench.tab('Task: '));
      await task.header.waitFor();
    },
    async reload() {
      // VS Code restores no editor while its address names a file to open.
      await page.evaluate(() =>
        globalThis.history.replaceState(null, '', globalThis.location.href.replace(/&payload=.*/, '')),
      );
      // Unlike the browser's own reload, this waits until the window's state is stored.
      await Promise.all([page.waitForEvent('load'), workbench.command('Developer: Reload Window')]);
      await untilStarted();
    },
  };
}

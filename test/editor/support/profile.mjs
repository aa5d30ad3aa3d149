import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SETTINGS = {
  // In a browser VS Code saves by itself; on the desktop it does not.
  'files.autoSave': 'off',
  // Nothing may cover the editor or take its focus.
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  // Tests read the terminal's text, and an animation costs a headless browser a whole core.
  'terminal.integrated.gpuAcceleration': 'off',
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  // VS Code's own git and TypeScript servers would only slow the tests.
  'git.enabled': false,
  'files.associations': { '*.js': 'plaintext' },
  // Nothing may go to the network.
  'extensions.autoCheckUpdates': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'npm.fetchOnlinePackageInfo': false,
  'json.schemaDownload.enable': false,
};

/** A throwaway home for VS Code's settings and extensions, so that the user's own play no part. */
export function createProfile(settings = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'planstep-')));
  const userData = join(home, 'data');
  const extensions = join(home, 'extensions');
  mkdirSync(join(userData, 'User'), { recursive: true });
  mkdirSync(extensions);
  writeFileSync(join(userData, 'User', 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  return { home, userData, extensions, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }) };
}

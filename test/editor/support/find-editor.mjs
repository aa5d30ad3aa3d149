import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { findProgram } from './find-program.mjs';

const STAND_IN = fileURLToPath(new URL('code-stand-in.mjs', import.meta.url));

// `code` on PATH only launches the editor and returns. Tests need the program itself, which lies near it.
const NEAR_LAUNCHER = ['../code', '../Code.exe', '../../../MacOS/Code', '../../../MacOS/Electron'];
const USUAL_PLACES = [
  '/usr/share/code/code',
  '/snap/code/current/usr/share/code/code',
  ...['Code', 'Electron'].map((name) => join('/Applications/Visual Studio Code.app/Contents/MacOS', name)),
];

function findInstalledDesktop() {
  const launcher = findProgram('code', 'code.cmd');
  const nearby = launcher ? NEAR_LAUNCHER.map((path) => resolve(dirname(launcher), path)) : [];
  return [...nearby, ...USUAL_PLACES].find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** The executable for `runTests`: code-server's stand-in, else an installed VS Code, else a downloaded one. */
export async function findEditor() {
  if (findProgram('code-server')) return STAND_IN;
  try {
    return findInstalledDesktop() ?? (await downloadAndUnzipVSCode());
  } catch (cause) {
    throw new Error(
      `The editor tests need VS Code. None is installed, and the download failed (${cause.message}).\n` +
        'Install VS Code, or put code-server and Chromium on PATH.',
      { cause },
    );
  }
}

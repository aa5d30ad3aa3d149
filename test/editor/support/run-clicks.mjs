import Mocha from 'mocha';
import { findProgram } from './find-program.mjs';
import { closeSharedWindow } from './one-window.mjs';

/** Runs the tests that click on the installed VSIX, and says whether all of them passed. */
export async function runClicks(files) {
  if (files.length === 0) return true;
  if (!findProgram('code-server')) {
    console.log('\nThe click tests did NOT run: they drive a browser window, and code-server is not on PATH.');
    return true;
  }
  console.log('\nClicking on the installed VSIX');
  const mocha = new Mocha({ timeout: 400_000, slow: 10_000, failZero: true, forbidOnly: true, forbidPending: true });
  mocha.rootHooks({ afterAll: closeSharedWindow });
  for (const file of files) mocha.addFile(file);
  await mocha.loadFilesAsync();
  return (await new Promise((done) => mocha.run(done))) === 0;
}

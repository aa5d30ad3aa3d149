import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../core/failure';

/** bash, else sh; on Windows, Git Bash. The parameters are there so that Windows can be tested anywhere. */
export function findShell(
  platform: string = process.platform,
  env: NodeJS.ProcessEnv = process.env,
  exists: (file: string) => boolean = existsSync,
): string {
  if (platform !== 'win32') {
    const folders = [...(env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/')), '/bin'];
    return folders.map((folder) => `${folder}/bash`).find(exists) ?? '/bin/sh';
  }
  // The bash.exe in System32 is WSL, where the root has another path, so bash is found by way of git.
  const join = (...parts: string[]): string => path.win32.join(...parts);
  const gitFolders = (env.Path ?? env.PATH ?? '')
    .replaceAll('"', '')
    .split(';')
    .filter((folder) => path.win32.isAbsolute(folder) && exists(join(folder, 'git.exe')));
  const homes = [
    ...gitFolders.flatMap((folder) => [join(folder, '..'), join(folder, '..', '..')]),
    join(env.ProgramFiles ?? 'C:\\Program Files', 'Git'),
    ...(env.LOCALAPPDATA ? [join(env.LOCALAPPDATA, 'Programs', 'Git')] : []),
  ];
  const bash = homes.map((home) => join(home, 'bin', 'bash.exe')).find(exists);
  if (!bash)
    throw new Failure('precondition', 'Commands run in Git Bash, which was not found. Install Git for Windows.');
  return bash;
}

// Each would change what a command prints, or where git looks, only because of what started planstep.
const INHERITED =
  /^(?:MAKELEVEL|MAKEFLAGS|MFLAGS|NODE_TEST_CONTEXT|ELECTRON_RUN_AS_NODE|GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX))$/;

export function commandEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const own = Object.entries(env).filter(([name]) => !INHERITED.test(name));
  return { ...Object.fromEntries(own), PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0', GIT_EDITOR: 'true' };
}

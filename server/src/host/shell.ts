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

/** A git hook sets these. They would aim a rehearsal's git commands, and a plan's, at the user's own repository. */
const HOOK_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'];

/** Each would change what a command prints, or where git looks, only because of what started planstep. */
const INHERITED = [...HOOK_VARIABLES, 'MAKELEVEL', 'MAKEFLAGS', 'MFLAGS', 'NODE_TEST_CONTEXT', 'ELECTRON_RUN_AS_NODE'];

/** For planstep's own calls of git, which take the environment of its process. */
export function forgetHookVariables(): void {
  for (const name of HOOK_VARIABLES) delete process.env[name];
}

export function commandEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const own = Object.entries(env).filter(([name]) => !INHERITED.includes(name));
  return { ...Object.fromEntries(own), PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0', GIT_EDITOR: 'true' };
}

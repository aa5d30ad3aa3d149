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
const FROM_GIT_HOOK =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH)$/;

/** These would change what make or a test run prints, only because of what started planstep. */
const FROM_BUILD_TOOL = /^(?:MAKELEVEL|MAKEFLAGS|MFLAGS|NODE_TEST_CONTEXT)$/;

/** VS Code sets these for its own processes. Those that it gives a terminal, to ask for a password, stay. */
const FROM_EDITOR = /^(?:ELECTRON_(?:RUN_AS_NODE|NO_ASAR)$|VSCODE_(?!GIT_|IPC_HOOK_CLI$|PORTABLE$|PROXY_URI$))/;

const isInherited = (name: string): boolean =>
  FROM_GIT_HOOK.test(name) || FROM_BUILD_TOOL.test(name) || FROM_EDITOR.test(name);

/** The user's environment, for a plan's commands and for git. Nothing in it waits for a key press. */
export function commandEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const own = Object.entries(env).filter(([name]) => !isInherited(name));
  return { ...Object.fromEntries(own), PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0', GIT_EDITOR: 'true' };
}

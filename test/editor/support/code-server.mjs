import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from './find-program.mjs';

const START_TIMEOUT_MS = 60_000;

function invocation({ userData, extensions }) {
  const program = findProgram('code-server');
  if (!program) throw new Error('code-server is not on PATH.');
  const config = join(userData, 'code-server.yaml');
  return {
    program,
    args: ['--config', config, '--user-data-dir', userData, '--extensions-dir', extensions],
    env: {
      ...process.env,
      // Its launcher takes whichever `node` comes first, and works only with the one that it came with.
      PATH: [dirname(program), process.env.PATH].join(delimiter),
      EXTENSIONS_GALLERY: '{}',
      // Inherited from VS Code's terminal, this would hand the command to that window.
      VSCODE_IPC_HOOK_CLI: undefined,
    },
  };
}

export async function installExtension(profile, vsix) {
  const { program, args, env } = invocation(profile);
  await promisify(execFile)(program, [...args, '--install-extension', vsix], { env });
}

/** Starts code-server on a free loopback port. With `workspaceTrust`, folders begin untrusted. */
export async function startCodeServer(profile, { workspaceTrust = false } = {}) {
  const { program, args, env } = invocation(profile);
  args.push('--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check');
  if (!workspaceTrust) args.push('--disable-workspace-trust');

  // In a group of its own, so that its extension hosts end with it.
  const server = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(server, 'spawn');
  const exited = once(server, 'exit');
  const kill = () => killGroup(server.pid);
  process.once('exit', kill);

  async function stop() {
    process.off('exit', kill);
    kill();
    await exited;
  }

  try {
    return { address: await announcedAddress(server), id: server.pid, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function announcedAddress(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = (what) => reject(new Error(`code-server ${what}.\n${output}`));
    setTimeout(fail, START_TIMEOUT_MS, 'did not start in time').unref();
    server.on('exit', (status) => fail(`exited with ${status}`));
    server.stderr.on('data', (chunk) => (output += chunk));
    server.stdout.on('data', (chunk) => {
      output += chunk;
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (address) resolve(address);
    });
  });
}

function killGroup(pid) {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

// How each measured tool is started: the arguments for Node.
import { execSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './measure.mjs';

const here = (path) => join(import.meta.dirname, path);
const peer = (path) => here(`node_modules/${path}`);

// A copy, so that a build in the meantime cannot change what is measured.
cpSync(here('../../dist'), join(scratch, 'dist'), { recursive: true });

export function installPeers() {
  if (existsSync(peer('.package-lock.json'))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here('.'), stdio: ['ignore', 2, 2] });
}

export const planstep = (...args) => [join(scratch, 'dist/planstep.cjs'), ...args];

export const linter = (...files) => [
  peer('markdownlint-cli2/markdownlint-cli2-bin.mjs'),
  '--config',
  here('peer.markdownlint.json'),
  ...files,
];

export const SERVERS = { planstep: planstep('lsp'), peer: [here('markdown-server.mjs')] };

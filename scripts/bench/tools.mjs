// How each measured tool is started: the arguments for Node.
import { execSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './measure.mjs';

const here = (path) => join(import.meta.dirname, path);
const peer = (path) => here(`node_modules/${path}`);

// A copy, so that a build in the meantime cannot change what is measured.
cpSync(here('../../dist'), join(scratch, 'dist'), { recursive: true });
const planstep = join(scratch, 'dist/planstep.cjs');

export function installPeers() {
  if (existsSync(peer('.package-lock.json'))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here('.'), stdio: ['ignore', 2, 2] });
}

export const CHECKERS = {
  planstep: [planstep, 'check', 'docs/plans'],
  'remark-cli': [
    peer('remark-cli/cli.js'),
    'docs/plans',
    '--no-stdout',
    '--no-config',
    '--use',
    peer('remark-preset-lint-recommended/index.js'),
  ],
  'markdownlint-cli2': [
    peer('markdownlint-cli2/markdownlint-cli2-bin.mjs'),
    '--config',
    here('peer.markdownlint.json'),
    'docs/plans/**/*.md',
  ],
};

export const SERVERS = { planstep: [planstep, 'lsp'], peer: [here('markdown-server.mjs')] };

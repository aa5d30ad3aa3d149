import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildGrammars } from './grammars.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

// The servers are bundles of their own, which the CLI loads only when asked to serve.
const serversApart = {
  name: 'servers-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /\/lsp\/server$/ }, () => ({ path: './server.cjs', external: true }));
    bundler.onResolve({ filter: /\/mcp\/server$/ }, () => ({ path: './mcp.cjs', external: true }));
  },
};

const bundle = (name, entry, options = {}) =>
  build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: `dist/${name}.cjs`,
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    logLevel: 'warning',
    ...options,
  });

/**
 * Node reads a bundle of pure ASCII much faster. esbuild escapes all but patterns and raw templates, so the
 * templates are turned into strings, and the patterns are escaped here.
 */
async function bundleCli() {
  const supported = { 'dynamic-import': false, 'template-literal': false };
  await bundle('cli', 'server/src/cli/main.ts', { plugins: [serversApart], supported });
  const file = new URL('../dist/cli.cjs', import.meta.url);
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

rmSync(new URL('../dist/cli.cache', import.meta.url), { force: true });
await Promise.all([
  bundle('planstep', 'server/src/cli/launcher.ts'),
  bundleCli(),
  bundle('server', 'server/src/lsp/server.ts'),
  bundle('mcp', 'server/src/mcp/server.ts'),
  bundle('extension', 'client/src/extension.ts', { external: ['vscode'] }),
  build({
    absWorkingDir: root,
    entryPoints: ['client/page/main.tsx', 'client/page/page.css'],
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    target: 'chrome120',
    loader: { '.ttf': 'file' },
    logLevel: 'warning',
  }),
  buildGrammars(bundle),
]);

const cli = fileURLToPath(new URL('../dist/planstep.cjs', import.meta.url));
chmodSync(cli, 0o755);
// Checking the example compiles the code that a check needs; the launcher then saves it.
execFileSync(process.execPath, [cli, 'check', 'docs/plans', '--root', 'examples/receipt'], {
  cwd: root,
  env: { ...process.env, PLANSTEP_WRITE_CODE_CACHE: '1' },
  stdio: ['ignore', 'ignore', 'inherit'],
});

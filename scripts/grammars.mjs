// Builds dist/grammars: the thread that parses, tree-sitter, and the grammars that the languages name.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';

const at = (path) => new URL(`../${path}`, import.meta.url);
const LANGUAGES = 'server/src/core/syntax/languages';
const LIBRARY = '@vscode/tree-sitter-wasm';

// tree-sitter declares a `require` of its own, which breaks it in a bundle.
const libraryApart = {
  name: 'library-apart',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${LIBRARY}$`) }, () => ({ path: './tree-sitter.cjs', external: true }));
  },
};

export async function buildGrammars(bundle) {
  await bundle('grammars/parser-thread', 'server/src/host/parser-thread.ts', { plugins: [libraryApart] });
  const copy = (from, to) => copyFileSync(at(`node_modules/${LIBRARY}/${from}`), at(`dist/grammars/${to}`));
  copy('wasm/tree-sitter.js', 'tree-sitter.cjs');
  copy('wasm/tree-sitter.wasm', 'tree-sitter.wasm');
  copy('LICENSE', 'LICENSE');
  const sources = readdirSync(at(LANGUAGES)).map((name) => readFileSync(at(`${LANGUAGES}/${name}`), 'utf8'));
  for (const [, grammar] of sources.join('').matchAll(/\bgrammar: '([\w-]+)'/g))
    copy(`wasm/tree-sitter-${grammar}.wasm`, `tree-sitter-${grammar}.wasm`);
}

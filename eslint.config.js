import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const layer = (name) => `**/${name}/**`;
const adapters = ['lsp', 'cli', 'mcp'].map(layer);
const editor = ['vscode', 'vscode-languageserver', 'vscode-languageserver/*', 'vscode-languageclient/*'];
const forbid = (files, group, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
});

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test/fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  forbid(['server/src/core/**'], ['node:*', ...editor, layer('host'), layer('app'), ...adapters], 'core is pure.'),
  forbid(['server/src/host/**'], [...editor, layer('app'), ...adapters], 'host may import core alone.'),
  forbid(['server/src/app/**'], [...editor, ...adapters], 'app knows no adapter.'),
  forbid(['server/src/lsp/**'], ['cli', 'mcp'].map(layer), 'Adapters share code by way of app.'),
  forbid(['server/src/mcp/**'], [...editor, ...['cli', 'lsp'].map(layer)], 'MCP uses what cli/index.ts exports.'),
  forbid(['server/src/cli/**'], [...editor, ...['lsp', 'mcp'].map(layer)], 'The CLI only starts the servers.'),
  forbid(['server/src/protocol.ts'], ['*'], 'protocol.ts stands alone.'),
  forbid(['client/**'], ['core', 'host', 'app'].map(layer).concat(adapters), 'The client imports protocol.ts alone.'),
);

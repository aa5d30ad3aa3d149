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
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  forbid(['server/src/core/**'], ['node:*', ...editor, layer('host'), layer('tasks'), ...adapters], 'core is pure.'),
  forbid(['server/src/host/**'], [...editor, layer('tasks'), ...adapters], 'host may import core alone.'),
  forbid(['server/src/tasks/**'], [...editor, ...adapters], 'tasks know no adapter.'),
  forbid(
    ['client/src/**'],
    ['core', 'host', 'tasks'].map(layer).concat(adapters),
    'The client imports protocol.ts alone.',
  ),
);

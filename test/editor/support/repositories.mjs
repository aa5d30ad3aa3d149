import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createExample } from '../../../scripts/example.mjs';

const STOCK = fileURLToPath(new URL('../../fixtures/editor/stock', import.meta.url));

/** A folder that goes when this process ends. */
export function folder(name, files = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'planstep-')));
  process.setMaxListeners(0).once('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const root = join(home, name);
  const tree = {
    root,
    git: (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim(),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    replace: (path, old, text) => tree.write(path, tree.read(path).replace(old, text)),
    commit(subject) {
      tree.git('add', '--all');
      tree.git('commit', '--quiet', '--message', subject);
    },
  };
  mkdirSync(root);
  for (const [path, text] of Object.entries(files)) tree.write(path, text);
  return tree;
}

function committed(tree) {
  tree.git('init', '--quiet', '--initial-branch=main');
  const config = { 'user.name': 'planstep test', 'user.email': 'test@planstep.invalid', 'commit.gpgsign': 'false' };
  for (const [key, value] of Object.entries(config)) tree.git('config', key, value);
  tree.commit('Begin');
  return tree;
}

export const repository = (files) => committed(folder('project', files));

/** A small library with three plans, each in another style. */
export function stock() {
  const tree = folder('stock');
  cpSync(STOCK, tree.root, { recursive: true });
  return committed(tree);
}

/** The example that users are given. */
export function receipt() {
  const tree = folder('receipt');
  createExample(tree.root);
  return tree;
}

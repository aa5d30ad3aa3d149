// For suites that run inside VS Code, on the example repository.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const { until } = require('./until.cjs');

const root = vscode.workspace.workspaceFolders[0].uri.fsPath;
const extension = vscode.extensions.getExtension('planstep.planstep');
const execute = vscode.commands.executeCommand;

const fileOf = (name) => vscode.Uri.file(path.join(root, name));
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
const read = (name, encoding = 'utf8') => fs.readFileSync(fileOf(name).fsPath, encoding);
const show = (name) => vscode.window.showTextDocument(fileOf(name), { preview: false });
const firstCommit = git('rev-parse', 'HEAD');

function write(name, content) {
  fs.mkdirSync(path.dirname(fileOf(name).fsPath), { recursive: true });
  fs.writeFileSync(fileOf(name).fsPath, content);
}

/** Runs `planstep.<command>` on a plan. */
const planstep = (command, plan, more) => execute(`planstep.${command}`, { uri: fileOf(plan).toString(), ...more });

/** Changes a file in its editor, and leaves it unsaved. */
async function replace(name, old, text) {
  const editor = await show(name);
  const at = editor.document.getText().indexOf(old);
  assert.notEqual(at, -1, `${name} has no ${old}`);
  const range = new vscode.Range(editor.document.positionAt(at), editor.document.positionAt(at + old.length));
  assert.ok(await editor.edit((builder) => builder.replace(range, text)));
  return editor.document;
}

const diagnosticsOf = (name, severity = 'Error') =>
  vscode.languages
    .getDiagnostics(fileOf(name))
    .filter((one) => one.source === 'planstep' && one.severity === vscode.DiagnosticSeverity[severity]);

async function lensesOf(name) {
  const lenses = await execute('vscode.executeCodeLensProvider', fileOf(name));
  return lenses.map(({ command }) => command.title);
}

const untilLens = (name, title) => until(async () => assert.ok((await lensesOf(name)).includes(title), title));

/** The sidebar's rows as a screen reader has them, with every row opened. */
async function rows(parent) {
  const { sidebar } = extension.exports;
  const nodes = await sidebar.getChildren(parent);
  const below = await Promise.all(nodes.map(rows));
  return nodes.flatMap((node, at) => [sidebar.getTreeItem(node).accessibilityInformation.label, ...below[at]]);
}

const untilRow = (pattern) => until(async () => assert.match((await rows()).join('\n'), pattern));

/** Puts the repository, its progress and the editors back as they were at the start. */
async function startAfresh() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await execute('workbench.action.files.revert');
  }
  await execute('workbench.action.closeAllEditors');
  git('reset', '--quiet', '--hard', firstCommit);
  git('clean', '--quiet', '--force', '-d');
  // The server may be writing a checkpoint there, so the store goes in one move.
  const store = path.join(root, '.git', 'planstep');
  if (fs.existsSync(store)) fs.renameSync(store, path.join(root, '..', `store-${randomUUID()}`));
  // A document outlives its editor, and would lag behind the disk.
  for (const document of vscode.workspace.textDocuments) {
    const { scheme, fsPath } = document.uri;
    if (scheme !== 'file' || !fs.existsSync(fsPath) || document.getText() === fs.readFileSync(fsPath, 'utf8')) continue;
    await vscode.window.showTextDocument(document);
    await execute('workbench.action.files.revert');
  }
}

module.exports = {
  TASKS: ['01-quantities', '02-discount', '03-tax'].map((name) => `docs/plans/M1/${name}.md`),
  ...{ root, extension, execute, planstep, until, startAfresh },
  ...{ fileOf, git, read, write, show, replace },
  ...{ diagnosticsOf, lensesOf, untilLens, rows, untilRow },
};

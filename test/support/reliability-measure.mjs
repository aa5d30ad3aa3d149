// node test/support/reliability-measure.mjs [PATTERN]
// Prints what each input at a limit costs the built CLI and server, each as a whole process under a 512 MB heap.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { LspClient } from './lsp-client.mjs';
import { floodedTask, FLOODS, SHAPES } from './reliability-shapes.mjs';
import { CLI, environment, folderWith, measured, read } from './reliability.mjs';

/** From starting the server to the plan's diagnostics. */
async function servedIn(root) {
  const text = read(root, 'plan.md');
  const began = performance.now();
  const client = new LspClient(['--max-old-space-size=512', CLI, 'lsp'], { cwd: root, env: environment });
  await client.request('initialize', { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
  const uri = pathToFileURL(path.join(root, 'plan.md')).href;
  client.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version: 1, text } });
  const answered = once(client, 'textDocument/publishDiagnostics', { signal: AbortSignal.timeout(60_000) });
  const time = await answered.then(
    () => `${((performance.now() - began) / 1000).toFixed(1)} s`,
    () => 'NO ANSWER',
  );
  await client.stop();
  return time;
}

const cases = [
  ...Object.entries(SHAPES).map(([name, shape]) => ({ name, command: 'check', ...shape })),
  ...Object.entries(FLOODS).map(([name, flood]) => ({
    name: `1 GB of output, ${name}`,
    command: 'run',
    exit: 0,
    files: () => floodedTask(flood(2 ** 30)),
  })),
];

for (const { name, command, exit, files } of cases.filter((one) => new RegExp(process.argv[2]).test(one.name))) {
  const root = folderWith(files());
  const answer = await measured(root, [command, 'plan.md'], 600_000);
  const served = command === 'check' ? `; server ${await servedIn(root)}` : '';
  rmSync(root, { recursive: true });
  const cost = `${answer.seconds.toFixed(1)} s, ${answer.cpuSeconds?.toFixed(1)} s of processor, ${answer.megabytes?.toFixed()} MB`;
  console.log(`${name}: ${answer.exit === exit ? cost : `WRONG, ended with ${answer.signal ?? answer.exit}`}${served}`);
  if (answer.exit !== exit || served.includes('NO ANSWER')) process.exitCode = 1;
}

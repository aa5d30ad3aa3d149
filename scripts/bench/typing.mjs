// Typing in a plan over LSP. A time runs from writing the change to reading its diagnostics.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { LspClient } from '../../test/support/lsp-client.mjs';
import { median, observed } from './measure.mjs';

const PLACES = 10;
const WORD = 'typed ';

/** Opens a plan, and types a word at the end of each of some lines, evenly spread over its prose and its code. */
export async function typeIn(server, root, plan) {
  const { args, options, peakMegabytes } = observed(server, root);
  const client = new LspClient(args, options);
  await client.request('initialize', { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
  client.notify('initialized', {});

  const uri = pathToFileURL(join(root, plan)).href;
  const timed = (method, params) =>
    new Promise((done) => {
      const start = performance.now();
      client.on('textDocument/publishDiagnostics', function listener(published) {
        if (published.uri !== uri || published.version !== params.textDocument.version) return;
        client.off('textDocument/publishDiagnostics', listener);
        done(performance.now() - start);
      });
      client.notify(method, params);
    });

  const text = readFileSync(join(root, plan), 'utf8');
  let version = 1;
  const open = await timed('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version, text } });
  const ends = text.split(/\r?\n/).flatMap(({ length }, line) => (length > 30 ? { line, character: length } : []));
  const strokes = [];
  for (let place = 0; place < PLACES; place++) {
    const { line, character } = ends[Math.floor(((place + 0.5) * ends.length) / PLACES)];
    for (const [typed, letter] of [...WORD].entries()) {
      const start = { line, character: character + typed };
      const contentChanges = [{ range: { start, end: start }, text: letter }];
      strokes.push(
        await timed('textDocument/didChange', { textDocument: { uri, version: ++version }, contentChanges }),
      );
    }
  }
  await client.stop();
  return { open, ms: median(strokes), worst: Math.max(...strokes), megabytes: peakMegabytes() };
}

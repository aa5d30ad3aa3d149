// Typing in a plan over LSP. A time runs from writing the change to reading its diagnostics.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { LspClient } from '../../test/support/lsp-client.mjs';
import { observed } from './measure.mjs';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const uriOf = (root, path = '') => pathToFileURL(join(root, path)).href;

export async function connect(nodeArguments, root) {
  const { args, options, peakMegabytes } = observed(nodeArguments, root);
  const client = new LspClient(args, options);
  await client.request('initialize', { processId: null, rootUri: uriOf(root), capabilities: {} });
  client.notify('initialized', {});
  return Object.assign(client, { peakMegabytes });
}

/** Opens a plan. Each `stroke()` then breaks or mends the before block in its middle, and gives the time taken. */
export async function openForTyping(client, root, plan) {
  const uri = uriOf(root, plan);
  const text = readFileSync(join(root, plan), 'utf8');
  const blocks = text.split('\n').flatMap((content, line) => (/^function \w+\(\) /.test(content) ? line : []));
  const line = blocks[blocks.length >> 1];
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

  let version = 1;
  const open = await timed('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version, text } });
  const stroke = () => {
    const breaks = version++ % 2 === 1;
    const range = { start: { line, character: 9 }, end: { line, character: breaks ? 9 : 10 } };
    // The prose above grows too, so that no version of the text is seen twice.
    const prose = { line: line - 3, character: 2 };
    const contentChanges = [
      { range, text: breaks ? LETTERS[(version >> 1) % LETTERS.length] : '' },
      { range: { start: prose, end: prose }, text: ' ' },
    ];
    return timed('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  };
  return { open, stroke };
}

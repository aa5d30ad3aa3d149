// Runs tree-sitter for grammars.ts. It is a bundle of its own, beside the grammars.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { workerData, type MessagePort } from 'node:worker_threads';
import { Language, Parser, type Tree } from '@vscode/tree-sitter-wasm';

export interface Channel {
  port: MessagePort;
  /** Its one number is set when a reply is waiting. */
  replied: Int32Array;
}

export interface Request {
  grammar: string;
  text: string;
}

/** The nodes in the order of the text, with a list for each property, which crosses threads fastest. */
export interface FlatTree {
  depths: number[];
  starts: number[];
  ends: number[];
  types: string[];
  named: boolean[];
  fields: (string | null)[];
}

export type Reply = FlatTree | { error: string };

const { port, replied } = workerData as Channel;
const parsers = new Map<string, Parser>();

async function parserFor(grammar: string): Promise<Parser> {
  if (parsers.size === 0) await Parser.init({ locateFile: (name: string) => path.join(__dirname, name) });
  if (!parsers.has(grammar)) {
    const language = await Language.load(readFileSync(path.join(__dirname, `tree-sitter-${grammar}.wasm`)));
    parsers.set(grammar, new Parser().setLanguage(language));
  }
  return parsers.get(grammar)!;
}

function flatten(tree: Tree): FlatTree {
  const flat: FlatTree = { depths: [], starts: [], ends: [], types: [], named: [], fields: [] };
  const cursor = tree.walk();
  for (let depth = 0; depth >= 0;) {
    const [start, end] = [cursor.startIndex, cursor.endIndex];
    flat.depths.push(depth);
    flat.starts.push(start);
    flat.ends.push(end);
    flat.types.push(start === end && cursor.nodeIsMissing ? 'MISSING' : cursor.nodeType);
    flat.named.push(cursor.nodeIsNamed);
    flat.fields.push(cursor.currentFieldName);
    if (cursor.gotoFirstChild()) depth++;
    else while (depth >= 0 && !cursor.gotoNextSibling()) depth = cursor.gotoParent() ? depth - 1 : -1;
  }
  cursor.delete();
  return flat;
}

async function answer({ grammar, text }: Request): Promise<Reply> {
  try {
    const tree = (await parserFor(grammar)).parse(text)!;
    const flat = flatten(tree);
    tree.delete();
    return flat;
  } catch (error) {
    return { error: String(error) };
  }
}

port.on('message', (request: Request) => {
  void answer(request).then((reply) => {
    port.postMessage(reply);
    Atomics.store(replied, 0, 1);
    Atomics.notify(replied, 0);
  });
});

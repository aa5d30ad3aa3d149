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

/** The nodes in the order of the text. Lists of numbers cross threads fastest. */
export interface FlatTree {
  /** Five numbers for each: its depth, start and end, and the places of its kind and its field in the lists below. */
  nodes: Int32Array;
  kinds: { type: string; isNamed: boolean }[];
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
  const nodes: number[] = [];
  const kinds: FlatTree['kinds'] = [];
  const kindOfId = new Map<number, number>();
  const cursor = tree.walk();
  const addKind = (type: string): number => kinds.push({ type, isNamed: cursor.nodeIsNamed }) - 1;
  for (let depth = 0; depth >= 0;) {
    const { startIndex, endIndex, nodeTypeId } = cursor;
    if (!kindOfId.has(nodeTypeId)) kindOfId.set(nodeTypeId, addKind(cursor.nodeType));
    const kind = startIndex === endIndex && cursor.nodeIsMissing ? addKind('MISSING') : kindOfId.get(nodeTypeId)!;
    nodes.push(depth, startIndex, endIndex, kind, cursor.currentFieldId);
    if (cursor.gotoFirstChild()) depth++;
    else while (depth >= 0 && !cursor.gotoNextSibling()) depth = cursor.gotoParent() ? depth - 1 : -1;
  }
  cursor.delete();
  return { nodes: Int32Array.from(nodes), kinds, fields: tree.language.fields };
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

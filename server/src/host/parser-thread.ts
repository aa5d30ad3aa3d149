// Runs tree-sitter for grammars.ts. It is a bundle of its own, beside the grammars.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { workerData, type MessagePort } from 'node:worker_threads';
import { Language, Parser, type Tree } from '@vscode/tree-sitter-wasm';
import type { FlatTree } from '../core/syntax/flat-tree';

export interface Channel {
  port: MessagePort;
  /** Its one number is set when a reply is waiting. */
  replied: Int32Array;
}

export interface Request {
  grammar: string;
  text: string;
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
  const list = (): Int32Array => new Int32Array(tree.rootNode.descendantCount);
  const [starts, ends, nexts, kindIds, fieldIds] = [list(), list(), list(), list(), list()];
  const kinds: FlatTree['kinds'] = [];
  const kindOfType = new Map<number, number>();
  const cursor = tree.walk();
  const addKind = (type: string): number => kinds.push({ type, isNamed: cursor.nodeIsNamed }) - 1;
  const open: number[] = [];
  let count = 0;
  do {
    const { startIndex, endIndex, nodeTypeId } = cursor;
    if (!kindOfType.has(nodeTypeId)) kindOfType.set(nodeTypeId, addKind(cursor.nodeType));
    starts[count] = startIndex;
    ends[count] = endIndex;
    kindIds[count] = startIndex === endIndex && cursor.nodeIsMissing ? addKind('MISSING') : kindOfType.get(nodeTypeId)!;
    fieldIds[count] = cursor.currentFieldId;
    open.push(count++);
    if (cursor.gotoFirstChild()) continue;
    do nexts[open.pop()!] = count;
    while (!cursor.gotoNextSibling() && cursor.gotoParent());
  } while (open.length > 0);
  cursor.delete();
  return { starts, ends, nexts, kindIds, fieldIds, kinds, fields: tree.language.fields };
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

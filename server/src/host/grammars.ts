// tree-sitter loads asynchronously, while judging is synchronous and cannot say beforehand which grammars it needs.
// So tree-sitter runs in a thread, which starts at the first parse and which each parse waits for.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { Failure } from '../core/failure';
import { Syntax } from '../core/syntax/syntax';
import { SyntaxNode, type Source } from '../core/syntax/tree';
import type { Channel, FlatTree, Reply, Request } from './parser-thread';

// A bundle is in dist/. The tests run the source, which uses the last build.
const DIST = typeof __dirname === 'string' ? __dirname : path.resolve('dist');
const THREAD = path.join(DIST, 'grammars', 'parser-thread.cjs');
const PATIENCE_MS = 60_000;

let channel: Channel | undefined;

export const syntax = new Syntax((grammar, text, origin) => toTree(ask({ grammar, text }), { text, origin }));

function start(): Channel {
  if (!existsSync(THREAD)) throw new Failure('precondition', `${THREAD} is missing. Install planstep again.`);
  const { port1, port2 } = new MessageChannel();
  const replied = new Int32Array(new SharedArrayBuffer(4));
  const workerData: Channel = { port: port2, replied };
  new Worker(THREAD, { workerData, transferList: [port2], execArgv: [] }).unref();
  return { port: port1, replied };
}

function ask(request: Request): FlatTree {
  const { port, replied } = (channel ??= start());
  Atomics.store(replied, 0, 0);
  port.postMessage(request);
  // The thread's signal for the previous reply may come late, so being woken is not enough.
  while (Atomics.wait(replied, 0, 0, PATIENCE_MS) === 'ok');
  const reply = receiveMessageOnPort(port)?.message as Reply | undefined;
  if (reply && !('error' in reply)) return reply;
  // A late reply must not be taken for that of the next request.
  port.close();
  channel = undefined;
  throw new Failure('precondition', `The ${request.grammar} parser failed: ${reply?.error ?? 'it gave no answer'}.`);
}

// Half of all nodes are leaves, and a list of its own would add a third to the size of each.
const NO_CHILDREN: SyntaxNode[] = [];

/** From the last node to the first, so that a node's children are there before it is. */
function toTree({ nodes, kinds, fields }: FlatTree, source: Source): SyntaxNode {
  const orphans: SyntaxNode[][] = [];
  for (let at = nodes.length - 5; at >= 0; at -= 5) {
    const depth = nodes[at]!;
    const [start, end] = [nodes[at + 1]! - source.origin, nodes[at + 2]! - source.origin];
    const { type, isNamed } = kinds[nodes[at + 3]!]!;
    const children = orphans[depth + 1]?.length ? orphans[depth + 1]!.splice(0).reverse() : NO_CHILDREN;
    const field = fields[nodes[at + 4]!] ?? undefined;
    (orphans[depth] ??= []).push(new SyntaxNode(source, type, start, end, isNamed, field, children));
  }
  return orphans[0]![0]!;
}

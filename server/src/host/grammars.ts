// tree-sitter loads asynchronously, while judging is synchronous and cannot say beforehand which grammars it needs.
// So tree-sitter runs in a thread, which starts at the first parse and which each parse waits for.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { Failure } from '../core/failure';
import { FlatNode, type FlatTree } from '../core/syntax/flat-tree';
import { Syntax } from '../core/syntax/syntax';
import type { Channel, Reply, Request } from './parser-thread';

// A bundle is in dist/. The tests run the source, which uses the last build.
const DIST = typeof __dirname === 'string' ? __dirname : path.resolve('dist');
const THREAD = path.join(DIST, 'grammars', 'parser-thread.cjs');
const PATIENCE_MS = 60_000;

let channel: Channel | undefined;

export const syntax = new Syntax(
  (grammar, text, origin) => new FlatNode({ text, origin }, ask({ grammar, text }), 0, -origin),
);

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

import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';

/** JSON-RPC with a language server's process. Each notification is an event, named by its method. */
export class LspClient extends EventEmitter {
  /** Answers to the server's requests, by method. One that throws is an error; any other is answered with null. */
  answers = {};
  #waiting = new Map();
  #lastId = 0;
  #unread = Buffer.alloc(0);

  constructor(nodeArguments, options) {
    super();
    this.process = spawn(process.execPath, nodeArguments, { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    this.process.stdin.on('error', () => undefined);
    this.process.stdout.on('data', (data) => this.#read(data));
    this.exited = new Promise((done) => this.process.on('exit', done));
    this.exited.then((code) => this.#waiting.forEach(({ fail }) => fail(new Error(`The server exited ${code}.`))));
  }

  notify(method, params) {
    this.#send({ method, params });
  }

  /** The promise has `cancel()`. A failure has the server's `data`. */
  request(method, params) {
    const id = ++this.#lastId;
    const answer = new Promise((done, fail) => this.#waiting.set(id, { done, fail }));
    this.#send({ id, method, params });
    return Object.assign(answer, { cancel: () => this.notify('$/cancelRequest', { id }) });
  }

  stop() {
    this.process.stdin.end();
    return this.exited;
  }

  #send(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #read(data) {
    this.#unread = Buffer.concat([this.#unread, data]);
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#unread.toString('latin1', 0, 40)));) {
      const end = head[0].length + Number(head[1]);
      if (this.#unread.length < end) return;
      const message = JSON.parse(this.#unread.toString('utf8', head[0].length, end));
      this.#unread = this.#unread.subarray(end);
      this.#receive(message);
    }
  }

  #answer(id, method, params) {
    try {
      this.#send({ id, result: this.answers[method]?.(params) ?? null });
    } catch ({ message }) {
      this.#send({ id, error: { code: -32603, message } });
    }
  }

  #receive({ id, method, params, result, error }) {
    if (id === undefined) return this.emit(method, params);
    if (method) return this.#answer(id, method, params);
    const { done, fail } = this.#waiting.get(id);
    this.#waiting.delete(id);
    return error ? fail(Object.assign(new Error(error.message), { code: error.code, data: error.data })) : done(result);
  }
}

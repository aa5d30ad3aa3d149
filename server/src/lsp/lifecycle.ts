import {
  createConnection,
  ErrorCodes,
  Message,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
  type ResponseMessage,
} from 'vscode-languageserver/node';

type Phase = 'new' | 'serving' | 'shut-down';

function refusalOf(method: string, phase: Phase): ResponseMessage['error'] {
  if (phase === 'shut-down') return { code: ErrorCodes.InvalidRequest, message: 'The server has shut down.' };
  if (method === 'initialize')
    return phase === 'new' ? undefined : { code: ErrorCodes.InvalidRequest, message: 'It is initialized already.' };
  return phase === 'new' ? { code: ErrorCodes.ServerNotInitialized, message: 'Send "initialize" first.' } : undefined;
}

/** A connection that serves only between `initialize` and `shutdown`. The library leaves that to each server. */
export function connectOnStdio(): Connection {
  const writer = new StreamMessageWriter(process.stdout);
  const reader = new StreamMessageReader(process.stdin);
  let phase: Phase = 'new';
  reader.onClose(() => process.exit(phase === 'shut-down' ? 0 : 1));
  return createConnection(reader, writer, {
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message) && phase !== 'serving' && message.method !== 'exit') return undefined;
        if (Message.isRequest(message)) {
          const error = refusalOf(message.method, phase);
          if (error) return writer.write({ jsonrpc: '2.0', id: message.id, error } as ResponseMessage);
          if (message.method === 'initialize') phase = 'serving';
          if (message.method === 'shutdown') phase = 'shut-down';
        }
        return next(message);
      },
    },
  });
}

import type { CancellationToken, Connection } from 'vscode-languageserver';
import { liveWatcher } from '../app/session/live-output';
import type { Watcher } from '../app/session/session';
import type { ServerNotifications } from '../protocol';
import { TerminalStream } from './terminal-stream';
import { plainOutput, shown } from './views/shown';

interface Watching {
  connection: Connection;
  root: string;
  approved?: string[];
  token: CancellationToken;
  onProgress: () => void;
}

/** Tells the editor what a run does and prints while it lasts, and passes the editor's cancel on to it. */
export async function watchRun<Result>(
  { connection, root, approved, token, onProgress }: Watching,
  work: (watcher: Watcher) => Promise<Result>,
): Promise<Result> {
  const cancel = new AbortController();
  const subscription = token.onCancellationRequested(() => cancel.abort());
  if (token.isCancellationRequested) cancel.abort();
  const notify = <Name extends keyof ServerNotifications>(name: Name, parameters: ServerNotifications[Name]): void =>
    void connection.sendNotification(name, parameters);
  const terminal = new TerminalStream((text) => notify('planstep/terminal', { text }));
  const printed = new TerminalStream((text) => notify('planstep/printed', shown({ text: plainOutput(text) })));
  const live = liveWatcher(terminal as unknown as NodeJS.WriteStream, cancel.signal, false);
  const watcher: Watcher = {
    ...live,
    approved,
    onStep(label, step) {
      live.onStep?.(label);
      printed.flush();
      notify('planstep/running', shown({ label: label[0]!.toUpperCase() + label.slice(1), step, root }));
      onProgress();
    },
    onCommand(text) {
      live.onCommand?.(text);
      printed.write(`$ ${text}\n`);
    },
    onOutput(text) {
      printed.write(text);
      return live.onOutput?.(text);
    },
  };
  try {
    return await work(watcher);
  } finally {
    subscription.dispose();
    for (const stream of [terminal, printed]) stream.flush();
  }
}

import { render, type JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PageContent, ToPage, Wanted } from '../src/page/messages';
import { Files, IsBusy } from './context';
import { post } from './host';
import { Task } from './task';

interface State {
  content?: PageContent;
  files: ReadonlySet<string>;
  printed: string;
  wanted?: Wanted;
}

function receive(state: State, message: ToPage): State {
  if (message.kind === 'show') return { ...state, wanted: message };
  const files = new Set([...state.files, ...message.files]);
  if (message.kind === 'printed') return { ...state, files, printed: message.text };
  const { content } = message;
  return { ...state, files, content, wanted: content.uri === state.content?.uri ? state.wanted : undefined };
}

function Page(): JSX.Element | null {
  const [{ content, files, printed, wanted }, setState] = useState<State>({ files: new Set(), printed: '' });
  useLayoutEffect(() => {
    window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => setState((state) => receive(state, data)));
    post({ kind: 'ready' });
  }, []);
  if (!content) return null;
  if (!content.task) return <p class="empty">This file is gone, or it no longer holds a plan.</p>;
  return (
    <IsBusy.Provider value={content.running !== undefined}>
      <Files.Provider value={files}>
        <Task key={content.uri} {...content} task={content.task} printed={printed} wanted={wanted} />
      </Files.Provider>
    </IsBusy.Provider>
  );
}

render(<Page />, document.body);

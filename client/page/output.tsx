import type { ComponentChild, JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { locationsIn } from '../src/locations';
import { Files } from './context';
import { post } from './host';

const NEAR_THE_END = 24;

/** Output as text, in which each `file:line` that exists opens that place. */
export function Linked({ text }: { text: string }): JSX.Element {
  const files = useContext(Files);
  const pieces: ComponentChild[] = [];
  let done = 0;
  for (const { start, end, location } of locationsIn(text)) {
    if (!files.has(location.path)) continue;
    const open = (): void => post({ kind: 'open', location });
    pieces.push(
      text.slice(done, start),
      <span class="link" role="link" tabIndex={0} onClick={open} onKeyDown={({ key }) => key === 'Enter' && open()}>
        {text.slice(start, end)}
      </span>,
    );
    done = end;
  }
  return <>{[...pieces, text.slice(done)]}</>;
}

/** It shows its last lines as they come, unless the reader has scrolled up. */
export function Output({ text }: { text: string }): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (box.current && isFollowing.current) box.current.scrollTop = box.current.scrollHeight;
  }, [text]);
  const onScroll = (): void => {
    const { scrollHeight, scrollTop, clientHeight } = box.current!;
    isFollowing.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  };
  return (
    <pre class="output" ref={box} tabIndex={0} role="group" aria-label="Output" onScroll={onScroll}>
      <Linked text={text.trimEnd()} />
    </pre>
  );
}

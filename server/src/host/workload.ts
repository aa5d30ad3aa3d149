import type { EventEmitter } from 'node:events';

const MUCH_TEXT = 100_000;
// The launcher and the CLI are two bundles, and `process` is what they share.
const EVENT = 'planstep:much-work';
const shared: EventEmitter = process;

let characters = 0;

/** Counts the text of a plan that is about to be read. */
export function expectWork(length: number): void {
  if ((characters += length) > MUCH_TEXT) shared.emit(EVENT);
}

/** Calls back once this process turns out to have more to do than to start. */
export function onMuchWork(listener: () => void): void {
  shared.once(EVENT, listener);
}

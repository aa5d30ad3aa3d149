import { paintFor, type Colour } from './paint';
import { notableVerdicts, type Watcher } from './session';

const MARKS: Record<string, [Colour, string]> = {
  held: ['green', '✓'],
  differs: ['red', '✗'],
  unknown: ['yellow', '?'],
};

/** Shows a run on a stream as it goes, and holds a command back while the stream is full. */
export function liveWatcher(stream: NodeJS.WriteStream, signal: AbortSignal, approved: boolean): Watcher {
  const paint = paintFor(stream);
  let atLineStart = true;
  let drained: Promise<void> | undefined;
  const line = (text: string): void => {
    stream.write(`${atLineStart ? '' : '\n'}${text}\n`);
    atLineStart = true;
  };
  return {
    signal,
    approved: approved || undefined,
    onStep: (label) => line(`\n${paint('bold', label)}`),
    onEdits: (ids) => line(paint('blue', `Applied ${ids.join(', ')}`)),
    onCommand: (text) => line(paint('blue', `$ ${text.replaceAll('\n', '\n> ')}`)),
    onCommit({ stopRules }) {
      for (const rule of stopRules) line(paint('yellow', `Not checked, stop and report if: ${rule}`));
    },
    onOutput(text) {
      atLineStart = text.endsWith('\n');
      if (stream.write(text) || stream.destroyed) return undefined;
      return (drained ??= new Promise<void>((done) => {
        const finish = (): void => {
          stream.off('drain', finish).off('close', finish).off('error', finish);
          drained = undefined;
          done();
        };
        stream.on('drain', finish).on('close', finish).on('error', finish);
      }));
    },
    onEvidence(label, evidence) {
      const { state } = evidence;
      for (const { result, expected, actual } of notableVerdicts(evidence)) {
        const [colour, mark] = MARKS[result]!;
        line(`  ${paint(colour, mark)} ${paint('plain', expected)} ${paint('dim', `(${actual})`)}`);
      }
      line(
        paint(
          state === 'passed' ? 'green' : state === 'failed' ? 'red' : 'yellow',
          `${label}: ${state === 'review' ? 'needs a person' : state}`,
        ),
      );
    },
  };
}

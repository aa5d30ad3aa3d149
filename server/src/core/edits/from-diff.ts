import type { Change } from '../plan/plan';
import { splice, type Splice } from '../text/span';
import { traceInPlace } from './applied/in-place';
import { lineChanges } from './line-changes';
import { simulateFile } from './simulate-file';
import { uniquePair, type Pair } from './widen';

const asChange = (pair: Pair): Change => ({ kind: 'replace', wholeLines: true, ...pair });

/** The edits that turn one text into another, in order, each with the least context that is unique. */
export function editsBetween(old: string | undefined, next: string): Change[] | undefined {
  if (old === next) return [];
  const wholeFile = next === '' || next.endsWith('\n') ? next.slice(0, -1) : undefined;
  const candidates: (Change[] | undefined)[] =
    old === undefined
      ? [wholeFile === undefined ? undefined : [{ kind: 'create', before: '', after: wholeFile }]]
      : [
          inSteps(old, next),
          [asChange({ before: old, after: next })],
          next.startsWith(old) && wholeFile
            ? [{ kind: 'append', before: '', after: wholeFile.slice(old.length) }]
            : undefined,
        ];
  // Whatever is offered must be judged, by the same engine that will apply it, to give exactly the new text.
  return candidates.find((changes) => {
    const start = old === undefined ? ({ kind: 'absent' } as const) : ({ kind: 'text', text: old } as const);
    const judged =
      changes &&
      simulateFile(
        { start, disk: start },
        changes.map((change) => ({ change })),
      );
    const sound = judged?.outcomes.every(({ state }) => state === 'ready' || state === 'waiting');
    return (
      sound &&
      judged?.result.kind === 'text' &&
      judged.result.text === next &&
      changes?.every(({ kind, before }) => kind !== 'replace' || before.trim() !== '')
    );
  });
}

function inSteps(old: string, next: string): Change[] | undefined {
  const lines = old.split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  const changes: Change[] = [];
  let text = old;
  for (const { from, to, lines: added } of lineChanges(lines, next.split('\n'))) {
    const grown = text.length - old.length;
    const change = asSplice(starts[from]! + grown, starts[to]! + grown, added, from > 0);
    const current = text;
    const pair = uniquePair(
      current,
      change,
      (candidate) => !traceInPlace(asChange(candidate), { kind: 'text', text: current }),
    );
    if (!pair) return undefined;
    changes.push(asChange(pair));
    text = splice(text, change);
  }
  return changes;
}

/** `end` is past the line end of the last line replaced. Lines that only come or go lean on a neighbour. */
function asSplice(start: number, end: number, added: string[], hasLineAbove: boolean): Splice {
  if (start < end && added.length > 0) return { start, end: end - 1, text: added.join('\n') };
  if (hasLineAbove) return { start: start - 1, end: end - 1, text: added.map((line) => `\n${line}`).join('') };
  return { start, end, text: added.map((line) => `${line}\n`).join('') };
}

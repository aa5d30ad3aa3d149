import { Code } from './code';
import { pairHashes, wordHashes } from './word-hashes';

export interface Lines {
  /** Counted from 1. */
  line: number;
  text: string;
}

/** The run of lines in a file that has the most in common with a block, and the least else. */
export function nearestLines(block: string, file: Code): Lines | undefined {
  const planned = new Code(file.path, block);
  const lines = file.live.split('\n');
  let best = { score: 0, from: 0, to: 0 };
  let run = { score: 0, from: 0, seen: new Set<number>() };
  let lastWord: number[] = [];
  lines.forEach((line, at) => {
    const words = wordHashes(line);
    if (words.length === 0) return;
    if (run.score <= 0) run = { score: 0, from: at, seen: new Set() };
    for (const pair of pairHashes(run.from === at ? words : [...lastWord, ...words])) {
      // A pair counts once, or the run would spread over every neighbour that looks alike.
      run.score += !planned.pairs.has(pair) ? -0.3 : run.seen.has(pair) ? -0.05 : 1;
      run.seen.add(pair);
    }
    lastWord = [words.at(-1)!];
    if (run.score > best.score) best = { score: run.score, from: run.from, to: at + 1 };
  });
  if (best.score === 0) return undefined;

  const closers = planned.live.trimEnd().split('\n').reverse();
  let { to } = best;
  for (let left = closers.findIndex((line) => /\w/.test(line)); left > 0 && /^\W+$/.test(lines[to] ?? ''); left--) to++;
  return { line: best.from + 1, text: file.text.split('\n').slice(best.from, to).join('\n') };
}

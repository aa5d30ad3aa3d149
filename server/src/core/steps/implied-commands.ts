import type { FoundCommand } from './command-spans';
import type { Borrowing, Command } from './reading';
import { COMMAND, type Sentence } from './sentence';

const RUN_AGAIN = String.raw`(?:(?:re-?)?run |repeat )?`;
const NUMBERED = [
  String.raw`${RUN_AGAIN}(?:the )?(?:(?:same|two|three|both) )*(?:[\w-]+ )?(?:commands?|run|invocation) (?:of|from|in|as in|as) step (\d+)`,
  String.raw`${RUN_AGAIN}step (\d+)'s (?:[\w-]+ )?(?:commands?|run)\b`,
  String.raw`(?:repeat|re-?run|redo|run) step (\d+)`,
];
const UNNUMBERED = [
  String.raw`${RUN_AGAIN}(?:the |that )?same (?:[\w-]+ )?(?:commands?|run|invocation)\b`,
  String.raw`(?:repeat|re-?run) (?:it|them|(?:that|those|the)(?: [\w-]+)? (?:commands?|run|tests?|file))\b`,
  String.raw`run (?:it|them|that|(?:that|those|the)(?: [\w-]+){1,3}) (?:again|once more)`,
];
/** "The command of step 3", "run it again". One that goes on to quote the command needs no other step. */
const POINTS_BACK = new RegExp(
  String.raw`\b(?:${[...NUMBERED, ...UNNUMBERED].join('|')})(?: again| once more)?(?!\w)`,
  'i',
);

export const pointsBack = (text: string): boolean => POINTS_BACK.test(text);

/** Finds words that stand for a command given earlier, unless `quotesCommand` says that the sentence repeats it. */
export function findBorrowing(
  sentence: Sentence,
  quotesCommand: (at: number) => boolean,
): (Borrowing & { from: number; to: number; isOrder: boolean }) | undefined {
  const match = POINTS_BACK.exec(sentence.text);
  if (!match || /\b(?:not|never|if|need to)\b[^,]*$/i.test(sentence.text.slice(0, match.index))) return undefined;
  const [words, ...numbers] = match;
  const [from, to] = [match.index, match.index + words.length];
  const gap = /^[,:]? \(?(?=§)/.exec(sentence.text.slice(to));
  if (gap && quotesCommand(to + gap[0].length)) return undefined;
  return {
    step: Number(numbers.find(Boolean) ?? 0),
    all: /commands|\b(?:repeat|re-?run|redo) step/i.test(words),
    isOrder: /^(?:re|run)|again|once more/i.test(words),
    from,
    to,
  };
}

/** Puts the commands in the place of the words that stand for them. */
export function markBorrowed(sentence: Sentence, from: number, to: number, commands: string[]): FoundCommand[] {
  sentence.strike(from, to - 1, ' ');
  sentence.strike(to - 1, to, COMMAND);
  return commands.map((text) => ({ index: to - 1, from, text }));
}

const COPY_ORDER = /^(?:first,? )?copy (?:the [\w -]+ )?§(?:(?:,| and|, and) §)*,? (?:\w+,? )?(?:in)?to §[^§]*$/i;
const PLAIN_PATH = /^\w[\w./-]*$/;

/** "Copy `given/a.py` into `tests/`." The destination must be plainly a folder, or a file of the same name. */
export function copyCommand(sentence: Sentence): Command | undefined {
  if (!COPY_ORDER.test(sentence.original)) return undefined;
  const paths = [...sentence.original.matchAll(/§/g)].map(({ index }) => sentence.literal(index));
  const [first = '', destination = ''] = [paths[0], paths.at(-1)];
  const isPlain = destination.endsWith('/') || (paths.length === 2 && first.endsWith(`/${destination}`));
  if (!isPlain || !first.includes('/') || !paths.every((path) => PLAIN_PATH.test(path))) return undefined;
  const { start, end } = sentence.quote();
  return { text: `cp ${paths.join(' ')}`, start, end };
}

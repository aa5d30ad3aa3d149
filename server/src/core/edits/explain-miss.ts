import { elisionsIn } from '../plan/edits/listing-facts';
import { countLineEnds } from '../text/lines';
import { TextMemo } from '../text/memo';
import { shorten } from '../text/visible';
import { listed } from '../text/words';
import { nearMatches, squash, straightenQuotes, type Near } from './nearest';

/** Ways in which two texts can differ in form alone, each with how to wipe that difference out. */
const FORMS: [name: string, wipe: (text: string) => string][] = [
  ['Unicode form or invisible characters', (text) => text.normalize('NFKC').replace(/[\u200b-\u200d\ufeff]/g, '')],
  ['the style of quotes', straightenQuotes],
  [
    'trailing space',
    (text) =>
      text
        .split('\n')
        .map((line) => line.trimEnd())
        .join('\n'),
  ],
  ['indentation', (text) => text.replace(/^[ \t]+/gm, '')],
  ['spacing within lines', (text) => text.replace(/(?<=\S)[ \t]+(?=\S)/g, '')],
  ['blank lines', (text) => text.replace(/\n(?:[ \t]*\n)+/g, '\n').replace(/^\n|\n$/g, '')],
];

export interface Miss {
  near?: Near;
  /** One or two sentences. */
  explanation: string;
  /** The same, with none of the file's text. */
  withoutQuote?: string;
}

/** Says what stands where a before block should, and how it differs. */
export function explainMiss(block: string, text: string): Miss {
  // Every stale edit is explained again at each keystroke.
  const explain = (): Miss => explainAfresh(block, text);
  return text.length > LONGEST_REMEMBERED ? explain() : misses.get(`${block.length} ${block}${text}`, explain);
}

const LONGEST_REMEMBERED = 200_000;
const misses = new TextMemo<Miss>();

function explainAfresh(block: string, text: string): Miss {
  if (block.trim() === '') return { explanation: 'The before block is empty. Quote the lines that change.' };
  const inWord = text.indexOf(block);
  const [near] = inWord < 0 ? nearMatches(block, text) : [{ start: inWord, end: inWord + block.length, score: 1 }];
  const elided =
    elisionsIn(block).length > 0 ? ' The block leaves code out with "...", which is matched as plain text.' : '';
  if (!near) return { explanation: `Nothing in the file is like it.${elided}` };
  const line = countLineEnds(text.slice(0, near.start)) + 1;
  if (inWord >= 0) return { near, explanation: `Its only match, at line ${line}, starts or ends inside a word.` };

  const found = text.slice(near.start, near.end);
  const differences = formalDifferences(block, found);
  const quoted = firstDifference(block, found, line, differences.length === 0 ? squash : (same) => same);
  const how = differences.length > 0 ? `differs only in ${listed(differences)}` : 'has changed lines';
  const start = `The nearest text, at line ${line}, ${how}`;
  return { near, explanation: `${start}${quoted}.${elided}`, withoutQuote: `${start}.${elided}` };
}

function formalDifferences(block: string, found: string): string[] {
  const alikeWithout = (skipped?: string): boolean => {
    const wiped = (text: string): string =>
      FORMS.reduce((result, [name, wipe]) => (name === skipped ? result : wipe(result)), text);
    return wiped(found).includes(wiped(block));
  };
  if (!alikeWithout()) return squash(found) === squash(block) ? ['where lines break'] : [];
  const tabs = /^\t/m.test(block) !== /^\t/m.test(found);
  const names = FORMS.map(([name]) => name).filter((name) => !alikeWithout(name));
  return names.length === 0
    ? ['white space']
    : names.map((name) => (name === 'indentation' && tabs ? 'indentation (tabs against spaces)' : name));
}

function firstDifference(block: string, found: string, firstLine: number, form: (line: string) => string): string {
  const [planned, actual] = [block.split('\n'), found.split('\n')];
  const at = planned.findIndex((line, index) => form(line) !== form(actual[index] ?? ''));
  if (at < 0) return '';
  const show = (line = ''): string => `“${shorten(form === squash ? line.trim() : line.replaceAll('\t', '→'), 100)}”`;
  return `: line ${firstLine + at} reads ${show(actual[at])} where the plan has ${show(planned[at])}`;
}

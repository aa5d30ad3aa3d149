import { elisionsIn } from '../plan/edits/left-out';
import type { Change } from '../plan/plan';
import type { Span } from '../text/span';
import { shorten } from '../text/visible';
import { listed } from '../text/words';
import { needsReindenting, placesOf } from './locate';
import { cutsWord, isWholeLines, matchesOf } from './matches';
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

/** Says what stands where a before block should, and how it differs. `lineAt` numbers the lines of the text. */
export function explainMiss(change: Change, text: string, lineAt: (offset: number) => number): Miss {
  const block = change.before;
  if (block.trim() === '') return { explanation: 'The before block is empty. Quote the lines that change.' };
  const [start] = [...placesOf(change, text, block, 1).map((place) => place.start), ...matchesOf(text, block, 1)];
  if (start !== undefined) {
    const near = { start, end: start + block.length, score: 1 };
    return { near, explanation: `Its text, at line ${lineAt(start)}, ${whyNoPlace(change, text, near)}.` };
  }
  const [near] = nearMatches(block, text);
  const elided =
    elisionsIn(block).length > 0 ? ' The block leaves code out with "...", which is matched as plain text.' : '';
  if (!near) return { explanation: `Nothing in the file is like it.${elided}` };
  const line = lineAt(near.start);
  const found = text.slice(near.start, near.end);
  const differences = formalDifferences(block, found);
  const quoted = firstDifference(block, found, line, differences.length === 0 ? squash : (same) => same);
  const how = differences.length > 0 ? `differs only in ${listed(differences)}` : 'has changed lines';
  const opening = `The nearest text, at line ${line}, ${how}`;
  return { near, explanation: `${opening}${quoted}.${elided}`, withoutQuote: `${opening}.${elided}` };
}

function whyNoPlace(change: Change, text: string, match: Span): string {
  if (needsReindenting(change, text, match))
    return 'has more indentation than the block, so the new lines would have too little';
  if (cutsWord(text, match)) return 'starts or ends inside a word, a number or a dotted name';
  return isWholeLines(text, match)
    ? 'is not at the end of the file'
    : 'is only part of a line, and the plan quotes whole lines';
}

function formalDifferences(block: string, found: string): string[] {
  const alikeWithout = (skipped?: string): boolean => {
    const wiped = (text: string): string =>
      FORMS.reduce((result, [name, wipe]) => (name === skipped ? result : wipe(result)), text);
    const [whole, part] = [wiped(found), wiped(block)];
    return matchesOf(whole, part, 1).some((start) => !cutsWord(whole, { start, end: start + part.length }));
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

import { oncePer } from '../../text/memo';
import type { Prose } from '../markdown/prose';
import { pathsIn, type PathInProse } from '../path-mentions';
import * as wordings from './wordings';
import { match, says } from './wordings';

export type Side = 'before' | 'after';

/** What a paragraph says about the fences on either side of it. */
export interface Lead {
  connects?: 'surely' | 'loosely';
  /** Its very first words connect, so that it can only go on from the fence above. */
  continues: boolean;
  introducesBefore: boolean;
  introducesNew: boolean;
  promisesAfter: boolean;
  orders: boolean;
  introducesOutput: boolean;
  /** Enough for plain text in a step. */
  mayIntroduceOutput: boolean;
  introducesExample: boolean;
  deletes?: 'surely' | 'perhaps';
  deletesPrevious: boolean;
  creates?: PathInProse;
  appends: boolean;
  adds: boolean;
  runs: boolean;
  anchor?: { text: string; side: Side; isLine: boolean };
  /** It places new code before or after a quoted block. */
  side?: Side;
}

const LONGEST = 400;
const EDIT_ID = /^(?:edit )?([A-Z]{1,3}\d{1,3}[a-z]?)(?=[.:)]|$| )/di;
const LABEL = /^(?:before|after|old|new|current|proposed|find|replace(?: with)?)(?: code)?(?: \(.*\))?:?$/i;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\bvs)[.!?] (?=\S)/g;

const sideOf = (word: string): Side => (/before|above/i.test(word) ? 'before' : 'after');

export const leadOf = oncePer((prose: Prose): Lead => {
  const offset = Math.max(0, prose.text.length - LONGEST);
  const ending = prose.text.slice(offset);
  const lastBreak = [...ending.matchAll(SENTENCE_END)].at(-1);
  const from = offset + (lastBreak ? lastBreak.index + 2 : 0);
  const paths = pathsIn(prose).filter((path) => path.from >= offset && (!path.doubtful || path.path.includes('/')));
  const marked = withPathsMarked(prose.text, paths, offset);
  const sentence = withPathsMarked(prose.text, paths, from);
  const opening = prose.text.slice(0, LONGEST);
  const lastLine = ending.slice(ending.lastIndexOf('\n') + 1);
  const continues = says(wordings.CONNECTORS, opening);
  const connects = continues || [lastLine, prose.text.slice(from)].some((text) => says(wordings.CONNECTORS, text));
  const created = match(wordings.CREATES, marked);
  const adds = says(wordings.ADDS, sentence);
  const atBlock = match(wordings.INSERTS_AT_BLOCK, sentence);
  return {
    connects: connects
      ? 'surely'
      : [opening, sentence].some((text) => says(wordings.LOOSE_CONNECTORS, text))
        ? 'loosely'
        : undefined,
    continues,
    introducesNew: says(wordings.NEW_CODE_CUES, sentence),
    introducesBefore: says(wordings.BEFORE_CUES, ending),
    promisesAfter: says(wordings.PROMISES_AFTER, ending),
    orders: says(wordings.ORDERS, ending),
    introducesOutput: says(wordings.OUTPUT_CUES, ending) && !says(wordings.ORDERS, sentence),
    mayIntroduceOutput: says(wordings.LOOSE_OUTPUT_CUES, sentence) && !says(wordings.ORDERS, sentence),
    introducesExample: says(wordings.EXAMPLE_CUES, sentence) && !says(wordings.ORDERS, sentence),
    deletes: says(wordings.DELETES, sentence)
      ? 'surely'
      : says(wordings.LOOSE_DELETES, sentence)
        ? 'perhaps'
        : undefined,
    deletesPrevious: says(wordings.DELETES_AFTERWARDS, opening),
    creates: created && paths[marked.slice(0, created.index + created[0].indexOf('@')).split('@').length - 1],
    appends: says(wordings.APPENDS, sentence) && !says(wordings.NOT_THE_FILES_END, sentence),
    adds,
    runs: /\b(?:run|execute|verify|check|confirm|commands?)\b/i.test(sentence),
    anchor: adds ? anchorIn(prose, sentence, from, paths) : undefined,
    side: atBlock && (adds || !/^\w+:?$/.test(sentence)) ? sideOf(atBlock[1]!) : undefined,
  };
});

function withPathsMarked(text: string, paths: PathInProse[], from: number): string {
  let marked = '';
  let at = from;
  for (const path of paths) {
    if (path.from < at) continue;
    marked += `${text.slice(at, path.from).replaceAll('@', ' ')}@`;
    at = path.to;
  }
  return marked + text.slice(at).replaceAll('@', ' ');
}

/** Whether the prose is nothing but a label such as "Before" or "After". */
export const isLabel = ({ text }: Prose): boolean => LABEL.test(text.slice(0, LONGEST));

/** An edit id that opens the prose, such as `L1`. */
export function idOf(prose: Prose): { text: string; from: number } | undefined {
  const found = EDIT_ID.exec(prose.text.slice(0, 20));
  const text = found?.[1];
  if (!found || !text || !/^[A-Z]+\d/.test(text)) return undefined;
  const setOff =
    /^(?:\*\*|__)/.test(prose.source) || /^[.:]/.test(prose.text.slice(found[0].length)) || found[0] !== text;
  return setOff ? { text, from: found.indices![1]![0] } : undefined;
}

function anchorIn(prose: Prose, sentence: string, from: number, paths: PathInProse[]): Lead['anchor'] {
  const found = match(wordings.INSERTS_AT_SPAN, sentence);
  // "After A and before B" or "inside C" says more than one anchor can.
  if (!found || sentence.match(/\b(?:after|before|below|above|inside|within|between)\b/gi)?.[1]) return undefined;
  const spans = prose.codesIn(from, Infinity).filter((code) => !paths.some((path) => path.from === code.index));
  const code = spans[sentence.slice(0, found.index).split('§').length - 1];
  return code && { text: code.text, side: sideOf(found[1]!), isLine: /\bline §|§ (?:line|import)/i.test(found[0]) };
}

import { oncePer } from '../../text/memo';
import type { Span } from '../../text/span';
import { unique } from '../../text/words';
import type { Prose } from '../../markdown/prose';
import { pathsIn, type PathInProse } from '../path-mentions';
import * as wordings from './wordings';
import { match, says, type Wording } from './wordings';

export type Side = 'before' | 'after';

const LONGEST = 400;
const EDIT_ID = /^(?:edit )?([A-Z]{1,3}\d{1,3}[a-z]?)(?=[.:)]|$| )/i;
const LABEL = /^(?:before|after|old|new|current|proposed|find|replace(?: with)?)(?: code)?(?: \(.*\))?:?$/i;
const UP_TO_LAST_SENTENCE = /^[^]*[.!?](?<!(?:\be\.g|\bi\.e|\bvs).) (?=\S)/;

/** "The line" and "these two lines", but not "on the line", "line 12" or "the line that starts with". */
const LINES = String.raw`(?:the|this|that|these|those)(?: [\w-]+){0,2} lines?\b(?! (?:\d|that|which|with\b|containing|starting|beginning|where|ending|numbers?))`;
const CALLS_IT_LINES = new RegExp(
  String.raw`(?<!\b(?:in|on|of|from|within|inside|at|near|after|before|above|below) )\b${LINES}|(?:^|\b(?:replace|change|delete|remove|find|old|current|original) )lines?:?$`,
  'i',
);
const ANCHORS_AT_LINES = new RegExp(String.raw`\b(?:after|before|above|below|under|find|locate) ${LINES}`, 'i');

const sideOf = (word: string): Side => (/before|above/i.test(word) ? 'before' : 'after');

interface Anchor {
  text: string;
  side: Side;
  isLine: boolean;
}

/** What a paragraph says about the fences on either side of it. Most fences are settled by a few of these questions. */
export class Lead {
  private readonly opening: string;
  private readonly ending: string;
  /** Where the last sentence starts. */
  private readonly from: number;
  private readonly paths: PathInProse[];
  /** The last sentence, with `@` for each path. */
  private readonly sentence: string;
  private readonly known: { -readonly [Question in keyof Lead]?: Lead[Question] } = {};

  constructor(private readonly prose: Prose) {
    const { text } = prose;
    const offset = Math.max(0, text.length - LONGEST);
    this.opening = text.slice(0, LONGEST);
    this.ending = text.slice(offset);
    this.from = offset + (UP_TO_LAST_SENTENCE.exec(this.ending)?.[0].length ?? 0);
    this.paths = pathsIn(prose).filter((path) => path.from >= offset && (!path.doubtful || path.path.includes('/')));
    this.sentence = withPathsMarked(text, this.paths, this.from);
  }

  get connects(): 'surely' | 'loosely' | false {
    return (this.known.connects ??= this.connection());
  }

  /** Its very first words connect, so that it can only go on from the fence above. */
  get continues(): boolean {
    return (this.known.continues ??= says(wordings.CONNECTORS, this.opening));
  }

  get introducesBefore(): boolean {
    return (this.known.introducesBefore ??= says(wordings.BEFORE_CUES, this.ending));
  }

  get introducesNew(): boolean {
    return (this.known.introducesNew ??= says(wordings.NEW_CODE_CUES, this.sentence));
  }

  get promisesAfter(): boolean {
    return (this.known.promisesAfter ??= says(wordings.PROMISES_AFTER, this.ending));
  }

  get orders(): boolean {
    return (this.known.orders ??= says(wordings.ORDERS, this.ending));
  }

  get introducesOutput(): boolean {
    return (this.known.introducesOutput ??= this.onlySays(wordings.OUTPUT_CUES, this.ending));
  }

  /** Enough for plain text in a step. */
  get mayIntroduceOutput(): boolean {
    return (this.known.mayIntroduceOutput ??= this.onlySays(wordings.LOOSE_OUTPUT_CUES, this.sentence));
  }

  get introducesExample(): boolean {
    return (this.known.introducesExample ??= this.onlySays(wordings.EXAMPLE_CUES, this.sentence));
  }

  get deletes(): 'surely' | 'perhaps' | false {
    return (this.known.deletes ??= says(wordings.DELETES, this.sentence)
      ? 'surely'
      : says(wordings.LOOSE_DELETES, this.sentence) && 'perhaps');
  }

  get deletesPrevious(): boolean {
    return (this.known.deletesPrevious ??= says(wordings.DELETES_AFTERWARDS, this.opening));
  }

  get creates(): PathInProse | false {
    return (this.known.creates ??= this.createdPath() ?? false);
  }

  get appends(): boolean {
    return (this.known.appends ??=
      says(wordings.APPENDS, this.sentence) && !says(wordings.NOT_THE_FILES_END, this.sentence));
  }

  get adds(): boolean {
    return (this.known.adds ??= says(wordings.ADDS, this.sentence));
  }

  get callsItLines(): boolean {
    return CALLS_IT_LINES.test(this.sentence);
  }

  get anchorsAtLines(): boolean {
    return ANCHORS_AT_LINES.test(this.sentence);
  }

  get runs(): boolean {
    return /\b(?:run|execute|verify|check|confirm|commands?)\b/i.test(this.sentence);
  }

  get anchor(): Anchor | undefined {
    return this.adds ? (this.known.anchor ??= anchorIn(this.prose, this.sentence, this.from, this.paths)) : undefined;
  }

  /** It places new code before or after a quoted block. */
  get side(): Side | false {
    return (this.known.side ??= this.sideOfBlock());
  }

  /** It says this, and gives no order. */
  private onlySays(cues: Wording[], text: string): boolean {
    return says(cues, text) && !says(wordings.ORDERS, this.sentence);
  }

  private connection(): Lead['connects'] {
    const lastLine = this.ending.slice(this.ending.lastIndexOf('\n') + 1);
    const closings = unique([lastLine, this.prose.text.slice(this.from)]).filter((text) => text !== this.opening);
    if (this.continues || closings.some((text) => says(wordings.CONNECTORS, text))) return 'surely';
    return [this.opening, this.sentence].some((text) => says(wordings.LOOSE_CONNECTORS, text)) && 'loosely';
  }

  private createdPath(): PathInProse | undefined {
    if (this.paths.length === 0) return undefined;
    const marked = withPathsMarked(this.prose.text, this.paths, this.prose.text.length - this.ending.length);
    const created = match(wordings.CREATES, marked);
    return created && this.paths[marked.slice(0, created.index + created[0].indexOf('@')).split('@').length - 1];
  }

  private sideOfBlock(): Side | false {
    const found = match(wordings.INSERTS_AT_BLOCK, this.sentence);
    return found !== undefined && (this.adds || !/^\w+:?$/.test(this.sentence)) && sideOf(found[1]!);
  }
}

export const leadOf = oncePer((prose: Prose) => new Lead(prose));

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
export const isLabel = oncePer(({ text }: Prose) => LABEL.test(text.slice(0, LONGEST)));

/** An edit id that opens the prose, such as `L1`. */
export const idOf = oncePer((prose: Prose): { text: string; span: Span } | undefined => {
  const found = EDIT_ID.exec(prose.text.slice(0, 20));
  const text = found?.[1];
  if (!found || !text || !/^[A-Z]+\d/.test(text)) return undefined;
  const setOff =
    /^(?:\*\*|__)/.test(prose.source) || /^[.:]/.test(prose.text.slice(found[0].length)) || found[0] !== text;
  return setOff ? { text, span: prose.span(found[0].length - text.length, found[0].length) } : undefined;
});

function anchorIn(prose: Prose, sentence: string, from: number, paths: PathInProse[]): Anchor | undefined {
  const found = match(wordings.INSERTS_AT_SPAN, sentence);
  // "After A and before B" or "inside C" says more than one anchor can.
  if (!found || sentence.match(/\b(?:after|before|below|above|inside|within|between)\b/gi)?.[1]) return undefined;
  const spans = prose.codesIn(from, Infinity).filter((code) => !paths.some((path) => path.from === code.index));
  const code = spans[sentence.slice(0, found.index).split('§').length - 1];
  return code && { text: code.text, side: sideOf(found[1]!), isLine: /\bline §|§ (?:line|import)/i.test(found[0]) };
}

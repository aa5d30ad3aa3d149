import { CODE, type Prose } from '../markdown/prose';
import type { Quote } from './reading';
import { matchesIn } from './vocabulary';

export const COMMAND = '¤';
export const READ = '·';
const EDIT_ID = '¥';
const QUOTATION = /["“][^"“”§]{1,200}["”]/g;

/**
 * One sentence of a step, being accounted for. Each part that is understood is struck out of `text`, so what is
 * left at the end is what nobody has checked.
 */
export class Sentence {
  text: string;
  readonly original: string;
  private readonly quoted = new Map<number, { text: string; length: number }>();
  /** For each index in `text`, the index that it had before quotations shrank to one character. */
  private readonly positions?: number[];
  private whole?: Quote;

  constructor(
    private readonly prose: Prose,
    private readonly from: number,
    to: number,
    /** Where the prose starts in the step. */
    private readonly base: number,
  ) {
    for (const code of prose.codesIn(from, to)) this.quoted.set(code.index - from, { text: code.text, length: 1 });
    const words = prose.text.slice(from, to).replaceAll('\0', ' ').replaceAll(EDIT_ID, ' ');
    const namesEdits = /\b(?:make|apply|edits?)\b/i.test(words);
    const padded = words
      .replaceAll(CODE, (code, at: number) =>
        namesEdits && /^[A-Z]{1,3}\d{1,3}$/.test(this.literal(at)) ? EDIT_ID : code,
      )
      .replace(QUOTATION, (whole, at: number) => {
        this.quoted.set(at, { text: whole.slice(1, -1), length: whole.length });
        return CODE.padEnd(whole.length, '\0');
      });
    if (padded.includes('\0'))
      this.positions = [...Array(padded.length + 1).keys()].filter((at) => padded[at] !== '\0');
    this.text = this.original = padded.replaceAll('\0', '');
  }

  private position(index: number): number {
    return this.positions?.[index] ?? index;
  }

  /** The text of the code span or quotation at this index. */
  literal(index: number): string {
    return this.quoted.get(this.position(index))?.text ?? '';
  }

  isCodeSpan(index: number): boolean {
    return this.quoted.get(this.position(index))?.length === 1;
  }

  /** Whether bold starts at this index. */
  isStressed(index: number): boolean {
    const { start } = this.quote(index, index + 1);
    return /\*\*$|__$/.test(this.prose.source.slice(Math.max(0, start - this.base - 2), start - this.base));
  }

  /** The indexes of the quoted texts that are still unread. */
  spansIn(from = 0, to = this.text.length): number[] {
    const indexes: number[] = [];
    for (let at = this.text.indexOf(CODE, from); at >= 0 && at < to; at = this.text.indexOf(CODE, at + 1))
      indexes.push(at);
    return indexes;
  }

  strike(from: number, to: number, mark = READ): void {
    const struck = this.text.slice(from, to).replace(/[^¤]/g, mark);
    this.text = this.text.slice(0, from) + struck + this.text.slice(to);
  }

  /** A quote's text as it stands in the file, with marks such as `*` that prose leaves out. */
  source({ start }: Quote): string {
    return this.prose.source
      .slice(start - this.base)
      .split('\n', 1)[0]!
      .trim();
  }

  quote(from = 0, to = this.text.length): Quote {
    // The whole may be asked for once for each of hundreds of quoted texts.
    if (from === 0 && to === this.text.length) return (this.whole ??= this.quoteAfresh(from, to));
    return this.quoteAfresh(from, to);
  }

  private quoteAfresh(from: number, to: number): Quote {
    const part = this.original.slice(from, to);
    const start = this.from + this.position(from + /^[\s,;:—–-]*/.exec(part)![0].length);
    const end = this.from + this.position(from + part.replace(/(?<![\s,;:.])[\s,;:.]+$/, '').length);
    const span = this.prose.span(start, Math.max(end, start + 1));
    return { start: this.base + span.start, end: this.base + span.end, words: this.prose.quote(start, end) };
  }
}

const BOUNDARY = /[()\n]|(?<!\be\.g|\bi\.e|\bvs|\betc|^\d{1,3})[.!?;](?= )/g;
const LONGEST_SENTENCE = 1000;

export function sentencesOf(prose: Prose, start: number, end: number, base: number): Sentence[] {
  const sentences: Sentence[] = [];
  const text = prose.text.slice(start, end);
  let from = 0;
  const cut = (to: number): void => {
    // Matching stays linear if no sentence is endless. The pieces of one are left over, and so go to a person.
    for (; from < to; from = Math.min(to, from + LONGEST_SENTENCE)) {
      while (text[from] === ' ' || text[from] === '\n') from++;
      const stop = Math.min(to, from + LONGEST_SENTENCE);
      if (from < stop) sentences.push(new Sentence(prose, start + from, start + stop, base));
    }
    from = to;
  };
  const unquoted = text.replace(QUOTATION, (quotation) => 'x'.repeat(quotation.length));
  let depth = 0;
  for (const { 0: mark, index } of matchesIn(unquoted, BOUNDARY)) {
    depth = mark === '\n' ? 0 : Math.max(0, depth + (mark === '(' ? 1 : mark === ')' ? -1 : 0));
    const closesSentence = mark === ')' && /[.!?]/.test(text[index - 1] ?? '');
    if (depth === 0 && (mark !== ')' || closesSentence)) cut(mark === '\n' ? index : index + 1);
  }
  cut(text.length);
  return sentences;
}

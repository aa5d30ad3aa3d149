import type { Nodes, PhrasingContent, Table } from 'mdast';
import type { Span } from '../text/span';
import { CODE, Prose, type Code, type Struck } from './prose';
import { spanOf } from './syntax-tree';

/** White space, characters that the readers reserve, curly apostrophes, and `**` that markdown did not take as bold. */
const UNEVEN = /[ \t\n\u202f]{2,}|[\t\n\u202f§¤·‘’]|(?<![/*])\*\*(?![/*])/g;
const STARTS_OWN_LINE = /\||(?:Run|Expect(?:ed)?(?: \w+)?|Files?|Branch|Note):/iy;
const LONGEST_LABEL = 42;
const STRIKE_TAG = /^<(\/?)(?:del|s|strike)[\s>]/i;

/** Reads inline nodes as prose. What lies before `span` in the section, such as a box, is left out. */
export function readProse(section: string, span: Span, nodes: PhrasingContent[]): Prose {
  const builder = new ProseBuilder(section, span);
  builder.addAll(nodes);
  return builder.finish();
}

/** Reads a table as prose with one line for each row, and says where the cells are in it. */
export function readTable(section: string, table: Table): { prose: Prose; rows: Span[][] } {
  const builder = new ProseBuilder(section, spanOf(table));
  const rows = table.children.map((row, index) => {
    builder.append(index === 0 ? '|' : '\n|', spanOf(row).start - Math.min(index, 1));
    return row.children.map((cell) => {
      builder.append(' ', spanOf(cell).start);
      const range = builder.addAll(cell.children);
      builder.append(' |', spanOf(cell).end - 2);
      return range;
    });
  });
  return { prose: builder.finish(), rows };
}

class ProseBuilder {
  private text = '';
  private endsInSpace = true;
  private readonly codes: Code[] = [];
  private readonly strong: Span[] = [];
  private readonly breaks: number[] = [];
  private readonly struck: Struck[] = [];
  private readonly anchors: number[] = [];
  /** Set between `<del>` and `</del>`. */
  private openStrike?: Struck;
  /** How far the section has been read. */
  private offset: number;

  constructor(
    private readonly section: string,
    private readonly span: Span,
  ) {
    this.offset = span.start;
  }

  /** Returns the range of the text that the nodes gave. */
  addAll(nodes: PhrasingContent[]): Span {
    const start = this.text.length;
    for (const node of nodes) this.add(node);
    return { start, end: Math.max(start, this.text.length - Number(this.endsInSpace)) };
  }

  append(text: string, offset: number): void {
    const skipped = this.endsInSpace && text.startsWith(' ') ? 1 : 0;
    if (text.length === skipped) return;
    this.anchors.push(this.text.length, Math.max(0, offset + skipped - this.span.start));
    this.text += text.slice(skipped);
    this.endsInSpace = text.endsWith(' ');
  }

  finish(): Prose {
    let text = this.text.trimEnd();
    const breaks = this.breaks.filter((index) => index < text.length);
    for (const index of breaks) {
      if (this.startsOwnLine(index + 1)) text = `${text.slice(0, index)}\n${text.slice(index + 1)}`;
    }
    const source = this.section.slice(this.span.start, this.span.end);
    return new Prose(source, text, this.codes, this.strong, breaks, this.struck, this.anchors);
  }

  /** A line that starts with a label is a line of its own; other line breaks are just wrapping. */
  private startsOwnLine(index: number): boolean {
    STARTS_OWN_LINE.lastIndex = index;
    if (STARTS_OWN_LINE.test(this.text)) return true;
    const bold = this.strong.find(({ start }) => start === index);
    return !!bold && bold.end - index <= LONGEST_LABEL && this.text.slice(bold.end - 1, bold.end + 1).includes(':');
  }

  private add(node: PhrasingContent): void {
    // The nodes that GFM makes of a bare link have no position.
    const { start, end } = node.position ? spanOf(node) : { start: this.offset, end: this.span.end };
    if (end <= this.span.start) return;
    if (node.type === 'html') this.addHtml(node.value, start, end);
    else if (this.openStrike) this.openStrike.text += plainText(node);
    else if (node.type === 'text') this.addText(node.value, start, end);
    else if (node.type === 'inlineCode') this.addCode(node.value, start, end);
    else if (node.type === 'break') this.addBreak(start);
    else if (node.type === 'delete') this.struck.push({ index: this.text.length, text: plainText(node) });
    else if (this.isPartOfPath(node, end)) this.addText(this.section.slice(start, end), start, end);
    else if (node.type === 'strong') this.strong.push(this.addAll(node.children));
    else if ('children' in node) this.addAll(node.children);
    else this.addText(this.section.slice(start, end), start, end);
    if (node.position) this.offset = end;
  }

  /** Markdown sees emphasis in `pkg/__init__.py`, which the author did not mean. */
  private isPartOfPath(node: PhrasingContent, end: number): boolean {
    const isEmphasis = node.type === 'emphasis' || (node.type === 'strong' && this.section[end - 1] === '_');
    return isEmphasis && /^(?:\.\w|\/)/.test(this.section.slice(end, end + 2));
  }

  /** Any other tag is most often a placeholder, as in `<name>`, and stays as it was written. */
  private addHtml(html: string, start: number, end: number): void {
    const strike = STRIKE_TAG.exec(html);
    if (strike?.[1]) this.openStrike = undefined;
    else if (strike) this.struck.push((this.openStrike = { index: this.text.length, text: '' }));
    else if (/^<br\s*\/?>/i.test(html)) this.addBreak(start);
    else if (!html.startsWith('<!--') && !this.openStrike) this.addText(html, start, end);
  }

  private addCode(value: string, start: number, end: number): void {
    const text = value.replace(/\n[^\S\n]*/g, ' ');
    this.codes.push({ index: this.text.length, text, sourceEnd: end - this.span.start });
    this.append(CODE, start);
  }

  private addBreak(offset: number): void {
    this.append(' ', offset);
    if (this.text !== '' && this.breaks.at(-1) !== this.text.length - 1) this.breaks.push(this.text.length - 1);
  }

  /** A value differs from its source by escapes, character references and the margins of its lines. */
  private addText(value: string, start: number, end: number): void {
    const source = this.section.slice(start, end);
    let at = 0;
    for (let index = 0; index < value.length;) {
      const found = source.indexOf(value[index]!, at);
      if (found >= 0) at = found;
      let length = 1;
      while (index + length < value.length && value[index + length] === source[at + length]) length++;
      this.addWords(value.slice(index, index + length), start + Math.min(at, source.length - 1));
      index += length;
      at += length;
    }
    this.offset = Math.min(start + at, end);
  }

  /** Adds text that stands in the source just as it is, at `offset`. */
  private addWords(words: string, offset: number): void {
    let from = Math.max(0, this.span.start - offset);
    for (const { 0: found, index } of words.matchAll(UNEVEN)) {
      if (index < from) continue;
      this.append(words.slice(from, index), offset + from);
      if (found.includes('\n')) this.addBreak(offset + index);
      else if (found !== '**') this.append(/[‘’]/.test(found) ? "'" : ' ', offset + index);
      from = index + found.length;
    }
    this.append(words.slice(from), offset + from);
  }
}

function plainText(node: Nodes): string {
  if ('children' in node) return node.children.map(plainText).join('');
  return node.type === 'text' || node.type === 'inlineCode' ? node.value : '';
}

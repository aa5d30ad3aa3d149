import type { Span } from '../text/span';
import type { Description, Holds, Language } from './language';
import { isComment, type SyntaxNode } from './tree';

/** A declaration, import or statement, from its first attribute to its closing `;` or `,`. */
export interface Item extends Span, Omit<Description, 'body' | 'holds'> {
  /** Where the comment directly above it starts; `start` if it has none. */
  commentStart: number;
  ownStart: number;
  body?: Body;
  parent?: Item;
  node: SyntaxNode;
}

/** What stands between an item's brackets, or in its indented block. */
export interface Body extends Span {
  holds: Holds;
  items: Item[];
}

export interface Token extends Span {
  kind: 'name' | 'string' | 'other';
  text: string;
}

const STRING = /^(?:string|template_string|\w*string_literal|string_value|char(?:acter)?_literal|rune_literal|regex)$/;
const DEEPEST = 32;

/** The structure of a file, or of a block of code. */
export class Outline implements Body {
  readonly start = 0;
  readonly end: number;
  readonly items: Item[];
  readonly comments: Span[];
  readonly errors: Span[];
  private readonly commentEndingAt = new Map<number, Span>();
  private knownTokens?: Token[];

  /** `top` is the node that holds the items: the root, or the body of a wrapper. Spans index `text`. */
  constructor(
    readonly language: Language,
    readonly text: string,
    readonly root: SyntaxNode,
    readonly holds: Holds,
    top: SyntaxNode = root,
  ) {
    this.end = text.length;
    this.errors = root.findTypes((type) => type === 'ERROR' || type === 'MISSING');
    this.comments = root.findTypes(isComment).map(({ start, text }) => ({ start, end: start + text.trimEnd().length }));
    for (const comment of this.comments) this.commentEndingAt.set(comment.end, comment);
    this.items = this.itemsIn(top, undefined, 0);
  }

  /** Without comments. A string is one token. */
  get tokens(): Token[] {
    return (this.knownTokens ??= this.tokensIn(this));
  }

  /** Those that start in the span. */
  tokensIn(span: Span): Token[] {
    return this.root
      .findTypesIn(span, (type, isLeaf) => isLeaf || isComment(type) || STRING.test(type))
      .filter(({ start, end }) => start >= Math.max(0, span.start) && start < span.end && end <= this.end)
      .filter((node) => !node.isComment && node.text.trim() !== '')
      .map((node) => ({ kind: kindOf(node), text: node.text, start: node.start, end: node.end }));
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private itemsIn(holder: SyntaxNode, parent: Item | undefined, depth: number): Item[] {
    const items: Item[] = [];
    let attributes: SyntaxNode[] = [];
    for (const node of holder.children) {
      const last = items.at(-1);
      if (node.isComment) continue;
      if (!node.isNamed) {
        if (last && (node.type === ',' || node.type === ';')) last.end = node.end;
      } else if (this.language.attributes?.includes(node.type)) {
        attributes.push(node);
      } else {
        items.push(this.toItem(node, attributes, parent, depth));
        attributes = [];
      }
    }
    return items;
  }

  private toItem(node: SyntaxNode, attributes: SyntaxNode[], parent: Item | undefined, depth: number): Item {
    const description = this.language.describe(node, attributes) ?? { role: 'statement', noun: 'statement' };
    // Some grammars keep a declaration's attributes inside its node.
    const proper = node.children.find((child) => !child.isComment && !this.language.attributes?.includes(child.type));
    const { body, holds = 'statements', ownStart = (proper ?? node).start, ...facts } = description;
    const start = attributes[0]?.start ?? node.start;
    const end = node.start + node.text.trimEnd().length;
    const item: Item = { ...facts, start, end, ownStart, commentStart: this.commentAbove(start), parent, node };
    if (body && depth < DEEPEST) item.body = { ...insideOf(body), holds, items: this.itemsIn(body, item, depth + 1) };
    return item;
  }

  private commentAbove(start: number): number {
    for (let top = start; ;) {
      const lineEnd = this.text.lastIndexOf('\n', top - 1);
      if (top === 0 || lineEnd < 0 || this.text.slice(lineEnd, top).trim() !== '') return top;
      let end = lineEnd;
      while (this.text[end - 1] === ' ' || this.text[end - 1] === '\t') end--;
      const comment = this.commentEndingAt.get(end);
      if (!comment || !this.startsLine(comment.start) || this.text.startsWith('#!', comment.start)) return top;
      top = comment.start;
    }
  }

  private startsLine(offset: number): boolean {
    return this.text.slice(this.text.lastIndexOf('\n', offset) + 1, offset).trim() === '';
  }
}

/** The items and all that they hold, in the order of the text. */
export function allItems(items: Item[], found: Item[] = []): Item[] {
  for (const item of items) {
    found.push(item);
    if (item.body) allItems(item.body.items, found);
  }
  return found;
}

function insideOf({ start, end, children }: SyntaxNode): Span {
  const [first, last] = [children[0], children.at(-1)];
  return first && last && ['{', '(', '['].includes(first.type) ? { start: first.end, end: last.start } : { start, end };
}

function kindOf({ type, isNamed }: SyntaxNode): Token['kind'] {
  if (STRING.test(type) && isNamed) return 'string';
  return /identifier|^(?:class|id|tag|property)_name$/.test(type) ? 'name' : 'other';
}

import type { Span } from '../text/span';

/** The parsed text, and the place in it from which offsets count. */
export interface Source {
  text: string;
  origin: number;
}

/** A node of a concrete syntax tree. What could not be parsed has the type `ERROR`, and what is lacking `MISSING`. */
export class SyntaxNode implements Span {
  constructor(
    readonly source: Source,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    /** False for keywords and punctuation. */
    readonly isNamed = true,
    /** What it is to its parent, such as `name` or `body`. */
    readonly fieldName?: string,
    readonly children: SyntaxNode[] = [],
  ) {}

  get text(): string {
    const { text, origin } = this.source;
    return text.slice(origin + this.start, origin + this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  get isComment(): boolean {
    return this.type.endsWith('comment');
  }

  field(name: string): SyntaxNode | undefined {
    return this.children.find((child) => child.fieldName === name);
  }

  child(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  /** This node in a text in which it has moved. */
  moved(source: Source, by: number): SyntaxNode {
    const copyOf = (node: SyntaxNode): SyntaxNode =>
      new SyntaxNode(source, node.type, node.start + by, node.end + by, node.isNamed, node.fieldName);
    const top = copyOf(this);
    const open: [SyntaxNode, SyntaxNode][] = [[this, top]];
    for (const [original, copy] of open) {
      for (const child of original.children) {
        copy.children.push(copyOf(child));
        if (child.children.length > 0) open.push([child, copy.children.at(-1)!]);
      }
    }
    return top;
  }

  /** The outermost nodes that match, of this one and all below it, in the order of the text. */
  findAll(matches: (node: SyntaxNode) => boolean): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const open: SyntaxNode[] = [this];
    for (let node = open.pop(); node; node = open.pop()) {
      if (matches(node)) found.push(node);
      else for (let at = node.children.length - 1; at >= 0; at--) open.push(node.children[at]!);
    }
    return found;
  }

  textsOf(...types: string[]): string[] {
    return this.findAll((node) => types.includes(node.type)).map((node) => node.text);
  }
}

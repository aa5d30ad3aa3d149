import { firstWhere } from '../text/bisect';
import { contains, type Span } from '../text/span';

/** The parsed text, and the place in it from which offsets count. */
export interface Source {
  text: string;
  origin: number;
}

export type TypeTest = (type: string, isLeaf: boolean, fieldName?: string) => boolean;

export const isComment = (type: string): boolean => type.endsWith('comment');

/** A node of a concrete syntax tree. What could not be parsed has the type `ERROR`, and what is lacking `MISSING`. */
export class SyntaxNode implements Span {
  protected below?: SyntaxNode[];

  constructor(
    readonly source: Source,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    /** False for keywords and punctuation. */
    readonly isNamed = true,
    /** What it is to its parent, such as `name` or `body`. */
    readonly fieldName?: string,
  ) {}

  get children(): SyntaxNode[] {
    return (this.below ??= []);
  }

  get text(): string {
    const { text, origin } = this.source;
    return text.slice(origin + this.start, origin + this.end);
  }

  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  get isComment(): boolean {
    return isComment(this.type);
  }

  field(name: string): SyntaxNode | undefined {
    return this.children.find((child) => child.fieldName === name);
  }

  child(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  /** This node in a text in which it has moved. */
  moved(source: Source, by: number): SyntaxNode {
    const copy = new SyntaxNode(source, this.type, this.start + by, this.end + by, this.isNamed, this.fieldName);
    copy.below = this.children.map((child) => child.moved(source, by));
    return copy;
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

  /** As `findAll`, at far less cost. What it finds may be other objects than `children` gives. */
  findTypes(matches: TypeTest): SyntaxNode[] {
    return matches(this.type, this.children.length === 0, this.fieldName)
      ? [this]
      : this.children.flatMap((child) => child.findTypes(matches));
  }

  /** Those of `findTypes` that overlap the span. */
  findTypesIn(span: Span, matches: TypeTest): SyntaxNode[] {
    if (contains(span, this)) return this.findTypes(matches);
    const { children } = this;
    if (matches(this.type, children.length === 0, this.fieldName)) return [this];
    const from = firstWhere(children.length, (at) => children[at]!.end > span.start);
    const to = firstWhere(children.length, (at) => children[at]!.start >= span.end);
    return children.slice(from, to).flatMap((child) => child.findTypesIn(span, matches));
  }

  textsOf(...types: string[]): string[] {
    return this.findTypes((type) => types.includes(type)).map((node) => node.text);
  }
}

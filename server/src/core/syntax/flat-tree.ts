import { SyntaxNode, type Source, type TypeTest } from './tree';

/** A tree as the parser hands it over: its nodes in the order of the text, with a list for each of their properties. */
export interface FlatTree {
  starts: Int32Array;
  ends: Int32Array;
  /** The place of the first node that is not below it. */
  nexts: Int32Array;
  kindIds: Int32Array;
  fieldIds: Int32Array;
  kinds: { type: string; isNamed: boolean }[];
  fields: (string | null)[];
}

/** A node whose children are made when they are asked for. Most never are, and objects take five times the room. */
export class FlatNode extends SyntaxNode {
  constructor(
    source: Source,
    private readonly tree: FlatTree,
    private readonly place: number,
    private readonly shift: number,
  ) {
    const { type, isNamed } = tree.kinds[tree.kindIds[place]!]!;
    const field = tree.fields[tree.fieldIds[place]!] ?? undefined;
    super(source, type, tree.starts[place]! + shift, tree.ends[place]! + shift, isNamed, field);
  }

  override get children(): SyntaxNode[] {
    if (this.below) return this.below;
    const { nexts } = this.tree;
    const children: SyntaxNode[] = [];
    for (let at = this.place + 1; at < nexts[this.place]!; at = nexts[at]!) children.push(this.nodeAt(at));
    return (this.below = children);
  }

  override moved(source: Source, by: number): SyntaxNode {
    return new FlatNode(source, this.tree, this.place, this.shift + by);
  }

  override findTypes(matches: TypeTest): SyntaxNode[] {
    const { nexts, kinds, kindIds, fields, fieldIds } = this.tree;
    const found: SyntaxNode[] = [];
    for (let at = this.place; at < nexts[this.place]!;) {
      const isFound = matches(kinds[kindIds[at]!]!.type, nexts[at] === at + 1, fields[fieldIds[at]!] ?? undefined);
      if (isFound) found.push(this.nodeAt(at));
      at = isFound ? nexts[at]! : at + 1;
    }
    return found;
  }

  private nodeAt(place: number): SyntaxNode {
    return new FlatNode(this.source, this.tree, place, this.shift);
  }
}

import { LRUCache } from 'lru-cache';
import { lastFirst, splice, spliceAll, type Splice } from '../text/span';
import type { Holds, Language, Wrapper } from './language';
import { languageOfPath } from './languages';
import { Outline } from './outline';
import { SyntaxNode } from './tree';

/**
 * The port to tree-sitter. The host loads a grammar when it is first named. Offsets count from `origin`, so that
 * those of a wrapped block index the block.
 */
export type Parse = (grammar: string, text: string, origin: number) => SyntaxNode;

/** A longer file is left unparsed, since it would hold up every keystroke. */
const LONGEST_PARSED = 1_000_000;

/** A tree takes about 20 bytes for each character. The last four are kept, however long. */
const REMEMBERED_CHARACTERS = 1_000_000;

/** Outlines files and blocks of code, and remembers the latest. */
export class Syntax {
  private readonly outlines = new LRUCache<string, Outline>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => Math.min(key.length, REMEMBERED_CHARACTERS / 4),
  });

  constructor(private readonly parse: Parse) {}

  /** Nothing for a file in a language that is not known, or one that is too long. */
  ofPath(path: string, text: string): Outline | undefined {
    const language = text.length <= LONGEST_PARSED ? languageOfPath(path) : undefined;
    return language && this.outline(language, text);
  }

  file(language: Language, text: string): Outline {
    return this.outline(language, text);
  }

  /**
   * A block as it stands if it parses so, else in the first wrapper in which it does. Its `holds` says which.
   * `likely` is what the scope holds that the block is said to be for.
   */
  block(language: Language, code: string, likely?: Holds): Outline {
    const bare = this.outline(language, code);
    const isWhole = bare.errors.length === 0 && !bare.items.some(({ isMember }) => isMember);
    const preferred = language.wrappers.filter(({ holds }) => holds === likely && holds !== 'statements');
    if (isWhole && !bare.items.every(({ role }) => role === 'statement')) return bare;
    // While a function is typed in, it seldom parses, and no wrapper would help.
    if (!isWhole && !language.plainMembers && startsAtTopLevel(bare)) return bare;
    for (const wrapper of isWhole ? preferred : [...preferred, ...language.wrappers]) {
      const wrapped = this.outline(language, code, wrapper);
      // TypeScript's grammar lets a class's field end with a comma.
      const hasCommas = wrapper.holds === 'members' && wrapped.items.some(({ end }) => code[end - 1] === ',');
      if (wrapped.errors.length === 0 && !hasCommas) return wrapped;
    }
    return bare;
  }

  /** As `file`, for a text that differs from an outlined one in places. Only what stands near those is parsed again. */
  changed(file: Outline, splices: Splice[]): Outline {
    const { language } = file;
    const text = spliceAll(file.text, splices);
    return this.remembered(keyOf(language, text), () => {
      const root = lastFirst(splices.toReversed()).reduce<SyntaxNode | undefined>(
        (tree, change) => tree && this.respliced(language, tree, change),
        file.errors.length === 0 ? file.root : undefined,
      );
      return root ? new Outline(language, text, root, 'declarations') : this.read(language, text);
    });
  }

  /** Nothing, unless the top-level nodes that the change touches parse by themselves. */
  private respliced(language: Language, root: SyntaxNode, change: Splice): SyntaxNode | undefined {
    const { children, source } = root;
    const startsLine = ({ start, isNamed }: SyntaxNode): boolean => isNamed && source.text[start - 1] === '\n';
    const first = Math.max(
      0,
      children.findLastIndex((node) => node.start < change.start && startsLine(node)),
    );
    const next = children.findIndex((node) => node.start > change.end && startsLine(node));
    const kept = next < 0 ? [] : children.slice(next);
    const text = splice(source.text, change);
    const growth = text.length - source.text.length;
    const [start, end] = [first === 0 ? 0 : children[first]!.start, (kept[0]?.start ?? source.text.length) + growth];
    const middle = this.read(language, text.slice(start, end));
    if (middle.errors.length > 0) return undefined;
    const changed = { text, origin: 0 };
    const tree = new SyntaxNode(changed, root.type, 0, text.length);
    for (const node of children.slice(0, first)) tree.children.push(node);
    for (const node of middle.root.children) tree.children.push(node.moved(changed, start));
    for (const node of kept) tree.children.push(node.moved(changed, growth));
    return tree;
  }

  private outline(language: Language, text: string, wrapper?: Wrapper): Outline {
    return this.remembered(keyOf(language, text, wrapper), () => this.read(language, text, wrapper));
  }

  private remembered(key: string, read: () => Outline): Outline {
    const outline = this.outlines.get(key) ?? read();
    this.outlines.set(key, outline);
    return outline;
  }

  private read(language: Language, text: string, wrapper?: Wrapper): Outline {
    const { grammar } = language;
    if (typeof grammar !== 'string') return new Outline(language, text, grammar(text), 'text');
    // Go takes the line end for a declaration's closing semicolon.
    if (!wrapper) return new Outline(language, text, this.parse(grammar, `${text}\n`, 0), 'declarations');
    const root = this.parse(grammar, `${wrapper.open}\n${text}\n${wrapper.close}\n`, wrapper.open.length + 1);
    return new Outline(language, text, root, wrapper.holds, wrappedBody(language, root));
  }
}

const startsAtTopLevel = ({ items: [first] }: Outline): boolean =>
  first?.role === 'preamble' || (first?.name !== undefined && first.body?.holds === 'statements' && !first.isMember);

const keyOf = ({ extensions }: Language, text: string, wrapper?: Wrapper): string =>
  `${extensions[0]}\n${wrapper?.open ?? ''}\n${text}`;

function wrappedBody(language: Language, root: SyntaxNode): SyntaxNode | undefined {
  const [wrapper] = root.namedChildren;
  return wrapper && language.describe(wrapper, [])?.body;
}

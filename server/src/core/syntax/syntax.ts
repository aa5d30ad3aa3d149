import { LRUCache } from 'lru-cache';
import type { Language, Wrapper } from './language';
import { Outline } from './outline';
import type { SyntaxNode } from './tree';

/**
 * The port to tree-sitter. The host loads a grammar when it is first named. Offsets count from `origin`, so that
 * those of a wrapped block index the block.
 */
export type Parse = (grammar: string, text: string, origin: number) => SyntaxNode;

/** A longer file is left unparsed, since it would hold up every keystroke. */
export const LONGEST_PARSED = 1_000_000;

const REMEMBERED_CHARACTERS = 2_000_000;

/** Outlines files and blocks of code, and remembers the latest. */
export class Syntax {
  private readonly outlines = new LRUCache<string, Outline>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(private readonly parse: Parse) {}

  file(language: Language, text: string): Outline {
    return this.outline(language, text);
  }

  /** A block as it stands if it parses so, else in the first wrapper in which it does. Its `holds` says which. */
  block(language: Language, code: string): Outline {
    const bare = this.outline(language, code);
    if (bare.errors.length === 0 && !bare.items.some(({ isMember }) => isMember)) return bare;
    for (const wrapper of language.wrappers) {
      const wrapped = this.outline(language, code, wrapper);
      // TypeScript's grammar lets a class's field end with a comma.
      const hasCommas = wrapper.holds === 'members' && wrapped.items.some(({ end }) => code[end - 1] === ',');
      if (wrapped.errors.length === 0 && !hasCommas) return wrapped;
    }
    return bare;
  }

  private outline(language: Language, text: string, wrapper?: Wrapper): Outline {
    const key = `${language.extensions[0]}\n${wrapper?.open ?? ''}\n${text}`;
    const outline = this.outlines.get(key) ?? this.read(language, text, wrapper);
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

function wrappedBody(language: Language, root: SyntaxNode): SyntaxNode | undefined {
  const [wrapper] = root.namedChildren;
  return wrapper && language.describe(wrapper, [])?.body;
}

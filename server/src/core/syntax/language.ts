import type { SyntaxNode } from './tree';

export type Role =
  /** A package line, a module's docstring: what stays above the imports. */
  | 'preamble'
  | 'import'
  | 'declaration'
  | 'test'
  /** What groups tests: `describe`, `mod tests`, a test class. */
  | 'suite'
  /** What stays at the end of a file: a main block, `module.exports`. */
  | 'closing'
  | 'statement';

/** What a list of items is made of. A file, a module and a `describe` hold declarations. */
export type Holds = 'declarations' | 'members' | 'fields' | 'entries' | 'statements' | 'imports' | 'text';

/** What a language says about one node. */
export interface Description {
  role: Role;
  /** What a programmer calls it: "function", "class", "test". */
  noun: string;
  name?: string;
  /** What tells it from others of its name: a receiver, a trait, `get`, a method's parameter types. */
  qualifier?: string;
  /** The node whose children are its members or statements. */
  body?: SyntaxNode;
  holds?: Holds;
  /** It belongs in a type, although it parses outside one: it takes `self`, say. */
  isMember?: boolean;
  /** A value, which is as much at home in a function as at the top level. */
  isVariable?: boolean;
  /** For an import: the module, and the names that it brings. */
  imports?: { from: string; names: string[] };
}

/** Text around a block that lets its members parse. */
export interface Wrapper {
  holds: Holds;
  open: string;
  close: string;
}

/** All that is particular to a language. The rules of placing read it through an `Outline`. */
export interface Language {
  /** Languages that share a name, such as TypeScript with and without JSX, can hold each other's code. */
  name: string;
  /** A tree-sitter grammar's name, or a parser of its own. */
  grammar: string | ((text: string) => SyntaxNode);
  extensions: string[];
  /** What a fence of it is labelled, besides its extensions. */
  labels: string[];
  testFile?: RegExp;
  /** In the order to try. */
  wrappers: Wrapper[];
  /** Types of node that stand before a declaration and belong to it. */
  attributes?: string[];
  /** Nothing, for a plain statement. */
  describe(node: SyntaxNode, attributes: SyntaxNode[]): Description | undefined;
}

export const unquoted = (text: string): string => text.replace(/^['"`]|['"`]$/g, '');

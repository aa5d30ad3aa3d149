import type { Span } from '../text/span';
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
  /** All the names of one that declares several, as `let a, b` does. */
  names?: string[];
  /** A file has only one such at its top level: a default export, a public class. */
  isMain?: boolean;
  /** What tells it from others of its name: a receiver, a trait, `get`, a method's parameter types. */
  qualifier?: string;
  /** The node whose children are its members or statements. */
  body?: SyntaxNode;
  holds?: Holds;
  /** It belongs in a type, although it parses outside one: it takes `self`, say. */
  isMember?: boolean;
  /** A value, which is as much at home in a function as at the top level. */
  isVariable?: boolean;
  /** Where the declaration proper starts, below its decorators or after `export`. */
  ownStart?: number;
  imports?: Imports;
}

export interface Imports {
  from: string;
  /** The names that it brings. */
  names: string[];
  /** Those of them that stand in a list, which more can join. */
  list?: (Span & { name: string })[];
  /** Its one name stands without brackets, so that no other can join it. */
  isClosed?: boolean;
  isTypeOnly?: boolean;
  /** It must stand above every other import. */
  comesFirst?: boolean;
  /** Where imports stand in a group: how this one is written inside it, and by itself. */
  spelled?: { inGroup: string; alone: string };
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
  /** A file of source may hold its own tests. */
  keepsTestsInSource?: boolean;
  /** One level of indentation, for a file that shows none. */
  indent: string;
  /** Between declarations at the top level, if more than one. */
  blankLines?: number;
  /** A whole file starts with a package line. */
  needsPreamble?: boolean;
  /** Statements may stand outside any function. */
  topStatements?: boolean;
  /** Functions are commonly declared inside functions. */
  nestsFunctions?: boolean;
  /** A type's members are written just as top-level declarations are. */
  plainMembers?: boolean;
  /** A function's last expression is its result. */
  endsInValue?: boolean;
  /** Types of node whose body may be one statement, with no braces to hold a second. */
  bracelessBodies?: RegExp;
  /** In the order to try. */
  wrappers: Wrapper[];
  /** Types of node that stand before a declaration and belong to it. */
  attributes?: string[];
  /** Nothing, for a plain statement. */
  describe(node: SyntaxNode, attributes: SyntaxNode[]): Description | undefined;
}

/** The names of a node's children in one field, for a declaration that may have several. */
export const namesIn = (node: SyntaxNode, field: string): string[] =>
  node.children.filter(({ fieldName }) => fieldName === field).map((child) => (child.field('name') ?? child).text);

export const unquoted = (text: string): string => text.replace(/^['"`]|['"`]$/g, '');

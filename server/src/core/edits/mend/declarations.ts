import { allItems, type Item } from '../../syntax/outline';
import type { Syntax } from '../../syntax/syntax';
import { contains, type Span } from '../../text/span';

/** A function, type or test, as whole lines. */
export interface Declaration extends Span {
  name: string;
  /** Tells it from others of its name: it has the names of those around it too. */
  key: string;
}

export type DeclarationReader = (text: string) => Declaration[];

const keyOf = (item?: Item): string => (item ? `${keyOf(item.parent)}/${item.qualifier ?? ''} ${item.name ?? ''}` : '');

/** Outermost first. A language with no grammar has none. */
export function declarationReader(syntax: Syntax, path: string): DeclarationReader {
  return (text) =>
    allItems(syntax.ofPath(path, text)?.items ?? []).flatMap((item) => {
      const isLocal = item.isVariable && item.parent !== undefined;
      const isOneLine = !text.slice(item.start, item.end).includes('\n');
      if (item.name === undefined || item.role === 'import' || isLocal || (isOneLine && !item.body)) return [];
      const lineEnd = text.indexOf('\n', item.end);
      const start = text.lastIndexOf('\n', item.commentStart) + 1;
      return { name: item.name, key: keyOf(item), start, end: lineEnd < 0 ? text.length : lineEnd };
    });
}

/** The innermost declaration that holds all of a passage. */
export function declarationAround(
  declarations: Declaration[],
  text: string,
  { start, end }: Span,
): Declaration | undefined {
  const passage = text.slice(start, end);
  const inked = { start: end - passage.trimStart().length, end: start + passage.trimEnd().length };
  return declarations.findLast((declaration) => contains(declaration, inked));
}

const HEADER =
  /\b(?:function|def|fn|func|fun|sub|class|struct|enum|interface|module)\s+([\w$]+)|^\s*(?:[\w<>[\],.?*&]+\s+)+([\w$]+)\s*\([^;\n]*\)[\w\s,]*\{?\s*$(?<!^\s*(?:return|await|new|throw|else|yield)\b.*)|^\s*\[([^\]\n]+)\]\s*$/gm;

/** The names that a block's lines seem to declare, in any language. An INI section counts as one. */
export const namesDeclaredIn = (block: string): string[] =>
  block
    .split('\n')
    .filter((line) => line.length < 300)
    .flatMap((line) => [...line.matchAll(HEADER)].map((match) => match[1] ?? match[2] ?? match[3]!))
    .filter((name) => !/^(?:if|for|while|switch|catch)$/.test(name));

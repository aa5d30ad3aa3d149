import { allItems, type Item } from '../../syntax/outline';
import type { Syntax } from '../../syntax/syntax';
import { indentOf, lineEnd, lineStart } from '../../text/lines';
import { contains, type Span } from '../../text/span';

/** A function, type or test, as whole lines. */
export interface Declaration extends Span {
  name: string;
  /** Tells it from others of its name: it has the names of those around it too. */
  key: string;
}

export type DeclarationReader = (text: string) => Declaration[];

const keyOf = (item?: Item): string => (item ? `${keyOf(item.parent)}/${item.qualifier ?? ''} ${item.name ?? ''}` : '');

/** Outermost first. */
export function declarationReader(syntax: Syntax, path: string): DeclarationReader {
  return (text) => {
    const file = syntax.ofPath(path, text);
    if (!file) return declarationsByIndentation(text);
    return allItems(file.items).flatMap((item) => {
      const isLocal = item.isVariable && item.parent !== undefined;
      const isOneLine = !file.textOf(item).includes('\n');
      if (item.name === undefined || item.role === 'import' || isLocal || (isOneLine && !item.body)) return [];
      return {
        name: item.name,
        key: keyOf(item),
        start: lineStart(text, item.commentStart),
        end: lineEnd(text, item.end),
      };
    });
  };
}

const LONGEST_SCANNED = 1_000_000;

/** In a language with no grammar, a declaration is its first line and the deeper ones under it, up to its closer. */
function declarationsByIndentation(text: string): Declaration[] {
  const found: Declaration[] = [];
  const open: (Declaration & { depth: number })[] = [];
  if (text.length > LONGEST_SCANNED) return found;
  for (const { 0: line, index: start } of text.matchAll(/^.*\S.*/gm)) {
    const [depth, end] = [indentOf(line).length, start + line.length];
    const isBracket = /^\s*(?:[{})\]]|end\b)/.test(line);
    while (open.length > 0 && open.at(-1)!.depth >= depth + Number(isBracket)) open.pop();
    for (const outer of open) outer.end = end;
    const [name] = namesDeclaredIn(line);
    if (name === undefined) continue;
    open.push({ name, key: `${open.at(-1)?.key ?? ''}/${name}`, start, end, depth });
    found.push(open.at(-1)!);
  }
  return found.filter(({ start, end }) => lineEnd(text, start) < end);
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

import { oncePer } from '../text/memo';
import type { Span } from '../text/span';
import { allItems, type Item, type Outline } from './outline';
import type { SyntaxNode } from './tree';

const KEYWORDS =
  /^(?:(?:export|default|async|pub|public|private|static|func|fn|def|function|class|struct|type|interface|enum|trait|impl|mod|const|let|var) +)+/;

/** `fmt::Display` is `Display`, and `Cart<T>` is `Cart`. */
const bare = (type = ''): string => type.replace(/<[^]*/, '').replace(/^.*::/, '');

/** The trait and the type of `impl Trait for Type`. */
export const TRAIT_FOR_TYPE = /^(?:impl(?:<.*?>)? )?([\w:]+(?:<.*>)?) for ([\w:]+)/;

/** The declarations that a plan may mean by `total`, `Cart.total()`, `func (c *Cart) Total` or `describe('cart')`. */
export function itemsNamed(written: string, items: Item[]): Item[] {
  const exact = items.filter(({ name }) => name === written);
  if (exact.length > 0) return exact;
  const title = /^[\w.]+\((['"`])(.*?)\1/.exec(written)?.[2];
  if (title !== undefined) return items.filter(({ name, role }) => name === title && role !== 'declaration');
  const [, trait, type] = TRAIT_FOR_TYPE.exec(written) ?? [];
  if (trait) {
    const impls = items.filter(({ name, qualifier }) => bare(name) === bare(type) && bare(qualifier) === bare(trait));
    return impls.length > 1 ? impls.filter(({ qualifier }) => qualifier === trait) : impls;
  }
  const [, owner, name] =
    /^(?:\((?:\w+ )?\*?(\w+)\)[ .]?)?([\w$]+)(?:<.*>)?(?:\(.*| ?\{.*| struct| interface|:)?$/.exec(
      written.replace(KEYWORDS, ''),
    ) ??
    /^([\w$]+)(?:\.|::|#)([\w$]+)(?:\(.*\))?$/.exec(written.replace(KEYWORDS, '')) ??
    [];
  const found = items.filter((item) => name !== undefined && item.name === name);
  const keyword = found.filter(({ noun }) => written.startsWith(`${noun} `));
  const narrowed = keyword.length > 0 ? keyword : found;
  return owner === undefined
    ? narrowed
    : narrowed.filter((item) => [item.qualifier, item.parent?.name].includes(owner));
}

/** All that a file declares, but for the variables of its functions. */
export const declarationsOf = (file: Outline | undefined): Item[] => (file ? declaredIn(file) : []);

const declaredIn = oncePer((file: Outline): Item[] =>
  allItems(file.items).filter(
    ({ name, parent, noun }) => name !== undefined && !(parent?.body?.holds === 'statements' && noun === 'variable'),
  ),
);

/** Whether two items declare one thing. */
export const isSame = (a: Item, b: Item): boolean =>
  a.name !== undefined &&
  a.name === b.name &&
  a.qualifier === b.qualifier &&
  (a.role === 'suite') === (b.role === 'suite');

/** The code of a span without its layout, comments, kind of quotes, and commas or semicolons that may be left off. */
export function tokensIn(outline: Outline, span: Span): string[] {
  return outline
    .tokensIn(span)
    .filter((token) => token.text !== ';' && token.text !== ',')
    .map(({ kind, text }) => (kind === 'string' ? text.replace(/^'([^]*)'$/, '"$1"').replace(/\n\s*/g, '\n') : text));
}

export const includesAll = (tokens: string[], others: string[]): boolean =>
  new Set([...tokens, ...others]).size === new Set(tokens).size;

const BINDING_FIELDS = ['name', 'pattern', 'parameter', 'parameters', 'left', 'alias'];
const VARIABLES = ['identifier', 'shorthand_property_identifier', 'shorthand_property_identifier_pattern'];

const boundIn = oncePer((node: SyntaxNode): string[] => {
  return node
    .findTypes((_type, _isLeaf, fieldName) => fieldName !== undefined && BINDING_FIELDS.includes(fieldName))
    .flatMap((binding) => (/expression|attribute|operator/.test(binding.type) ? [] : binding.textsOf(...VARIABLES)));
});

/** The names that a block uses, and that the file has only as variables of scopes that do not hold `scope`. */
export function namesOutOfReach(block: Outline, file: Outline, scope: Item | undefined): string[] {
  const inReach = new Set([...boundIn(block.root), ...block.items.flatMap((item) => item.imports?.names ?? [])]);
  for (let at = scope; ; at = at.parent) {
    for (const item of (at?.body ?? file).items) {
      const names = item.imports?.names ?? (item.name === undefined ? boundIn(item.node) : [item.name]);
      for (const name of names) inReach.add(name);
    }
    if (!at) break;
  }
  const isLocal = (name: string): boolean =>
    file.items.some(
      ({ body, node }) => body && body.holds !== 'entries' && node.text.includes(name) && boundIn(node).includes(name),
    );
  return [...new Set(block.root.textsOf(...VARIABLES))].filter((name) => !inReach.has(name) && isLocal(name));
}

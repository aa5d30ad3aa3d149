import type { Description, Holds, Language } from '../language';
import type { SyntaxNode } from '../tree';

const KINDS: Record<string, [noun: string, holds?: Holds]> = {
  struct_item: ['struct', 'fields'],
  union_item: ['union', 'fields'],
  enum_item: ['enum', 'entries'],
  trait_item: ['trait', 'members'],
  const_item: ['constant'],
  static_item: ['static'],
  type_item: ['type'],
  associated_type: ['type'],
  macro_definition: ['macro'],
  function_signature_item: ['signature'],
  field_declaration: ['field'],
  enum_variant: ['variant'],
};

export const rust: Language = {
  name: 'Rust',
  grammar: 'rust',
  extensions: ['rs'],
  labels: ['rust'],
  testFile: /(?:^|\/)tests\/|(?:^|[/_])tests?\.rs$/,
  indent: '    ',
  plainMembers: true,
  keepsTestsInSource: true,
  endsInValue: true,
  wrappers: [
    { holds: 'members', open: 'impl X {', close: '}' },
    { holds: 'fields', open: 'struct X {', close: '}' },
    { holds: 'entries', open: 'enum X {', close: '}' },
    { holds: 'statements', open: 'fn x() {', close: '}' },
  ],
  attributes: ['attribute_item'],
  describe,
};

function describe(node: SyntaxNode, attributes: SyntaxNode[]): Description | undefined {
  const name = node.field('name')?.text;
  const body = node.field('body');
  const isMarked = (pattern: RegExp): boolean => attributes.some(({ text }) => pattern.test(text));
  switch (node.type) {
    case 'inner_attribute_item':
      return { role: 'preamble', noun: 'attribute' };
    case 'use_declaration':
      return importOf(node.field('argument') ?? node);
    case 'function_item': {
      if (isMarked(/^#\[(?:\w+::)*(?:rs)?test\b/)) return { role: 'test', noun: 'test', name, body };
      const takesSelf = /^\(\s*(?:&(?:'\w+ )?)?(?:mut )?self\b/.test(node.field('parameters')?.text ?? '');
      const isMember = takesSelf || /\bSelf\b/.test(node.field('return_type')?.text ?? '');
      return { role: 'declaration', noun: isMember ? 'method' : 'function', name, body, isMember };
    }
    case 'impl_item': {
      const type = node.field('type')?.text.replace(/<[^]*/, '');
      const qualifier = node.field('trait')?.text ?? 'impl';
      return { role: 'declaration', noun: 'impl', name: type, qualifier, body, holds: 'members' };
    }
    case 'mod_item':
      if (body && isMarked(/\bcfg\((?:all\()?test\b/))
        return { role: 'suite', noun: 'mod', name, body, holds: 'declarations' };
      return {
        role: body && name === 'tests' ? 'suite' : 'declaration',
        noun: 'mod',
        name,
        body,
        holds: 'declarations',
      };
    default: {
      const [noun, holds] = KINDS[node.type] ?? [];
      const hasMembers = holds !== undefined && body?.child('{') !== undefined;
      return noun === undefined
        ? undefined
        : { role: 'declaration', noun, name, body: hasMembers ? body : undefined, holds };
    }
  }
}

function importOf(argument: SyntaxNode): Description {
  const path = argument.text;
  const [, from = '', tail = path] = /^([^{]*)::([^]*)$/.exec(path) ?? [];
  const leaves = tail.match(/[\w*]+(?=\s*(?:[,}]|$))/g) ?? [];
  const names = leaves.map((leaf) => (leaf === 'self' ? from.split('::').at(-1)! : leaf));
  const entries = argument.field('list')?.namedChildren ?? (argument.field('name') ? [argument.field('name')!] : []);
  const list = entries.map(({ start, end, text }) => ({ start, end, name: /\w*$/.exec(text)![0] }));
  return { role: 'import', noun: 'import', imports: { from, names, list, isClosed: !argument.field('list') } };
}

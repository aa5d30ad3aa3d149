import { namesIn, unquoted, type Description, type Language } from '../language';
import type { SyntaxNode } from '../tree';

export const go: Language = {
  name: 'Go',
  grammar: 'go',
  extensions: ['go'],
  labels: ['golang'],
  testFile: /_test\.go$/,
  indent: '\t',
  needsPreamble: true,
  wrappers: [
    { holds: 'imports', open: 'import (', close: ')' },
    { holds: 'fields', open: 'type X struct {', close: '}' },
    { holds: 'fields', open: 'type X interface {', close: '}' },
    { holds: 'entries', open: 'var x = X{', close: '}' },
  ],
  describe,
};

function describe(node: SyntaxNode): Description | undefined {
  const name = node.field('name')?.text;
  const block = node.field('body');
  const body = block?.child('statement_list') ?? block;
  switch (node.type) {
    case 'package_clause':
      return { role: 'preamble', noun: 'package line' };
    case 'import_declaration': {
      const group = node.child('import_spec_list');
      if (group) return { role: 'import', noun: 'imports', body: group, holds: 'imports' };
      return node.namedChildren[0] && describe(node.namedChildren[0]);
    }
    case 'import_spec': {
      const from = unquoted(node.field('path')?.text ?? '');
      const spelled = { inGroup: node.text, alone: `import ${node.text}` };
      return { role: 'import', noun: 'import', imports: { from, names: [name ?? from.split('/').at(-1)!], spelled } };
    }
    case 'function_declaration':
      if (/^(?:Test|Benchmark|Fuzz|Example)(?![a-z])/.test(name ?? ''))
        return { role: 'test', noun: 'test', name, body };
      // A file may have any number of these.
      return { role: 'declaration', noun: 'function', name: name === 'init' ? undefined : name, body };
    case 'method_declaration': {
      const qualifier = node.field('receiver')?.textsOf('type_identifier')[0];
      return { role: 'declaration', noun: 'method', name, qualifier, body };
    }
    case 'type_declaration':
    case 'const_declaration':
    case 'var_declaration': {
      const list = node.child('var_spec_list') ?? node;
      const first = list.namedChildren[0] && describe(list.namedChildren[0]);
      // A group goes by the name of its first member.
      return first && list.child('(')
        ? { ...first, names: undefined, noun: 'group', body: list, holds: 'entries' }
        : first;
    }
    case 'type_spec':
    case 'type_alias': {
      const type = node.field('type');
      const fields = type?.type === 'interface_type' ? type : type?.child('field_declaration_list');
      return { role: 'declaration', noun: 'type', name, body: fields, holds: 'fields' };
    }
    case 'const_spec':
    case 'var_spec': {
      const entries = node.field('value')?.child('composite_literal')?.field('body');
      const noun = node.type === 'const_spec' ? 'constant' : 'variable';
      const isBlank = name === '_';
      return {
        role: 'declaration',
        noun,
        name: isBlank ? node.text : name,
        names: namesIn(node, 'name'),
        isVariable: true,
        body: entries,
        holds: 'entries',
      };
    }
    case 'field_declaration':
    case 'method_elem':
      return {
        role: 'declaration',
        noun: 'field',
        name: name ?? node.field('type')?.text,
        names: namesIn(node, 'name'),
      };
    case 'expression_statement':
      // A string alone is a line from a group of imports.
      return { role: 'statement', noun: 'statement', isMember: node.text.startsWith('"') };
    case 'keyed_element':
      return { role: 'declaration', noun: 'entry', name: unquoted(node.namedChildren[0]?.text ?? '') };
    default:
      return undefined;
  }
}

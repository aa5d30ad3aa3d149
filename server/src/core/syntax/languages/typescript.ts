import { unquoted, type Description, type Language } from '../language';
import type { SyntaxNode } from '../tree';
import { describeScript, javascript } from './javascript';

export const typescript: Language = {
  ...javascript,
  grammar: 'typescript',
  extensions: ['ts', 'mts', 'cts'],
  labels: ['typescript'],
  wrappers: [...javascript.wrappers, { holds: 'fields', open: 'interface X {', close: '}' }],
  describe: (node) => describeScript(node, describeTypes),
};

export const tsx: Language = { ...typescript, grammar: 'tsx', extensions: ['tsx'], labels: ['typescriptreact'] };

function describeTypes(node: SyntaxNode): Description | undefined {
  const name = node.field('name')?.text;
  const body = node.field('body');
  switch (node.type) {
    case 'interface_declaration':
      return { role: 'declaration', noun: 'interface', name, body, holds: 'fields' };
    case 'type_alias_declaration': {
      const value = node.field('value');
      const fields = value?.type === 'object_type' ? value : undefined;
      return { role: 'declaration', noun: 'type', name, qualifier: 'type', body: fields, holds: 'fields' };
    }
    case 'enum_declaration':
      return { role: 'declaration', noun: 'enum', name, body, holds: 'entries' };
    case 'enum_assignment':
    case 'property_identifier':
      return { role: 'declaration', noun: 'entry', name: name ?? node.text };
    case 'property_signature':
      return { role: 'declaration', noun: 'field', name };
    case 'method_signature':
    case 'abstract_method_signature':
    case 'function_signature':
      return { role: 'declaration', noun: 'signature', name };
    case 'module':
    case 'internal_module':
      return { role: 'declaration', noun: 'namespace', name: unquoted(name ?? ''), body, holds: 'declarations' };
    case 'ambient_declaration':
    case 'expression_statement':
      return node.namedChildren[0] && describeScript(node.namedChildren[0], describeTypes);
    default:
      return undefined;
  }
}

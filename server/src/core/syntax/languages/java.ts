import { namesIn, type Description, type Language } from '../language';
import type { SyntaxNode } from '../tree';

const TEST = /@(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/;

export const java: Language = {
  name: 'Java',
  grammar: 'java',
  extensions: ['java'],
  labels: [],
  testFile: /(?:^|\/)src\/\w*[tT]est\/|(?:Tests?|IT)\.java$/,
  indent: '    ',
  bracelessBodies: /^(?:if|for|enhanced_for|while|do)_statement$|^lambda_expression$/,
  wrappers: [
    { holds: 'members', open: 'class X {', close: '}' },
    { holds: 'entries', open: 'enum X {', close: '}' },
  ],
  describe,
};

function describe(node: SyntaxNode): Description | undefined {
  const name = node.field('name')?.text;
  const body = node.field('body');
  const modifiers = node.child('modifiers')?.text ?? '';
  const keyword = node.child('modifiers')?.children.find(({ isNamed }) => !isNamed);
  const ownStart = (keyword ?? node.children.find(({ type }) => type !== 'modifiers'))?.start;
  const isMain = /\bpublic\b/.test(modifiers);
  switch (node.type) {
    case 'package_declaration':
      return { role: 'preamble', noun: 'package line' };
    case 'import_declaration': {
      const from = node.text.replace(/^import\s+(?:static\s+)?|\s*;$/g, '');
      return {
        role: 'import',
        noun: 'import',
        imports: { from, names: [from.endsWith('*') ? from : from.split('.').at(-1)!] },
      };
    }
    case 'class_declaration':
    case 'interface_declaration':
    case 'record_declaration': {
      const role = /(?:Tests?|IT)$/.test(name ?? '') || modifiers.includes('@Nested') ? 'suite' : 'declaration';
      const isMember = /\b(?:private|protected|static)\b|@Nested/.test(modifiers);
      return { role, noun: node.type.split('_')[0]!, name, body, holds: 'members', isMember, isMain, ownStart };
    }
    case 'enum_declaration':
      return { role: 'declaration', noun: 'enum', name, body, holds: 'entries', isMain, ownStart };
    case 'enum_constant':
      return { role: 'declaration', noun: 'constant', name };
    case 'method_declaration':
    case 'constructor_declaration': {
      if (TEST.test(modifiers)) return { role: 'test', noun: 'test', name, body, isMember: true, ownStart };
      const types = node
        .field('parameters')
        ?.namedChildren.map((parameter) => (parameter.field('type') ?? parameter).text);
      return {
        role: 'declaration',
        noun: 'method',
        name,
        qualifier: `(${types?.join(', ')})`,
        body,
        isMember: true,
        ownStart,
      };
    }
    case 'field_declaration':
    case 'constant_declaration': {
      const names = namesIn(node, 'declarator');
      return { role: 'declaration', noun: 'field', name: names[0], names, ownStart };
    }
    case 'local_variable_declaration':
      // Outside a class, a field parses as this.
      return {
        role: 'statement',
        noun: 'statement',
        isMember: /\b(?:private|protected|public|static)\b|@/.test(modifiers),
      };
    default:
      return undefined;
  }
}

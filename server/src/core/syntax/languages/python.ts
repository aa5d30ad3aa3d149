import { unquoted, type Description, type Language } from '../language';
import type { SyntaxNode } from '../tree';

export const python: Language = {
  name: 'Python',
  grammar: 'python',
  extensions: ['py', 'pyi'],
  labels: ['python', 'python3'],
  testFile: /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$|(?:^|\/)tests?\//,
  indent: '    ',
  blankLines: 2,
  topStatements: true,
  plainMembers: true,
  wrappers: [{ holds: 'entries', open: 'x = {', close: '}' }],
  describe,
};

function describe(node: SyntaxNode): Description | undefined {
  const name = node.field('name')?.text ?? '';
  const body = node.field('body');
  switch (node.type) {
    case 'import_statement':
      return importOf(node, '');
    case 'future_import_statement':
      return importOf(node, '__future__');
    case 'import_from_statement':
      return importOf(node, node.field('module_name')?.text ?? '');
    case 'decorated_definition': {
      const definition = node.field('definition');
      const described = definition && describe(definition);
      const decorators = node.children.filter(({ type }) => type === 'decorator').map(({ text }) => text);
      const qualifier = decorators.find((text) => /\.(?:setter|deleter)$/.test(text));
      return (
        described && {
          ...described,
          qualifier,
          ownStart: definition.start,
          isMember: described.isMember || decorators.some((text) => /^@(?:static|class)method$/.test(text)),
        }
      );
    }
    case 'function_definition': {
      const isMember = /^\(\s*(?:self|cls)\b/.test(node.field('parameters')?.text ?? '');
      if (/^test(?:_|[A-Z]|$)/.test(name)) return { role: 'test', noun: 'test', name, body, isMember };
      return { role: 'declaration', noun: isMember ? 'method' : 'function', name, body, isMember };
    }
    case 'class_definition': {
      const isSuite = /^Test|Tests?$/.test(name) || /TestCase/.test(node.field('superclasses')?.text ?? '');
      return { role: isSuite ? 'suite' : 'declaration', noun: 'class', name, body, holds: 'members' };
    }
    case 'expression_statement':
      // With a comma after it, it is an entry of a list and not a statement.
      return node.text.endsWith(',')
        ? { role: 'statement', noun: 'entry', isMember: true }
        : expressionOf(node.namedChildren[0]);
    case 'pair':
      return { role: 'declaration', noun: 'entry', name: unquoted(node.field('key')?.text ?? '') };
    case 'if_statement':
      return /^__name__ *==/.test(node.field('condition')?.text ?? '')
        ? { role: 'closing', noun: 'main block', name: '__main__' }
        : undefined;
    default:
      return undefined;
  }
}

function importOf(node: SyntaxNode, from: string): Description {
  const brought = node.children.filter(({ fieldName, type }) => fieldName === 'name' || type === 'wildcard_import');
  const entries = brought.map((child) => ({
    start: child.start,
    end: child.end,
    name: (child.field('alias') ?? child).text,
  }));
  const names = entries.map(({ name }) => name);
  const list = from === '' || names.includes('*') ? undefined : entries;
  return {
    role: 'import',
    noun: 'import',
    imports: { from: from || (names[0] ?? ''), names, list, comesFirst: from === '__future__' },
  };
}

function expressionOf(expression?: SyntaxNode): Description | undefined {
  if (expression?.type === 'string') return { role: 'preamble', noun: 'docstring' };
  const target = expression?.type === 'assignment' ? expression.field('left') : undefined;
  if (target?.type !== 'identifier') return undefined;
  const body = expression?.child('dictionary', 'list', 'set', 'tuple');
  return { role: 'declaration', noun: 'variable', name: target.text, isVariable: true, body, holds: 'entries' };
}

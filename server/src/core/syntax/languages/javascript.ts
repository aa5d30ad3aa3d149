import { namesIn, unquoted, type Description, type Language } from '../language';
import type { SyntaxNode } from '../tree';

const SUITE = /^(?:describe|suite|context|test\.describe)\b/;
const TEST = /^(?:it|test|specify|Deno\.test|t\.test)(?:$|\.(?:each|only|skip|todo|concurrent|serial|fails|\w+If)\b)/;
const HOOK = /^(?:test\.)?(?:before|after)(?:Each|All)?$/;
const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

export const javascript: Language = {
  name: 'JavaScript',
  grammar: 'javascript',
  extensions: ['js', 'jsx', 'mjs', 'cjs'],
  labels: ['javascript', 'node'],
  testFile: /[._-](?:test|spec|e2e|cy)\.\w+$|(?:^|\/)(?:__tests__|tests?|spec|e2e)\//,
  indent: '  ',
  topStatements: true,
  nestsFunctions: true,
  wrappers: [
    { holds: 'members', open: 'class X {', close: '}' },
    { holds: 'entries', open: 'const x = {', close: '}' },
    { holds: 'entries', open: 'const x = [', close: ']' },
  ],
  bracelessBodies: /^(?:if|for|for_in|while|do)_statement$|^else_clause$|^arrow_function$/,
  attributes: ['decorator'],
  describe: (node) => describeScript(node, () => undefined),
};

/** `more` describes what a dialect adds. */
export function describeScript(
  node: SyntaxNode,
  more: (node: SyntaxNode) => Description | undefined,
): Description | undefined {
  const name = node.field('name')?.text;
  const body = node.field('body');
  switch (node.type) {
    case 'hash_bang_line':
      return { role: 'preamble', noun: 'first line' };
    case 'import_statement':
      return importOf(node.field('source'), node.child('import_clause'), node.child('type') !== undefined);
    case 'export_statement': {
      const declaration = node.field('declaration');
      const exported = declaration && describeScript(declaration, more);
      const isMain = node.child('default') !== undefined;
      if (exported) return { ...exported, isMain, isVariable: false, ownStart: declaration.start };
      if (isMain) return { role: 'closing', noun: 'export', name: 'default', isMain, ...bodyOf(node.field('value')) };
      const from = node.field('source')?.text;
      const clause = node.child('export_clause');
      if (from === undefined) return { role: 'closing', noun: 'export', name: 'list', body: clause, holds: 'entries' };
      return {
        role: 'declaration',
        noun: 'export',
        name: unquoted(from),
        qualifier: node.text.split(/[{*]/)[0]!.trim(),
        body: clause,
        holds: 'entries',
      };
    }
    case 'function_declaration':
    case 'generator_function_declaration':
      return { role: 'declaration', noun: 'function', name, body };
    case 'class_declaration':
    case 'abstract_class_declaration':
      return { role: 'declaration', noun: 'class', name, body, holds: 'members' };
    case 'method_definition':
      return { role: 'declaration', noun: 'method', name, qualifier: node.child('get', 'set')?.text, body };
    case 'field_definition':
    case 'public_field_definition':
      return { role: 'declaration', noun: 'field', name: name ?? node.field('property')?.text };
    case 'pair':
      return {
        role: 'declaration',
        noun: 'entry',
        name: unquoted(node.field('key')!.text),
        ...bodyOf(node.field('value')),
      };
    case 'shorthand_property_identifier':
    case 'export_specifier':
      return { role: 'declaration', noun: 'entry', name: node.text };
    case 'labeled_statement':
      // Far more often a field, `name: string`, than a label.
      return { role: 'statement', noun: 'statement', isMember: true };
    case 'lexical_declaration':
    case 'variable_declaration':
      return variableOf(node.namedChildren);
    case 'expression_statement':
      return expressionOf(node.namedChildren[0]) ?? more(node);
    case 'if_statement':
      return /require\.main|import\.meta\.(?:url|main)/.test(node.field('condition')?.text ?? '')
        ? { role: 'closing', noun: 'main block' }
        : undefined;
    default:
      return more(node);
  }
}

function importOf(source?: SyntaxNode, bindings?: SyntaxNode, isTypeOnly = false): Description {
  const parts = ['import_specifier', 'identifier', 'shorthand_property_identifier_pattern', 'pair_pattern'];
  const nameOf = ({ text }: SyntaxNode): string => /[\w$]*$/.exec(text)![0];
  const brought = bindings?.findAll(({ type }) => parts.includes(type)) ?? [];
  const list = brought
    .filter(({ type }) => type !== 'identifier')
    .map((node) => ({ start: node.start, end: node.end, name: nameOf(node) }));
  const imports = { from: unquoted(source?.text ?? ''), names: brought.map(nameOf), list, isTypeOnly };
  return { role: 'import', noun: 'import', imports };
}

function variableOf(declarators: SyntaxNode[]): Description | undefined {
  const [target, value] = [declarators[0]?.field('name'), declarators[0]?.field('value')];
  if (value?.field('function')?.text === 'require') return importOf(value.field('arguments')?.namedChildren[0], target);
  if (target?.type !== 'identifier') return undefined;
  const noun = value && FUNCTIONS.includes(value.type) ? 'function' : 'variable';
  const names = declarators.flatMap((declarator) => namesIn(declarator, 'name'));
  return { role: 'declaration', noun, name: target.text, names, isVariable: noun === 'variable', ...bodyOf(value) };
}

function expressionOf(expression?: SyntaxNode): Description | undefined {
  if (expression?.type === 'string') return { role: 'preamble', noun: 'directive' };
  if (expression?.field('left')?.text === 'module.exports')
    return { role: 'closing', noun: 'export', name: 'module.exports', ...bodyOf(expression.field('right')) };
  if (expression?.type === 'await_expression') return expressionOf(expression.namedChildren[0]);
  const callee = expression?.field('function')?.text ?? '';
  const [title, ...others] = expression?.field('arguments')?.namedChildren ?? [];
  const body = others.find(({ type }) => FUNCTIONS.includes(type))?.field('body');
  const hook = title?.field('body');
  if (hook && HOOK.test(callee)) return { role: 'declaration', noun: 'hook', name: callee, body: hook };
  if (!title || !body) return undefined;
  const name = unquoted(title.text);
  if (SUITE.test(callee)) return { role: 'suite', noun: 'describe', name, body, holds: 'declarations' };
  return TEST.test(callee) ? { role: 'test', noun: 'test', name, body } : undefined;
}

/** The members or statements of a value, seen through casts and calls such as `memo(…)` or `Object.freeze(…)`. */
function bodyOf(value?: SyntaxNode): Pick<Description, 'body' | 'holds'> {
  if (!value) return {};
  if (value.type === 'object' || value.type === 'array') return { body: value, holds: 'entries' };
  if (value.type === 'statement_block') return { body: value };
  if (FUNCTIONS.includes(value.type)) return bodyOf(value.field('body'));
  if (value.type === 'call_expression') return bodyOf(value.field('arguments')?.namedChildren[0]);
  return /^(?:as|satisfies|parenthesized)_expression$/.test(value.type) ? bodyOf(value.namedChildren[0]) : {};
}

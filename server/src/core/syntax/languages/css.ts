import type { Description, Language } from '../language';
import type { SyntaxNode } from '../tree';

export const css: Language = {
  name: 'CSS',
  grammar: 'css',
  extensions: ['css'],
  labels: [],
  indent: '  ',
  wrappers: [{ holds: 'fields', open: 'x {', close: '}' }],
  describe,
};

function describe(node: SyntaxNode): Description | undefined {
  const body = node.child('block', 'keyframe_block_list');
  const head = (body ? node.text.slice(0, body.start - node.start) : node.text).trim().replace(/\s+/g, ' ');
  if (node.type === 'charset_statement') return { role: 'preamble', noun: 'charset' };
  if (node.type === 'import_statement') return { role: 'import', noun: 'import', imports: { from: head, names: [] } };
  if (node.type === 'declaration')
    return { role: 'declaration', noun: 'property', name: node.child('property_name')?.text, isMember: true };
  if (!body) return undefined;
  const holdsRules = node.type !== 'rule_set' && !body.child('declaration');
  return { role: 'declaration', noun: 'rule', name: head, body, holds: holdsRules ? 'declarations' : 'fields' };
}

import type { Description, Language } from '../language';
import { SyntaxNode } from '../tree';

// Only headings matter here, and a changelog can be long, so a target is not given to remark as a plan is.
const FENCE_OR_HEADING = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1[`~]*[ \t]*$|$(?![^]))|^(#{1,6})[ \t]+\S.*/gm;

export const markdown: Language = {
  name: 'Markdown',
  grammar: sectionsOf,
  extensions: ['md', 'mdx', 'markdown'],
  labels: [],
  indent: '  ',
  wrappers: [],
  describe,
};

interface Heading {
  level: number;
  start: number;
  end: number;
}

function sectionsOf(text: string): SyntaxNode {
  const source = { text, origin: 0 };
  const headings = [...text.matchAll(FENCE_OR_HEADING)].flatMap((found): Heading[] =>
    found[2] ? [{ level: found[2].length, start: found.index, end: found.index + found[0].length }] : [],
  );
  const bodyOf = (start: number, end: number, own: Heading[]): SyntaxNode => {
    const body = new SyntaxNode(source, 'body', start, end, true, 'body');
    const lead = text.slice(start, own[0]?.start ?? end);
    const leadStart = start + lead.length - lead.trimStart().length;
    if (lead.trim()) body.children.push(new SyntaxNode(source, 'text', leadStart, start + lead.length));
    for (let at = 0; at < own.length;) {
      const heading = own[at]!;
      let next = at + 1;
      while (next < own.length && own[next]!.level > heading.level) next++;
      const section = new SyntaxNode(source, 'section', heading.start, own[next]?.start ?? end);
      section.children.push(new SyntaxNode(source, 'heading', heading.start, heading.end));
      section.children.push(bodyOf(heading.end, section.end, own.slice(at + 1, next)));
      body.children.push(section);
      at = next;
    }
    return body;
  };
  return bodyOf(0, text.length, headings);
}

function describe(node: SyntaxNode): Description | undefined {
  const [, marks, name] = /^(#+)\s+(.*?)[\s#]*$/.exec(node.child('heading')?.text ?? '') ?? [];
  if (name === undefined) return undefined;
  return { role: 'declaration', noun: 'section', name, qualifier: marks, body: node.field('body'), holds: 'text' };
}

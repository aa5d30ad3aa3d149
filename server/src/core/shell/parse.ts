import { LRUCache } from 'lru-cache';
import {
  forEachChild,
  parse,
  type AndOr,
  type Assignment,
  type Command,
  type Pipeline,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { lineEnd } from '../text/lines';
import { contains, type Span } from '../text/span';

/** One program with its arguments, as far as can be told without running anything. */
export interface SimpleCommand extends Span {
  /** Without quotes and leading assignments. Empty for a loop or group, which is listed for its place in a pipeline. */
  words: string[];
  /** The files that it writes through `>` or `>>`. */
  writes: string[];
  /** The operator after it: `|`, `&&`, `||`, `;`, `&` or nothing. */
  next: string;
  /** The command that reads its output. */
  pipesTo?: SimpleCommand;
  /** The first command of the `&&` list that it continues. */
  guard?: SimpleCommand;
  /** On the first command of a pipeline: where its `!` stands, unless it is the condition of an `if` or a loop. */
  negation?: Span;
}

/** A line of a script, with every further line that it needs to be complete. */
export interface Statement extends Span {
  commands: SimpleCommand[];
}

export interface Script {
  statements: Statement[];
  comments: string[];
  /** Some commands are nested too deeply to be listed. */
  isTooDeep: boolean;
}

/** In nodes of the syntax tree: about 40 substitutions inside each other, and far from the end of the stack. */
const DEEPEST = 200;
const WRITES = new Set(['>', '>>', '>|', '&>', '&>>']);
/** In these a `#` is text. */
const TEXTS = new Set(['Word', 'Assignment', 'HereDocDelimiter', 'HereDocBody', 'ArithmeticCommand']);

/** Splits a script into statements and commands. It never fails: what it cannot follow stays one statement. */
export const parseScript = (source: string): Script => scripts.memo(source);

// Many questions are asked of each script, and again at each keystroke.
const scripts = new LRUCache<string, Script>({
  maxSize: 200_000,
  sizeCalculation: (_, source) => source.length + 100,
  memoMethod: readScript,
});

function readScript(source: string): Script {
  const tree = parse(source);
  const reader = new TreeReader(source);
  const statements: Statement[] = [];
  for (const node of tree.commands) {
    reader.visit(node);
    const commands = reader.commands.splice(0);
    const end = lineEnd(source, Math.max(node.end, reader.lastHeredocEnd));
    const previous = statements.at(-1);
    if (previous && (node.pos < previous.end || tree.errors)) {
      previous.end = end;
      for (const command of commands) previous.commands.push(command);
    } else statements.push({ start: node.pos, end, commands });
  }
  if (tree.errors && source.trim() !== '')
    statements[0] = { start: 0, end: source.length, commands: statements[0]?.commands ?? [] };
  return { statements, comments: commentsIn(source, reader.texts), isTooDeep: reader.isTooDeep };
}

export const commandsOf = (source: string): SimpleCommand[] =>
  parseScript(source).statements.flatMap((statement) => statement.commands);

export const isPipe = (operator?: string): boolean => operator === '|' || operator === '|&';

/** The syntax tree has no comments, but a `#` that none of its texts holds can only start one. */
function commentsIn(source: string, texts: Span[]): string[] {
  const comments: string[] = [];
  let from = 0;
  for (const { start, end } of [...texts.sort((a, b) => a.start - b.start), { start: source.length, end: 0 }]) {
    for (const [, comment = ''] of source.slice(from, start).matchAll(/#+(.*)/g)) comments.push(comment.trim());
    from = Math.max(from, end);
  }
  return comments;
}

const writtenBy = (redirects: readonly Redirection[]): string[] =>
  redirects.flatMap((one) =>
    one.type === 'Redirect' && WRITES.has(one.operator) && one.target ? one.target.value : [],
  );

/** Lists the commands of a syntax tree, each before those that are substituted into its words. */
class TreeReader {
  readonly commands: SimpleCommand[] = [];
  readonly texts: Span[] = [];
  lastHeredocEnd = 0;
  isTooDeep = false;
  private depth = 0;
  private readonly conditions: Span[] = [];

  constructor(private readonly source: string) {}

  /** Returns the commands that stand in the node itself, not in a block or word of it. */
  visit(node: SyntaxNode, guard?: SimpleCommand): SimpleCommand[] {
    switch (node.type) {
      case 'Command':
        return this.add(node, wordsOf(node), writtenBy(node.redirects), guard);
      case 'TestCommand':
      case 'ArithmeticCommand':
        return this.add(node, [this.source.slice(node.pos, node.end)], [], guard);
      case 'Redirected':
        return this.add(node, [], writtenBy(node.redirects), guard);
      case 'Pipeline':
        return this.visitPipeline(node, guard);
      case 'AndOr':
        return this.visitList(node);
      case 'Statement': {
        const last = this.visit(node.command).at(-1);
        if (last)
          last.next = node.background ? '&' : /^[ \t]*;/.test(this.source.slice(last.end, last.end + 80)) ? ';' : '';
        return [];
      }
      default:
        this.visitChildren(node);
        return [];
    }
  }

  private add(node: SyntaxNode, words: string[], writes: string[], guard?: SimpleCommand): SimpleCommand[] {
    const command = { start: node.pos, end: node.end, words, writes, next: '', guard };
    this.commands.push(command);
    this.visitChildren(node);
    return [command];
  }

  private visitChildren(node: SyntaxNode): void {
    if (TEXTS.has(node.type)) this.texts.push({ start: node.pos, end: node.end });
    if ('clause' in node) this.conditions.push({ start: node.clause.pos, end: node.clause.end });
    if (node.type === 'HereDoc')
      this.lastHeredocEnd = Math.max(this.lastHeredocEnd, node.closing?.end ?? this.source.length);
    // Between backticks that hold escapes, positions count in a decoded copy, and no span of the source fits them.
    if (node.type === 'Script' && node.source !== undefined) {
      for (const { words, writes } of commandsOf(node.source))
        this.commands.push({ start: 0, end: 0, words, writes, next: '' });
    } else if (this.depth < DEEPEST) {
      this.depth++;
      forEachChild(node, (child) => this.visit(child));
      this.depth--;
    } else this.isTooDeep = true;
  }

  /** A loop or group stands in a pipeline or list as one command without words. */
  private visitMember(node: SyntaxNode, guard?: SimpleCommand): SimpleCommand[] {
    const commands = this.visit(node, guard);
    if (commands.length > 0) return commands;
    const group = { start: node.pos, end: node.end, words: [], writes: [], next: '', guard };
    this.commands.push(group);
    return [group];
  }

  private visitPipeline({ commands, operators, prefixes }: Pipeline, guard?: SimpleCommand): SimpleCommand[] {
    const members = commands.flatMap((member) => this.visitMember(member, guard));
    operators.forEach((next, at) => Object.assign(members[at]!, { next, pipesTo: members[at + 1] }));
    const [not, ...more] = prefixes
      .filter(({ type }) => type === 'Negation')
      .map(({ pos, end }) => ({ start: pos, end }));
    if (not && more.length === 0 && members[0] && !this.conditions.some((clause) => contains(clause, not)))
      members[0].negation = not;
    return members;
  }

  private visitList({ commands, operators }: AndOr): SimpleCommand[] {
    let guard: SimpleCommand | undefined;
    return commands.flatMap((member, at) => {
      const members = this.visitMember(member, guard);
      const last = members.at(-1)!;
      last.next = operators[at] ?? '';
      guard = last.next === '&&' ? (guard ?? last) : undefined;
      return members;
    });
  }
}

const wordsOf = ({ name, args }: Command): string[] =>
  name ? [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : assignmentOf(arg)))] : [];

const assignmentOf = ({ name, value, text }: Assignment): string =>
  value.type === 'Word' ? `${name}=${value.value}` : text;

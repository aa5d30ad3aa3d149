import type { Span } from '../text/span';

/** One program with its arguments, as far as can be told without running anything. */
export interface SimpleCommand extends Span {
  /** Without quotes, leading assignments and shell keywords. */
  words: string[];
  /** The files that it writes through `>` or `>>`. */
  writes: string[];
  /** The operator after it: `|`, `&&`, `||`, `;`, `&` or nothing. */
  next: string;
  /** The command that reads its output. */
  pipesTo?: SimpleCommand;
  /** The first command of the `&&` list that it continues. */
  guard?: SimpleCommand;
}

/** A line of a script, with every further line that it needs to be complete. */
export interface Statement extends Span {
  commands: SimpleCommand[];
}

export interface Script {
  statements: Statement[];
  comments: string[];
}

const OPENERS = new Set(['if', 'for', 'while', 'until', 'case', 'select', '{']);
const CLOSERS = new Set(['fi', 'done', 'esac', '}']);
const JOINERS = new Set(['then', 'do', 'else', 'elif', '!', 'time']);
const OPERATOR = /&&|\|\||\|&?|;;?|&(?!>)/y;
const REDIRECT = /(?:\d*|&)(<<<|<<-?|>>|>&|<&|>\|?|<)(?!\()/y;
// Operators mean something else inside these, so each is taken whole.
const CONDITION = /\[\[\s[^]{0,500}?\s\]\]|\(\((?:[^()]|\([^()]{0,200}\)){0,500}\)\)/y;
const EXPANSION = /\$\(\((?:[^()]|\([^()]{0,200}\)){0,500}\)\)|\$\{[^{}`("']{0,500}\}/y;
const PLAIN = /[^\s"'`$\\;&|()<>]+/y;
const DEEPEST_SUBSTITUTION = 32;

// One script is asked several questions in a row.
let latest: { source: string; script: Script } | undefined;

/** Splits a script into statements and commands. It never fails: what it cannot follow stays one statement. */
export function parseScript(source: string): Script {
  if (latest?.source !== source) latest = { source, script: new Parser(source).parse() };
  return latest.script;
}

export const commandsOf = (source: string): SimpleCommand[] =>
  parseScript(source).statements.flatMap((statement) => statement.commands);

export const isPipe = (operator?: string): boolean => operator === '|' || operator === '|&';

class Parser {
  private at = 0;
  private readonly script: Script = { statements: [], comments: [] };
  private commands: SimpleCommand[] = [];
  private heredocs: { delimiter: string; stripsTabs: boolean }[] = [];

  constructor(private readonly source: string) {}

  parse(): Script {
    while (this.at < this.source.length) {
      const start = this.at;
      this.readList('\n', 0);
      if (this.commands.length > 0) this.script.statements.push({ start, end: this.at, commands: this.commands });
      this.commands = [];
      this.at++;
    }
    return this.script;
  }

  /** Reads up to the `stop` character that nothing open is waiting past. */
  private readList(stop: string, level: number): void {
    let command: SimpleCommand | undefined;
    let previous: SimpleCommand | undefined;
    let guard: SimpleCommand | undefined;
    let blocks = 0;
    let groups = 0;
    let continued = false;
    const current = (): SimpleCommand => {
      if (!command) {
        guard = previous?.next === '&&' ? (guard ?? previous) : isPipe(previous?.next) ? guard : undefined;
        this.commands.push((command = { start: this.at, end: this.at, words: [], writes: [], next: '', guard }));
        if (previous && isPipe(previous.next)) previous.pipesTo = command;
        previous = command;
      }
      continued = false;
      return command;
    };
    while (this.at < this.source.length) {
      const character = this.source[this.at]!;
      if (character === '\n') this.skipHeredocs();
      if (character === stop && groups === 0 && (stop !== '\n' || (blocks <= 0 && !continued))) return;
      if (this.skipBlank(character)) continue;
      const condition = command?.words.length ? undefined : this.peek(CONDITION);
      if (condition) {
        current().words.push(condition);
        current().end = this.at += condition.length;
        continue;
      }
      if ('\n()'.includes(character)) {
        groups = Math.max(0, groups + (character === '(' ? 1 : character === ')' ? -1 : 0));
        continued ||= character === ')' && this.source[this.at - 1] === '(';
        command = undefined;
        this.at++;
        continue;
      }
      const operator = this.take(OPERATOR)?.[0];
      if (operator) {
        if (previous) previous.next = operator;
        [command, continued] = [undefined, operator === '&&' || operator.startsWith('|')];
        continue;
      }
      const owner = current();
      const redirect = this.take(REDIRECT)?.[1];
      if (redirect) this.readRedirect(redirect, owner, stop, level);
      else {
        const from = this.at;
        const word = this.readWord(stop, level);
        const mayBeKeyword = owner.words.length === 0 && word.length === this.at - from;
        const keyword = mayBeKeyword && (OPENERS.has(word) || CLOSERS.has(word) || JOINERS.has(word));
        if (keyword || (word === '{' && owner.words[0] === 'function')) {
          blocks += OPENERS.has(word) ? 1 : CLOSERS.has(word) ? -1 : 0;
          command = undefined;
        } else if (owner.words.length > 0 || !/^\w+=/.test(word)) owner.words.push(word);
      }
      owner.end = this.at;
    }
  }

  private skipBlank(character: string): boolean {
    if (character === '#') this.script.comments.push(this.take(/#+(.*)|#/y)![1]?.trim() ?? '');
    else if (!this.take(/[ \t]+|\\\n/y)) return false;
    return true;
  }

  private readRedirect(operator: string, command: SimpleCommand, stop: string, level: number): void {
    this.take(/[ \t]+/y);
    const word = this.readWord(stop, level);
    if (operator === '<<' || operator === '<<-')
      this.heredocs.push({ delimiter: word, stripsTabs: operator === '<<-' });
    else if (operator.startsWith('>') && operator !== '>&') command.writes.push(word);
  }

  private skipHeredocs(): void {
    for (const { delimiter, stripsTabs } of this.heredocs.splice(0)) {
      for (let line; (line = this.take(/\n([^\n]*)/y));)
        if ((stripsTabs ? line[1]!.replace(/^\t+/, '') : line[1]) === delimiter) break;
    }
  }

  private readWord(stop: string, level: number): string {
    const start = this.at;
    let word = '';
    let quoted = false;
    while (this.at < this.source.length) {
      const character = this.source[this.at]!;
      const from = this.at;
      if (character === '`' && stop === '`') break;
      const whole = this.take(character === '$' ? EXPANSION : PLAIN);
      if (whole) word += whole[0];
      else if (!quoted && this.source.startsWith("$'", from))
        word += this.take(/\$'((?:[^'\\]+|\\[^]?)*)'?/y)![1]!.replaceAll("\\'", "'");
      else if (level < DEEPEST_SUBSTITUTION && this.take(quoted ? /\$\(|`/y : /[$<>]\(|`/y)) {
        this.readList(character === '`' ? '`' : ')', level + 1);
        word += this.source.slice(from, ++this.at);
      } else if (character === '\\') {
        const escaped = this.source[this.at + 1] ?? '';
        word += escaped === '\n' ? '' : quoted && !'$`"\\'.includes(escaped) ? `\\${escaped}` : escaped;
        this.at += 2;
      } else if (character === '"') {
        quoted = !quoted;
        this.at++;
      } else if (!quoted && character === "'") word += this.take(/'([^']*)'?/y)![1];
      else if (!quoted && ' \t\n;&|()<>'.includes(character)) break;
      else word += this.source[this.at++];
    }
    // Always move on, whatever stands here.
    this.at = Math.min(Math.max(this.at, this.source[start] === '\n' ? start : start + 1), this.source.length);
    return word;
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source)?.[0];
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

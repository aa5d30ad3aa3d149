import { lastFirst, splice, type Splice } from '../text/span';
import { parseScript, type SimpleCommand, type Statement } from './parse';

const PRELUDE = `(set -o pipefail) 2>/dev/null && set -o pipefail
planstep_cut_short() { [ "$1" -eq 141 ] || return "$1"; }
planstep_check() { [ "$1" -eq 0 ] || exit "$1"; }
set -e
`;

/**
 * Rewrites a script so that its first failing line fails it. `set -e` alone lets `a && b` and `! a` through, and
 * `pipefail` alone blames a writer that `head` cut short.
 */
export function strictScript(source: string): string {
  const { statements } = parseScript(source);
  const readsStatus = (statement?: Statement): boolean =>
    statement !== undefined && /\$\?|PIPESTATUS/.test(source.slice(statement.start, statement.end));
  const changes: Splice[] = [];
  const insert = (at: number, text: string): number => changes.push({ start: at, end: at, text });

  statements.forEach((statement, index) => {
    // A script that looks at `$?` expects the failure, and needs it left untouched.
    const statusIsRead = readsStatus(statements[index + 1]) && statements[index + 1]!.commands.length < 4;
    const lenient = statusIsRead || readsStatus(statement);
    const afterLenient = readsStatus(statement) && index > 0 && statement.commands.length < 4;
    const writers = statement.commands.filter(
      (command, at) => isCutShort(statement.commands, at) && command.words.length > 0,
    );
    const opening = lenient && !afterLenient ? 'set +e\n' : '';
    const first = writers.find((writer) => writer.start === statement.start);
    insert(statement.start, opening + (first ? '{ ' : ''));
    for (const writer of writers) {
      if (writer !== first) insert(writer.start, '{ ');
      insert(writer.end, ' || planstep_cut_short $?; }');
    }
    if (!statusIsRead) insert(statement.end, `\nplanstep_check $?${lenient ? '; set -e' : ''}`);
  });
  return PRELUDE + lastFirst(changes).reduce(splice, source);
}

function isCutShort(commands: SimpleCommand[], index: number): boolean {
  for (let at = index; commands[at]?.next.replace('|&', '|') === '|' && at - index < 16; at++) {
    const [program, ...rest] = commands[at + 1]?.words ?? [];
    if (program === 'head' || (program === 'grep' && rest.some((flag) => /^-\w*[qm]/.test(flag)))) return true;
  }
  return false;
}

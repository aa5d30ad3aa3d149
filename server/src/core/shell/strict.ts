import { spliceAll, type Splice } from '../text/span';
import { parseScript, type SimpleCommand, type Statement } from './parse';

const PRELUDE = `(set -o pipefail) 2>/dev/null && set -o pipefail
planstep_cut_short() { [ "$1" -eq 141 ] || return "$1"; }
planstep_check() { [ "$1" -eq 0 ] || exit "$1"; }
planstep_status() { return "$1"; }
set -e
`;
// In the middle of a script, `[ -f a ] && b` is a short `if`.
const ASKS = /^(?:\[|\(\(|(?:test|grep|cmp|command|which)$)/;
const LONGEST_PIPELINE = 16;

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
  let optedOut = false;

  statements.forEach((statement, index) => {
    const { commands } = statement;
    optedOut = commands.reduce(optsOut, optedOut);
    // A script that looks at `$?` expects the failure, and needs it left untouched.
    const statusIsRead = readsStatus(statements[index + 1]) && statements[index + 1]!.commands.length < 4;
    const lenient = statusIsRead || readsStatus(statement);
    const afterLenient = readsStatus(statement) && index > 0 && commands.length < 4;
    if (lenient && !afterLenient) insert(statement.start, 'set +e\n');
    commands.forEach((command, at) => {
      const reader = cutShortBy(command);
      if (reader && command.words.length > 0) {
        insert(command.start, '{ ');
        insert(command.end, ' || planstep_cut_short $?; }');
      } else if (reader && endsList(reader, source)) insert(reader.end, ' || planstep_cut_short $?');
      // This keeps the list's status, but as that of a last command, which `set -e` does heed.
      const hidesFailure = command.guard && !ASKS.test(command.guard.words[0] ?? '') && command.words.length > 0;
      if (hidesFailure && !lenient && at < commands.length - 1 && endsList(command, source))
        insert(command.end, ' || planstep_status $?');
    });
    if (!statusIsRead && !optedOut) insert(statement.end, `\nplanstep_check $?${lenient ? '; set -e' : ''}`);
  });
  return PRELUDE + spliceAll(source, changes);
}

/** Whether the script's own `set +e` is in force after this command. */
function optsOut(before: boolean, { words: [program, flags = ''] }: SimpleCommand): boolean {
  return program === 'set' && /^[+-][a-z]*e/.test(flags) ? flags.startsWith('+') : before;
}

const endsList = ({ end }: SimpleCommand, source: string): boolean =>
  /^[ \t]*(?:[;#\n]|$)/.test(source.slice(end, end + 200));

/** The later command in its pipeline that stops reading early. */
function cutShortBy(writer: SimpleCommand): SimpleCommand | undefined {
  let reader = writer.pipesTo;
  for (let hops = 0; reader && hops < LONGEST_PIPELINE; hops++, reader = reader.pipesTo) {
    const [program, ...rest] = reader.words;
    if (program === 'head' || (program === 'grep' && rest.some((flag) => /^-\w*[qm]/.test(flag)))) return reader;
  }
  return undefined;
}

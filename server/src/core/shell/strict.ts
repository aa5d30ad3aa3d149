import { spliceAll, type Splice } from '../text/span';
import { parseScript, type SimpleCommand, type Statement } from './parse';

const PRELUDE = `(set -o pipefail) 2>/dev/null && set -o pipefail
planstep_cut_short() { [ "$1" -eq 141 ] || return "$1"; }
planstep_check() { [ "$1" -eq 0 ] || exit "$1"; }
planstep_status() { return "$1"; }
planstep_none_found() { [ "$1" -eq 1 ] || return "$1"; }
planstep_shown() { [ "$1" -eq 0 ] || planstep_failed=$1; return "$1"; }
set -e
`;
const ENDING = '\nplanstep_status "${planstep_failed:-$?}"';
// In the middle of a script, `[ -f a ] && b` is a short `if`.
const ASKS = /^(?:\[|\(\(|(?:test|grep|cmp|command|which)$)/;
const SEARCH = /^(?:[ef]?grep|rg|ag|ack|git (?:.* )?grep)(?: |$)/;
const LONGEST_PIPELINE = 16;

/**
 * Rewrites a script so that its first failing line fails it. `set -e` alone lets `a && b` and `! a` through, and
 * `pipefail` alone blames a writer that `head` cut short. A status that is only printed, as in `a; echo $?`, still
 * fails the script, at its end.
 */
export function strictScript(source: string): string {
  const { statements } = parseScript(source);
  const readsStatus = (statement?: Statement): boolean =>
    statement !== undefined && /\$\?|PIPESTATUS/.test(source.slice(statement.start, statement.end));
  const changes: Splice[] = [];
  const insert = (at: number, text: string): number => changes.push({ start: at, end: at, text });
  let optedOut = false;
  let showsStatus = false;

  statements.forEach((statement, index) => {
    const { commands } = statement;
    optedOut = commands.reduce(optsOut, optedOut);
    // A script that looks at `$?` expects the failure, and needs it left untouched.
    const statusIsRead = readsStatus(statements[index + 1]) && statements[index + 1]!.commands.length < 4;
    const lenient = statusIsRead || readsStatus(statement);
    const afterLenient = readsStatus(statement) && index > 0 && commands.length < 4;
    if (lenient && !afterLenient) insert(statement.start, 'set +e\n');
    const searches = new Set<SimpleCommand>();
    commands.forEach((command, at) => {
      // A command between backticks may have no place in the source.
      if (command.end === 0) return;
      for (const member of negatedSearch(command)) searches.add(member);
      const reader = cutShortBy(command);
      if (searches.has(command)) changes.push(...expectNoMatch(command));
      else if (printsStatus(command, source)) {
        showsStatus = true;
        insert(command.start, '{ planstep_shown $?; ');
        insert(command.end, '; }');
      } else if (reader && command.words.length > 0) {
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
  return PRELUDE + spliceAll(source, changes) + (showsStatus ? ENDING : '');
}

const printsStatus = ({ words, start, end }: SimpleCommand, source: string): boolean =>
  /^(?:echo|printf)$/.test(words[0] ?? '') &&
  source
    .slice(start, end)
    .replace(/'[^']*'/g, '')
    .includes('$?');

const isSearch = ({ words }: SimpleCommand): boolean => SEARCH.test(words.slice(0, 6).join(' '));

/** The commands of a pipeline such as `! a | grep b`, given its first. Else none. */
function negatedSearch(first: SimpleCommand): SimpleCommand[] {
  if (!first.negation) return [];
  const members = [first];
  for (let next = first.pipesTo; next; next = next.pipesTo) members.push(next);
  return isSearch(members.at(-1)!) ? members : [];
}

/** `!` would also turn an error, such as a missing file, into success. Only "no match" may be. */
function expectNoMatch(command: SimpleCommand): Splice[] {
  const { start, end, negation, pipesTo } = command;
  const withoutNegation = negation ? [{ ...negation, text: '' }] : [];
  if (!isSearch(command)) return withoutNegation;
  const ending = `; then ${pipesTo ? 'true' : 'false'}; else planstep_none_found $?; fi`;
  return [...withoutNegation, { start, end: start, text: 'if ' }, { start: end, end, text: ending }];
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

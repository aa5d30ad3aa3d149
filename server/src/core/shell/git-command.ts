import { commandsOf } from './parse';

/** The subcommand and its arguments, if the words are a call of git. */
export function gitArguments(words: string[]): string[] | undefined {
  if (words[0] !== 'git') return undefined;
  let at = 1;
  while (words[at]?.startsWith('-')) at += /^-[cC]$/.test(words[at]!) ? 2 : 1;
  return words.slice(at);
}

/** The arguments of each call of one git subcommand in a script. */
export function gitCalls(script: string, subcommand: string): string[][] {
  if (!script.includes('git')) return [];
  return commandsOf(script).flatMap(({ words }) => {
    const [name, ...rest] = gitArguments(words) ?? [];
    return name === subcommand ? [rest] : [];
  });
}

/** The subject that `git commit` is given, also through `-m "$(cat <<EOF …)"`. */
export function commitSubject(args: string[]): string | undefined {
  const flag = args.findIndex((arg) => /^-[a-z]*m$|^--message$/.test(arg));
  const message = flag < 0 ? args.find((arg) => arg.startsWith('--message='))?.slice(10) : args[flag + 1];
  const lines = message?.trim().split('\n') ?? [];
  return (lines[0]?.startsWith('$(cat') ? lines[1] : lines[0])?.trim() || undefined;
}

const DISPLAY_FLAG =
  /^(?:--(?:stat|shortstat|numstat|name-status|name-only|oneline|compact-summary|summary|format|pretty|color|no-color)\b.*|-s|-z)$/;
const SAFE_ARGUMENT = /^(?:--(?:cached|staged|no-renames|diff-filter=\w+)?|-\d+|-n|[^-$`*].*)$/;

/** For a command that lists files, the git arguments that list the same files in full, one per NUL. */
export function fileListQuery(script: string): string[] | undefined {
  if (!script.includes('git')) return undefined;
  const commands = commandsOf(script);
  const [name = '', ...rest] = (commands.length === 1 && gitArguments(commands[0]!.words)) || [];
  if (name === 'status')
    return [
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '-uall',
      '--',
      ...rest.filter((arg) => !arg.startsWith('-')),
    ];
  const kept = rest.filter((arg) => !DISPLAY_FLAG.test(arg));
  if (!/^(?:diff|show|log)$/.test(name) || !kept.every((arg) => SAFE_ARGUMENT.test(arg))) return undefined;
  return [name, '--name-only', '-z', '--no-renames', ...(name === 'diff' ? [] : ['--format=']), ...kept];
}

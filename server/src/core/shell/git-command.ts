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

const LISTS_FILES = /^--(?:stat|numstat|name-status|name-only|compact-summary)\b/;
const DISPLAY_FLAG = /^(?:--(?:summary|oneline|format|pretty|color|no-color|short|porcelain|branch|long)\b.*|-z)$/;
/** Those that choose which files are listed, and write nothing. */
const CHOOSES_FILES =
  /^(?:--(?:cached|staged|no-renames|relative|diff-filter=\w+|ignored(?:=\w+)?|untracked-files(?:=\w+)?)?|-u\w*|-M|-\d+|-n|[^-$`*][^$`*]*)$/;

export interface FileListQuery {
  subcommand: string;
  /** For git, to list the same files in full, one per NUL. */
  args: string[];
}

/** For a script that is one git command that lists files. Of any flag that is not known, nothing is assumed. */
export function fileListQuery(script: string): FileListQuery | undefined {
  if (!script.includes('git')) return undefined;
  const commands = commandsOf(script);
  const words = commands.length === 1 && /^\s*git /.test(script) ? commands[0]!.words : [];
  const [subcommand = '', ...rest] = gitArguments(words) ?? [];
  const options = words.slice(1, words.length - rest.length - 1).filter((word) => word !== '--no-pager');
  const isPlain =
    options.length === 0 || (options.length === 2 && options[0] === '-C' && !/^~|[$`*]/.test(options[1]!));
  const isStatus = subcommand === 'status';
  const kept = rest.filter((arg) => !DISPLAY_FLAG.test(arg) && !(isStatus ? /^-[sb]+$/ : LISTS_FILES).test(arg));
  if (!isPlain || !kept.every((arg) => CHOOSES_FILES.test(arg))) return undefined;
  if (isStatus)
    return { subcommand, args: [...options, 'status', '--porcelain', '-z', '--no-renames', '-uall', ...kept] };
  const isListing =
    subcommand === 'diff' || (/^(?:show|log)$/.test(subcommand) && rest.some((arg) => LISTS_FILES.test(arg)));
  const format = subcommand === 'diff' ? [] : ['--format='];
  return isListing
    ? { subcommand, args: [...options, subcommand, '--name-only', '-z', ...format, ...kept] }
    : undefined;
}

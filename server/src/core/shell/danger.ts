import { baseName, fromRoot, isAbsolute, joinPath, LONGEST_PATH, tidyPath } from '../text/paths';
import { commandsOf, parseScript, isPipe, type SimpleCommand } from './parse';
import { gitArguments } from './git-command';

interface Call {
  program: string;
  args: string[];
  /** Relative to the root, or absolute. */
  folder: string;
  root: string;
}

const SHELL = /^(?:ba|z|da|k|fi)?sh$/;
const INTERPRETER = /^(?:(?:ba|z|da|k|fi)?sh|python[\d.]*|node|perl|ruby|eval|source)$/;
const DOWNLOAD = /^(?:curl|wget)$/;
const WRAPPER = /^(?:env|command|exec|nohup|nice|timeout|xargs)$/;
// A script inside a script is read once more for each level around it.
const MOST_READINGS = 5;

const git = ({ program, args }: Call, subcommand: string, flag = /(?:)/): boolean => {
  const [name, ...rest] = (program === 'git' && gitArguments([program, ...args])) || [];
  return name === subcommand && ['', ...rest].some((argument) => flag.test(argument));
};

const DANGERS: { reason: string; holds(call: Call): boolean }[] = [
  { reason: 'pushes to a remote', holds: (call) => git(call, 'push') },
  {
    reason: 'discards uncommitted work',
    holds: (call) => git(call, 'reset', /^--hard$/) || git(call, 'clean', /^-\w*f|^--force$/),
  },
  {
    reason: 'discards uncommitted work',
    holds: (call) => git(call, 'checkout', /^(?:\.|-f|--force)$/) || git(call, 'restore', /^\.$/),
  },
  { reason: 'deletes a branch', holds: (call) => git(call, 'branch', /^-D$/) },
  { reason: 'runs as another user', holds: ({ program }) => /^(?:sudo|doas|su)$/.test(program) },
  {
    reason: 'publishes a package',
    holds: ({ program, args }) => /^(?:npm|pnpm|yarn|cargo)$/.test(program) && args[0] === 'publish',
  },
  {
    reason: 'overwrites a device',
    holds: ({ program, args }) => /^mkfs/.test(program) || args.some((arg) => /^of=\/dev\/(?!null)/.test(arg)),
  },
  {
    reason: 'removes a folder outside the root, or the root itself',
    holds: (call) =>
      call.program === 'rm' &&
      call.args.some((arg) => /^-\w*r|^--recursive$/i.test(arg)) &&
      call.args.some((arg) => !arg.startsWith('-') && leavesRoot(arg, call)),
  },
];

/** Why a command should be confirmed before it runs. This is a courtesy, not a sandbox. */
export function dangersOf(script: string, root: string): string[] {
  const reasons = new Set<string>();
  const scripts = new Set([script]);
  let allowance = script.length * MOST_READINGS;
  // The set grows as it is read, by the scripts that `sh -c` and `eval` are given.
  for (const text of scripts) {
    allowance -= text.length;
    if (allowance < 0 || parseScript(text).isTooDeep) return [...reasons, 'nests scripts too deeply to be checked'];
    const commands = commandsOf(text);
    for (const call of callsOf(commands, root)) {
      for (const danger of DANGERS) if (danger.holds(call)) reasons.add(danger.reason);
      if (runsText(call)) for (const arg of call.args) scripts.add(arg);
    }
    if (runsDownload(commands)) reasons.add('runs a download as a script');
  }
  return [...reasons];
}

function callsOf(commands: SimpleCommand[], root: string): Call[] {
  let folder = '';
  return commands.map((command) => {
    const [program = '', ...args] = unwrap(command.words);
    if (program === 'cd' || program === 'pushd') {
      const to = args.find((arg) => !/^-./.test(arg)) ?? '';
      folder = /^-?$|^[$~]/.test(to) || folder.length > LONGEST_PATH ? '/' : joinPath(folder, to);
    }
    return { program: baseName(program), args, folder, root };
  });
}

const runsText = ({ program, args }: Call): boolean =>
  program === 'eval' || (SHELL.test(program) && args.some((arg) => /^-\w*c$/.test(arg)));

function unwrap(words: string[]): string[] {
  if (!WRAPPER.test(words[0] ?? '') || (words[0] === 'command' && /^-v$/i.test(words[1] ?? ''))) return words;
  const program = words.findIndex((word) => !WRAPPER.test(word) && !/^-|=|^\d|^\{\}$|^[A-Z]+$/.test(word));
  return program < 0 ? [] : words.slice(program);
}

function runsDownload(commands: SimpleCommand[]): boolean {
  let piped = false;
  let downloaded = false;
  return commands.some((command) => {
    const [program = '', ...args] = unwrap(command.words);
    const readsInput = SHELL.test(baseName(program)) || args.every((arg) => arg === '-');
    const substituted = args.some((arg) => /^(?:[$<]\(|`)\s*(?:curl|wget)\b/.test(arg));
    if (INTERPRETER.test(baseName(program)) && (substituted || (piped && readsInput))) return true;
    // A group has no words, and comes right after its last command.
    if (program !== '') downloaded = DOWNLOAD.test(baseName(program));
    piped = (piped || downloaded) && isPipe(command.next);
    return false;
  });
}

function leavesRoot(argument: string, { folder, root }: Call): boolean {
  if (/^[$~`]/.test(argument)) return true;
  const path = fromRoot(tidyPath(root), joinPath(folder, argument));
  return isAbsolute(path) || /^(?:\.\.|\.git)(?:\/|$)|^\*?$/.test(path);
}

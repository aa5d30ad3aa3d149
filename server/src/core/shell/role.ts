import { baseName } from '../text/paths';
import { wordSet } from '../text/words';
import { commandsOf } from './parse';
import { purposeOfWords, wrappedBy } from './purpose';

/** What a command's output and exit status can show. `build` takes in linters and formatters. */
export type Role = 'test' | 'build' | 'search' | 'view' | 'set-up' | 'other';

const SEARCHES = wordSet('grep egrep fgrep rg ag ack');
const SHELL_SET_UP = wordSet('cd export source . set unset pushd popd sleep true');
const RUNNERS = wordSet('pytest unittest jest vitest mocha ava rspec phpunit prove bats tox ctest');
/** What they are given is a task, as in `npm run lint`, and not a file to check. */
const TAKES_TASKS =
  /^(?:p?npm|yarn|bun|deno|make|just|task|mvnw?|gradlew?|dotnet|mix|swift|rake|rails|turbo|nx|zig|flutter|dart|playwright|bazel|composer|ng)$/;
const INTERPRETER = /^(?:(?:ba|da|z)?sh|node|tsx|ts-node|python[\d.]*|ruby|perl|php)$/;
const NAMES_TESTS = /(?:^|[/.:_-])(?:tests?|specs?|e2e|nextest|gate)(?:$|[/.:_-])/;
const INSTALLS = /^(?:install|i|ci|add|remove|uninstall|get|mod|sync|update|init|generate)$/;

/** The words from the program that does the work: `uv run --with x pytest -q` is `pytest -q`. */
export function unwrapped(words: string[]): string[] {
  const [first = '', ...args] = words;
  const program = baseName(first);
  const inner = wrappedBy(program, args);
  const takesRunner =
    (inner !== undefined || TAKES_TASKS.test(program)) && !args.slice(0, 2).some((arg) => INSTALLS.test(arg));
  const runner = takesRunner ? args.findIndex((arg, at) => RUNNERS.has(arg) && args[at - 1] !== '--with') : -1;
  if (runner >= 0) return args.slice(runner);
  return inner?.length ? unwrapped(inner) : words;
}

export function roleOf(words: string[]): Role {
  const own = unwrapped(words);
  const [first = '', ...args] = own;
  const program = baseName(first);
  const operands = args.filter((arg) => !/^[-+]/.test(arg));
  if (SEARCHES.has(program) || (program === 'git' && operands[0] === 'grep')) return 'search';
  if (program === '' || SHELL_SET_UP.has(program)) return 'set-up';
  const purpose = purposeOfWords(own);
  if (purpose === 'reads') return 'view';
  if (purpose === 'writes' || program === 'git') return 'set-up';
  if (purpose === 'other') return operands.slice(0, 2).some((word) => INSTALLS.test(word)) ? 'set-up' : 'other';
  if (RUNNERS.has(program) || (program === 'node' && args.includes('--test'))) return 'test';
  if (INTERPRETER.test(program) && /^(?:-n|--check)$/.test(args[0] ?? '')) return 'build';
  const isScript =
    INTERPRETER.test(program) || (/[/.]/.test(first) && !TAKES_TASKS.test(program) && !first.includes('bin/'));
  if (isScript) return [first, ...operands.slice(0, 2)].some((word) => NAMES_TESTS.test(word)) ? 'test' : 'other';
  const tasks = /^(?:cargo|go)$/.test(program) ? operands.slice(0, 1) : TAKES_TASKS.test(program) ? operands : [];
  if (program === 'make' && tasks.includes('check')) return 'test';
  return tasks.some((task) => NAMES_TESTS.test(task)) && !args.includes('--no-run') ? 'test' : 'build';
}

/** The role of each command of a script, less those that set things up or only filter another's output. */
export function rolesIn(script: string): Role[] {
  const commands = commandsOf(script);
  const filters = new Set(commands.map(({ pipesTo }) => pipesTo));
  return commands
    .filter((command) => !filters.has(command) && !/^(?:echo|printf)$/.test(command.words[0] ?? ''))
    .map(({ words }) => roleOf(words))
    .filter((role) => role !== 'set-up');
}

export const runsTests = (script: string): boolean => rolesIn(script).includes('test');

import { baseName } from '../text/paths';
import { wordSet } from '../text/words';
import { gitArguments } from './git-command';
import { commandsOf, type SimpleCommand } from './parse';

/**
 * What a command is for. All but `other` are safe to repeat. In a script, the last of these that occurs decides.
 *
 * - `reads`: a search, a git listing, `cat`.
 * - `formats`: a formatter that rewrites files.
 * - `checks`: a test, a build, a linter, the gate.
 * - `writes`: a plain file tool, such as `cp`.
 * - `other`: anything else, such as an install or a migration.
 */
const PURPOSES = ['reads', 'formats', 'checks', 'writes', 'other'] as const;

export type Purpose = (typeof PURPOSES)[number];

const READERS =
  wordSet(`: [ ag awk basename cat cd cmp column comm cut date diff dirname du echo egrep exit export false
  fd fgrep file find grep head jq ls md5sum nl nm od printenv printf pwd readlink realpath rg sed seq set sha1sum
  sha256sum shasum sleep sort stat tail test tr tree true type uniq wc which`);
const FILE_TOOLS = wordSet('chmod cp ln mkdir mv rm rmdir tee touch');
const FORMATTERS = wordSet('black clang-format dprint gofmt gofumpt goimports isort prettier rustfmt shfmt yapf');
const CHECKERS =
  wordSet(`actionlint ava bats biome c++ cc clang clang++ ctest eslint flake8 g++ gcc golangci-lint hadolint
  javac jest markdownlint mocha mypy oxlint phpstan phpunit prove py_compile pylint pyright pytest rspec rubocop ruff
  rustc shellcheck staticcheck stylelint svelte-check swiftlint tox tsc unittest vitest vue-tsc yamllint`);
/** These run the program that follows them. */
const WRAPPERS = wordSet('bunx command env exec nice npx pnpx time timeout uvx xargs');
const ENVIRONMENTS = wordSet('bundle hatch pdm pipenv poetry uv');
/** These run a script or a target, whose name says what it is for. */
const INTERPRETERS = wordSet('bash dash node perl php python python3 ruby sh ts-node tsx zsh');
const TASK_RUNNERS = wordSet(`bazel bun cargo composer dart deno dotnet flutter go gradle gradlew just make mix mvn mvnw
  next ng npm nx playwright pnpm rails rake swift task turbo vite yarn zig`);
const FLAGS_WITH_VALUE = wordSet('-C -F -f -w --cwd --dir --filter --manifest-path --prefix --workspace workspace');

const GIT_LISTINGS = wordSet(`blame cat-file check-ignore describe diff grep log ls-files ls-tree merge-base rev-list
  rev-parse shortlog show status`);
const CHECK_WORDS = wordSet(`analyze build check checks clippy compile e2e gate lint nextest spec specs test tests
  typecheck vet`);
const FORMAT_WORDS = wordSet('fmt format');
/** Beside one of these, "test" names what is acted on: `db:migrate:test`, `deploy-test.sh`. */
const ACTION_WORDS = wordSet('create db deploy drop init install migrate publish push release reset seed setup upload');

export function purposeOf(script: string): Purpose {
  const ranks = commandsOf(script).map((command) => PURPOSES.indexOf(purposeOfCommand(command)));
  return PURPOSES[ranks.reduce((highest, rank) => Math.max(highest, rank), 0)]!;
}

function purposeOfCommand({ words, writes }: SimpleCommand): Purpose {
  const purpose = purposeOfWords(words);
  const keepsOutput = writes.some((file) => !file.startsWith('/dev/'));
  return keepsOutput && purpose === 'reads' ? 'writes' : purpose;
}

export function purposeOfWords(words: string[]): Purpose {
  const [first = ':', ...args] = words;
  const program = baseName(first);
  if (/^(?:\[\[|\(\()/.test(first)) return 'reads';
  const wrapped = wrappedBy(program, args);
  if (wrapped) return purposeOfWords(wrapped);
  if (program === 'git') return purposeOfGit(gitArguments(['git', ...args])!);
  if (args.length === 1 && args[0] === '--version') return 'reads';
  if (program === 'find' && args.some((arg) => /^-(?:exec|ok|delete)/.test(arg))) return 'other';
  if (program === 'sed' && args.some((arg) => /^-\w*i|^--in-place/.test(arg))) return 'writes';
  if (READERS.has(program)) return 'reads';
  if (FILE_TOOLS.has(program)) return 'writes';
  if (FORMATTERS.has(program)) return onlyChecks(args) ? 'checks' : 'formats';
  if (CHECKERS.has(program)) return args.some((arg) => /^(?:--fix|--write|format)$/.test(arg)) ? 'formats' : 'checks';
  if (TASK_RUNNERS.has(program)) return purposeOfTask(program, args);
  if (!INTERPRETERS.has(program)) return /[/.]/.test(first) ? purposeOfName(first, args) : 'other';
  if (args.some((arg) => /^(?:--test|--check|-n)$/.test(arg))) return 'checks';
  const [script, target] = args.filter((arg) => !arg.startsWith('-'));
  if (script === undefined || args.some((arg) => /^-[cep]$/.test(arg))) return 'other';
  return purposeOfName(baseName(script) === 'manage.py' ? (target ?? '') : script, args);
}

export function wrappedBy(program: string, args: string[]): string[] | undefined {
  const isRunner = ENVIRONMENTS.has(program) ? /^(?:run|exec)$/.test(args[0] ?? '') : args[0] === 'exec';
  const isModule = program.startsWith('python') && args[0] === '-m';
  if (!isRunner && !isModule && !WRAPPERS.has(program)) return undefined;
  const rest = isRunner ? args.slice(1) : args;
  const start = rest.findIndex((arg) => !/^-|=|^\d/.test(arg));
  return start < 0 ? [] : rest.slice(start);
}

function purposeOfGit([name = '', ...args]: string[]): Purpose {
  const listsBranches = name === 'branch' && args.every((arg) => /^(?:-[arv]+|--show-current|--list)$/.test(arg));
  if (GIT_LISTINGS.has(name) || listsBranches) return 'reads';
  return /^(?:add|mv|rm)$/.test(name) ? 'writes' : 'other';
}

function purposeOfTask(program: string, args: string[]): Purpose {
  const operands = args.filter((arg, at) => !/^[-+]|=/.test(arg) && !FLAGS_WITH_VALUE.has(args[at - 1] ?? ''));
  const runsScript = /^run(?:-script)?$/.test(operands[0] ?? '') && program !== 'cargo' && program !== 'go';
  const targets = operands.filter((arg) => arg !== 'workspace').slice(runsScript ? 1 : 0);
  if (program === 'make') {
    const purposes = targets.map((target) => (/^(?:all|clean)$/.test(target) ? 'checks' : purposeOfName(target, args)));
    return purposes.includes('other') ? 'other' : purposes.includes('formats') ? 'formats' : 'checks';
  }
  const [target = ''] = targets;
  return CHECKERS.has(target) || FORMATTERS.has(target)
    ? purposeOfWords([target, ...args])
    : purposeOfName(target, args);
}

/** A script or target, by the words of its name: `test.sh`, `lint:css`, `tests/parser.py`. */
function purposeOfName(name: string, args: string[]): Purpose {
  const wordsIn = (text: string): string[] =>
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[^a-z\d]+/);
  const words = wordsIn(baseName(name));
  const isTestFile = /^test_|[._](?:test|spec)\.\w+$/.test(baseName(name)) && !/\.sh$/.test(name);
  if (!isTestFile && words.some((word) => ACTION_WORDS.has(word))) return 'other';
  if (!isTestFile && words.some((word) => FORMAT_WORDS.has(word)))
    return words.includes('check') || onlyChecks(args) ? 'checks' : 'formats';
  return words.some((word) => CHECK_WORDS.has(word)) || /(?:^|\/)tests?\//.test(name) ? 'checks' : 'other';
}

const onlyChecks = (args: string[]): boolean =>
  args.some((arg) => /^(?:--check|--diff|--dry-run|-[cdl])$/.test(arg)) && !args.includes('-w');

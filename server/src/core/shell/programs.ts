import { wordSet } from '../text/words';

/** Programs whose name is not also an everyday word in code or output. */
const PROGRAMS = wordSet(`
  actionlint ansible ansible-playbook apt apt-get awk aws bash bats bazel biome black brew bun bundle bunx cabal cargo cat cc
  cd chmod chown clang clang++ cmake cmp composer cp ctest curl dart dash deno diff docker docker-compose dotnet du echo elixir
  env eslint flake8 flutter g++ gcc gcloud gem gh git gofmt golangci-lint gradle grep head helm isort java javac jest jq
  julia kubectl ln ls lua luarocks make md5sum meson mix mkdir mocha mv mvn mypy ninja nix nm node nox npm npx od perl php
  phpunit pip pip3 pipx pnpm poetry pre-commit prettier printf prove psql pyright pytest python python3 rails rake rg rm
  rmdir rspec rsync ruby rubocop ruff rustc rustfmt rustup sed seq sh sha256sum shellcheck sleep sqlite3 ssh staticcheck sudo swift
  tail tar tee terraform touch tox tr tsc tsx uniq unzip uv uvx valgrind vitest wc wget xargs xcodebuild xxd yarn zig zsh`);

/** Everyday words that are programs only with arguments of the right shape. */
const SHAPES: Record<string, RegExp> = {
  go: /^(?:build|test|vet|run|fmt|mod|get|generate|install|list|tool|version)\b/,
  test: /^(?:-[a-z] |! |"?\$)/,
  find: /^\S+ -/,
  sort: /^-|^\S+\.\w+/,
  cut: /^-/,
  stat: /^-/,
  just: /^[\w-]+$/,
  task: /^[a-z][\w:-]*$/,
  timeout: /^\d+\w? \S/,
  time: /^(?:\.\/|cargo|npm|make|go|python)/,
  export: /^[A-Z_]+=/,
  source: /^\S+$/,
};

const COMPLETE_ALONE = wordSet(
  'make pytest tox nox jest mocha vitest tsc prove ctest rspec rake phpunit ninja ls true false pwd',
);
const ASSIGNMENTS = /^(?:[A-Z_][A-Z0-9_]*=(?:"[^"]*"|'[^']*'|\S*) +)+/;
// A program's name at the start of its own message, as in "make: *** No rule" or "npm ERR! code 1".
const MESSAGE = /^\S+(?: [\w-]+)?: |^npm (?:ERR!|WARN|error|warn) |^\S+ (?:=|==|=>|->) /;
const IS_PHRASE = /^(?=[a-z ]+$)(?:.* )?(?:an?|the|is|are|of|its|with|not|no|and|when|at|by|in|on|to) \w/;

/** Whether text starts with a known program, or is the path of one. `perhaps` is a word that could also be a name. */
export function readsAsCommand(text: string): 'surely' | 'perhaps' | undefined {
  const line = text
    .trim()
    .replace(/^(?:\$ |! |\( ?)/, '')
    .replace(ASSIGNMENTS, '');
  const [, program = '', args = ''] = /^(\S*)\s*(.*)/s.exec(line)!;
  if (MESSAGE.test(line) && !/^(?:echo|printf|grep)$/.test(program)) return undefined;
  // A test may be named "tail shares a line".
  if (IS_PHRASE.test(args) && !/^(?:echo|printf)$/.test(program)) return undefined;
  if (PROGRAMS.has(program.replace(/^python3\.\d+$/, 'python')) && args !== '') return 'surely';
  if (Object.hasOwn(SHAPES, program) && SHAPES[program]!.test(args)) return 'surely';
  if (COMPLETE_ALONE.has(program)) return 'perhaps';
  if (!/^[\w.-]+(?:\/[\w.-]+)+$/.test(program) || /\.(?!(?:sh|bash|py|pl|rb)$)\w+$/.test(program)) return undefined;
  if (program.startsWith('./')) return args === '' ? 'perhaps' : 'surely';
  return args !== '' || /(?:^|\/)\.?bin\//.test(program) ? 'perhaps' : undefined;
}

export const runsGate = (command: string): boolean =>
  /^(?!grep|cat|git|cp)\S*(?: \S+){0,3}?[ /:]gate(?:\.\w+)?(?: |$)/.test(command);

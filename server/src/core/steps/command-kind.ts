/** What a command is for, which limits what words about it can mean: a number beside `grep` counts no tests. */
export type CommandKind = 'search' | 'git' | 'tests' | 'build' | 'program';

const KINDS: [CommandKind, RegExp][] = [
  ['search', /(?:^|\| ?)(?:(?:git )?[ef]?grep|rg|wc|ls|find|nm)\b[^|]*$/],
  ['git', /^git /],
  ['build', /^(?:cp|mkdir|mv|chmod) /],
  ['program', /^(?:cargo|go) run\b|^\S+ -[ce] ['"]/],
  ['build', /^(?:cargo|go) (?!test|nextest)|--check\b|py_compile|compileall|^(?:ba|da)?sh -n |^perl\b.* -w?c /],
  [
    'tests',
    /(?<![a-z])(?:py|unit|vi|c)?tests?\b|\b(?:gate|prove|jest|mocha|bats|rspec|tox|make (?:-\w+ )*check)\b|(?:^| |\.\/)t\/|\.t\b/,
  ],
  [
    'build',
    /\b(?:make|g?cc|clang|g\+\+|rustc|tsc|\w*lint|gofmt|\w+check|mypy|pyright|ruff|flake8|black|prettier|build)(?: |$)/,
  ],
];

export const kindOf = (command = ''): CommandKind =>
  KINDS.find(([, pattern]) => pattern.test(command.slice(0, 1000)))?.[0] ?? 'program';

/** `grep -c` and `wc -l` print how many lines there are, and not the lines. */
export const printsCount = (command = ''): boolean => /\b(?:grep|rg) (?:-\w+ )*-\w*c|\bwc -l\b/.test(command);

/** A search whose lines are the names of files. */
export const listsFiles = (command = ''): boolean =>
  /^(?:(?:git )?grep|rg) (?:-\S+ )*-[a-zA-Z]*[lL]|^(?:ls|find|git ls-files)\b[^|]*$/.test(command);

export const runsGate = (command: string): boolean =>
  /^(?!grep|cat|git|cp)\S*(?: \S+){0,3}?[ /:]gate(?:\.\w+)?(?: |$)/.test(command);

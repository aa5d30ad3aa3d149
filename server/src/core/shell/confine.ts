import { shellWord } from '../command-line';
import { escapeRegExp } from '../text/words';

/**
 * A script that works in `clone` wherever it would have worked in one of the user's work trees. Their paths are
 * replaced in its text and in variables that hold just such a path, and `cd` is turned aside when it leads into one
 * in any other way: by `~`, a link or a computed name.
 */
export function confined(
  script: string,
  workTrees: string[],
  clone: string,
  env: Record<string, string | undefined>,
): string {
  const longestFirst = workTrees.toSorted((a, b) => b.length - a.length);
  const anyTree = new RegExp(`(?<![\\w./-])(?:${longestFirst.map(escapeRegExp).join('|')})(?![\\w.-])`, 'g');
  const variables = Object.keys(env).filter(
    (name) => /^(?!PWD$)[A-Za-z_]\w*$/.test(name) && workTrees.includes(env[name]!),
  );
  const inClone = shellWord(clone);
  const redirects = longestFirst
    .map(shellWord)
    .map((tree) => `${tree}/*) command cd ${inClone}/"\${1#${tree}/}" || { command cd ${inClone}; return 1; };;`);
  const prelude = [
    ...variables.map((name) => `${name}=${inClone}`),
    `planstep_stay() { set -- "$(pwd -P)/"; case "$1" in ${inClone}/*) ;; ${redirects.join(' ')} esac; }`,
    'cd() { command cd "$@" && planstep_stay; }',
    'pushd() { command pushd "$@" && planstep_stay; }',
    'if [ -n "$BASH_VERSION" ]; then export -f planstep_stay cd pushd; fi',
    'planstep_stay || exit',
  ];
  // On one line, so that the shell's messages keep the script's line numbers.
  return `${prelude.join('; ')}; ${script.replace(anyTree, (tree, at: number) => (script.startsWith(clone, at) ? tree : clone))}`;
}

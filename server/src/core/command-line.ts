export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A planstep command line that is safe to paste into a shell. */
export function suggest(...words: (string | number)[]): string {
  // The word after the command is a flag or a plan, and a plan must not be taken for a flag.
  const asPath = (word: string, at: number): string => (at === 1 && /^-.*\./.test(word) ? `./${word}` : word);
  return ['planstep', ...words.map(String).map(asPath).map(shellWord)].join(' ');
}

/** The words that `suggest` was given. */
export const wordsOfSuggestion = (line: string): string[] =>
  (line.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3'),
  );

import { baseName, joinPath, LONGEST_PATH } from '../text/paths';
import { gitArguments } from './git-command';
import { commandsOf } from './parse';

/** What a script is known to do to files. `writes` changes a file or folder in a way that cannot be simulated. */
export type Effect =
  | { kind: 'copy'; from: string; to: string; intoFolder: boolean; contentsOnly: boolean; recursive: boolean }
  /** `copiesOf` is the pattern of a copy, such as `given/*.py`. */
  | { kind: 'writes'; path: string; copiesOf?: string };

const COMPUTED = /[$`*?{]/;
const MAY_WRITE = /rm|mv|touch|tee|sed|perl|cp|>/;

export function effectsOf(script: string): Effect[] {
  if (!MAY_WRITE.test(script)) return [];
  const effects: Effect[] = [];
  let folder = '';
  for (const { words, writes } of commandsOf(script)) {
    const [program = '', ...args] = gitArguments(words) ?? words;
    const operands = args.filter((arg) => !arg.startsWith('-'));
    let written = writes;
    if (program === 'cd') folder = folder.length > LONGEST_PATH ? '/' : joinPath(folder, operands[0] ?? '/');
    if (/^(?:rm|mv|touch|tee)$/.test(program)) written = written.concat(operands);
    if (/^(?:sed|perl)$/.test(program) && args.some((arg) => /^-\w*i|^--in-place/.test(arg)))
      written = written.concat(operands.slice(1));
    if (program === 'cp' && operands.length > 1) {
      const to = operands.pop()!;
      const recursive = args.some((arg) => /^-\w*[ra]/i.test(arg));
      const intoFolder = operands.length > 1 || /(?:^|\/)\.?$/.test(to);
      for (const from of operands) {
        if (COMPUTED.test(from + to + folder))
          effects.push({ kind: 'writes', path: joinPath(folder, to), copiesOf: joinPath(folder, from) });
        else {
          const contentsOnly = baseName(from) === '.';
          const paths = { from: joinPath(folder, from), to: joinPath(folder, to) };
          effects.push({ kind: 'copy', ...paths, intoFolder, contentsOnly, recursive });
        }
      }
    }
    for (const path of written)
      if (!path.startsWith('/dev/')) effects.push({ kind: 'writes', path: joinPath(folder, path) });
  }
  return effects;
}

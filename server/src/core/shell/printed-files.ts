import { baseName, joinPath } from '../text/paths';
import { commandsOf } from './parse';

const PRINTS_FILES = /^(?:cat|head|tail|less|more|nl|sort|uniq|cut|[ef]?grep|rg|sed|awk|diff|jq|yq)$/;

/** The names in a script that may be files whose text it prints. */
export function printedFiles(script: string, startFolder: string): string[] {
  let folder = startFolder;
  return commandsOf(script).flatMap(({ words: [program = '', ...args], writes }) => {
    if (program === 'cd') folder = joinPath(folder, args[0] ?? '/');
    const onlyCounts = /grep|rg/.test(program) && args.some((arg) => /^-[a-zA-Z]*[cql]/.test(arg));
    if (!PRINTS_FILES.test(baseName(program)) || onlyCounts || writes.length > 0) return [];
    return args.filter((arg) => !arg.startsWith('-')).map((arg) => joinPath(folder, arg));
  });
}

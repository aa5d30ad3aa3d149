import { fromRoot, isAbsolute, joinPath, LONGEST_PATH } from '../text/paths';
import { commandsOf, parseScript } from './parse';

/** Whether a script does nothing but `cd` and `export`, so that it is there for the commands after it. */
export function onlySetsUp(script: string): boolean {
  if (!/^\s*(?:cd|export)\s/m.test(script)) return false;
  const { statements } = parseScript(script);
  const isOutermost = (at: number, commands: { start: number; end: number }[]): boolean =>
    !commands.slice(0, at).some(({ end }) => end > commands[at]!.start);
  return statements.every(({ commands }) =>
    commands.every(({ words }, at) => words[0] === 'cd' || words[0] === 'export' || !isOutermost(at, commands)),
  );
}

export const exportedNames = (script: string): string[] =>
  commandsOf(script).flatMap(({ words: [program, ...args] }) =>
    program === 'export' ? args.flatMap((arg) => /^[A-Za-z_]\w*(?=\+?=|$)/.exec(arg)?.[0] ?? []) : [],
  );

export interface Travel {
  /** Where the script ends: relative to the root, or else absolute or with a leading `..`. */
  folder: string;
  /** The folders outside the root that it changes to, as it spells them. */
  outside: string[];
}

/** Follows a script's `cd`, `pushd` and `git -C`. A folder that it computes is taken to be the root. */
export function travelOf(script: string, start: string, root: string): Travel {
  const travel: Travel = { folder: start, outside: [] };
  if (!/\b(?:cd|pushd|git -C)\b/.test(script)) return travel;
  let previous = start;
  const reach = (name: string): string => {
    const isComputed = /[$`]/.test(name) && !HOME.test(name);
    if (isComputed || travel.folder.length > LONGEST_PATH) return '';
    const spelled = HOME.test(name) ? name.replace(HOME, '~/') : name;
    const folder = fromRoot(
      root,
      isAbsolute(spelled) ? joinPath('', spelled) : joinPath(root, joinPath(travel.folder, spelled)),
    );
    if (isAbsolute(folder) || folder === '~') travel.outside.push(name);
    return folder;
  };
  for (const { words } of commandsOf(script)) {
    const [program, ...args] = words;
    const operand = args.find((arg) => !/^-./.test(arg)) ?? '~';
    if (program === 'git' && args[0] === '-C' && args[1] !== undefined) reach(args[1]);
    else if (program === 'popd' || (program === 'cd' && operand === '-'))
      [travel.folder, previous] = [previous, travel.folder];
    else if (program === 'cd' || program === 'pushd') [travel.folder, previous] = [reach(operand), travel.folder];
  }
  return travel;
}

const HOME = /^(?:~|\$HOME|\$\{HOME\})(?:\/|$)/;

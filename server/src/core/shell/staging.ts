import { joinPath } from '../text/paths';
import { gitArguments } from './git-command';
import { commandsOf } from './parse';

/** A call of git that changes the index and nothing else, and the folder that it is made in. */
export interface IndexChange {
  folder: string;
  args: string[];
}

/** How scripts, each of which starts at the root, fill the index up to their first commit. */
export interface Staging {
  changes: IndexChange[];
  /** The folder of the commit. Undefined if they make none. */
  commitsIn?: string;
  /** False when something else runs on the way, or a name is computed, so that the commit may hold more. */
  isComplete: boolean;
}

const COMMIT_FLAG_WITH_VALUE =
  /^(?:-[a-z]*[mFCct]|--(?:message|file|author|date|reuse-message|reedit-message|fixup|squash|template|cleanup|trailer))$/;
const ASKS_A_PERSON = /^(?:-[a-zA-Z]*[pie][a-zA-Z]*|--(?:patch|interactive|edit))$/;
const ONLY_LOOKS = /^(?:status|diff|log|show|branch|rev-parse|ls-files)$/;

function commitChanges(args: string[]): string[][] {
  const flags: string[] = [];
  const paths: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === '--') {
      paths.push(...args.slice(at + 1));
      break;
    }
    (arg.startsWith('-') ? flags : paths).push(arg);
    if (COMMIT_FLAG_WITH_VALUE.test(arg)) at++;
  }
  if (flags.some((flag) => /^-[nqsv]*a|^--all$/.test(flag))) return [['add', '--update', '--', ':/']];
  if (paths.length === 0) return [];
  // A commit of named files leaves out whatever else is staged.
  const only = flags.some((flag) => /^-i$|^--include$/.test(flag)) ? [] : [['read-tree', 'HEAD']];
  return [...only, ['add', '--', ...paths]];
}

/** What a call of git does to the index, as calls that touch neither the files nor a ref. */
function indexChanges([name = '', ...args]: string[]): string[][] | undefined {
  if (name === 'commit') return commitChanges(args);
  if (name === 'add') return args.some((arg) => ASKS_A_PERSON.test(arg)) ? undefined : [['add', ...args]];
  if (name === 'rm' && args.includes('--cached')) return [['rm', ...args]];
  const paths = args.filter((arg) => !arg.startsWith('-') && arg !== 'HEAD');
  const flags = args.filter((arg) => arg.startsWith('-') && !/^(?:--|-q|--quiet)$/.test(arg)).join(' ');
  if ((name === 'reset' && flags === '') || (name === 'restore' && /^(?:--staged|-S)$/.test(flags)))
    return [['restore', '--staged', '--', ...(paths.length > 0 ? paths : [':/'])]];
  return ONLY_LOOKS.test(name) ? [] : undefined;
}

export function stagingOf(scripts: string[]): Staging {
  const staging: Staging = { changes: [], isComplete: true };
  for (const script of scripts) {
    let folder = '';
    for (const { words } of commandsOf(script)) {
      const call = gitArguments(words);
      if (words[0] === 'cd') folder = joinPath(folder, words[1] ?? '/');
      else if (!call) staging.isComplete = false;
      if (!call) continue;
      const own = words.slice(0, -call.length).indexOf('-C');
      const place = own < 0 ? folder : joinPath(folder, words[own + 1]!);
      const changes = indexChanges(call);
      if (!changes || changes.flat().some((arg) => /[$`]/.test(arg))) staging.isComplete = false;
      else staging.changes.push(...changes.map((args) => ({ folder: place, args })));
      if (call[0] === 'commit') return { ...staging, commitsIn: place };
    }
  }
  return staging;
}

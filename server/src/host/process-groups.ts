import { readdirSync, readFileSync } from 'node:fs';

interface ProcessFacts {
  pid: number;
  ended: boolean;
  parent: number;
  group: number;
  session: number;
  birth: number;
}

/** What Linux says of a process. Elsewhere, nothing. */
export function factsOf(pid: number): ProcessFacts | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
    const [parent = 0, group = 0, session = 0] = fields.slice(1, 4).map(Number);
    return { pid, ended: fields[0] === 'Z', parent, group, session, birth: Number(fields[19]) };
  } catch {
    return undefined;
  }
}

function allProcesses(): ProcessFacts[] {
  try {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && factsOf(Number(name))) || []);
  } catch {
    return [];
  }
}

/** The groups of these session leaders, and those that their commands made, as `timeout` and test runners do. */
export function groupsUnder(leaders: number[]): number[] {
  const sessions = new Set(leaders);
  const everything = allProcesses();
  const sessionOf = new Map(everything.map(({ pid, session }) => [pid, session]));
  // A set visits what is added to it on the way.
  for (const known of sessions)
    for (const { parent, session } of everything) if (sessionOf.get(parent) === known) sessions.add(session);
  const groups = everything.filter(({ session }) => sessions.has(session)).map(({ group }) => group);
  return [...new Set([...leaders, ...groups])].filter((group) => group > 1);
}

export function signalGroups(groups: number[], signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      // The group is already gone.
    }
  }
}

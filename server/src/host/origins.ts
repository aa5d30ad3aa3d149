import type { Git } from './git';

/** The commit that added a file, under this name or an earlier one. */
export interface Origin {
  commit: string;
  /** None for a first commit, or where a shallow clone ends. */
  parent?: string;
  /** Author time, in seconds. */
  time: number;
  /** An older origin has a lower number. */
  order: number;
}

/** The origin of every markdown file in the history of HEAD, from one call. */
export async function markdownOrigins(git: Git): Promise<Map<string, Origin>> {
  const options = ['-z', '-M', '--name-status', '--diff-filter=AR', '--relative', '--topo-order', '--reverse'];
  const log = await git.ask(
    'log',
    ...options,
    '--no-show-signature',
    '--format=%x01%H %at %P',
    'HEAD',
    '--',
    '*.md',
    '*.markdown',
  );
  const origins = new Map<string, Origin>();
  for (const [order, entry] of (log?.split('\x01').slice(1) ?? []).entries()) {
    const [commit = '', time, parent] = entry.slice(0, entry.indexOf('\0')).trim().split(' ');
    for (const [, added, from, to] of entry.matchAll(/[\0\n](?:A\0([^\0]+)|R\d+\0([^\0]+)\0([^\0]+))/g))
      origins.set(added ?? to!, (from && origins.get(from)) || { commit, parent, time: Number(time), order });
  }
  return origins;
}

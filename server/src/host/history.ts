import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { unique } from '../core/text/words';
import { stampOf } from './disk';
import type { Git } from './git';

const SUBJECTS_PER_CALL = 100;

/** Knows which commit subjects stand, unreverted, in the history of HEAD. */
export class History {
  private known = new Map<string, string | undefined>();
  private knownAt = '';
  /** The folder of the refs, which a linked work tree shares with the main one. */
  private common?: string;

  constructor(
    private readonly git: Git,
    private readonly gitDirectory: string,
  ) {}

  /** Changes whenever HEAD does, and costs no process. */
  stamp(): string {
    const read = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8').trim() : '');
    const common = (this.common ??= path.resolve(this.gitDirectory, read(path.join(this.gitDirectory, 'commondir'))));
    const head = read(path.join(this.gitDirectory, 'HEAD'));
    const refs = [head.replace(/^ref: /, ''), 'packed-refs', 'reftable/tables.list'];
    return [head, ...refs.map((ref) => stampOf(path.join(common, ref)))].join('|');
  }

  /** The short hash of the commit that has each subject. */
  async commitsOf(subjects: string[]): Promise<ReadonlyMap<string, string | undefined>> {
    if (subjects.length === 0) return this.known;
    const stamp = this.stamp();
    if (stamp !== this.knownAt) [this.known, this.knownAt] = [new Map<string, string | undefined>(), stamp];
    const { known } = this;
    const unknown = unique(subjects.filter((subject) => !known.has(subject)));
    for (let at = 0; at < unknown.length; at += SUBJECTS_PER_CALL) {
      const batch = unknown.slice(at, at + SUBJECTS_PER_CALL);
      const standing = await this.standingCommits(batch);
      for (const subject of batch) known.set(subject, standing.get(subject));
    }
    return known;
  }

  private async standingCommits(subjects: string[]): Promise<Map<string, string>> {
    const patterns = [...subjects, 'This reverts commit'].map((text) => `--grep=${text.replaceAll('\0', '')}`);
    const log = await this.git.ask(
      'log',
      '-z',
      '--topo-order',
      '--no-show-signature',
      '--format=%H%n%s%n%b',
      '--fixed-strings',
      ...patterns,
      'HEAD',
      '--',
    );
    const reverted = new Set<string>();
    const standing = new Map<string, string>();
    // Newest first, so a revert that was itself reverted is known to be void before it is read.
    for (const entry of log?.split('\0') ?? []) {
      const [hash = '', subject = ''] = entry.split('\n', 2);
      if ([...reverted].some((prefix) => hash.startsWith(prefix))) continue;
      for (const [, target] of entry.matchAll(/This reverts commit ([0-9a-f]{7,})/g)) reverted.add(target!);
      if (!standing.has(subject)) standing.set(subject, hash.slice(0, 7));
    }
    return standing;
  }
}

/** The last commit that added or removed this text in a file, as "abc1234 (subject)". */
export const commitThatChanged = (git: Git, file: string, text: string): Promise<string | undefined> =>
  git.ask(
    '--literal-pathspecs',
    'log',
    '-1',
    '--no-show-signature',
    '--no-textconv',
    '--format=%h (%s)',
    `-S${text}`,
    '--',
    file,
  );

/** What git saw an absent file renamed to, through any number of renames, staged ones too. */
export async function renamedTo(
  git: Git,
  file: string,
  exists: (file: string) => boolean,
): Promise<string | undefined> {
  let current: string | undefined = file;
  for (let hops = 0; current !== undefined && hops < 10; hops++) {
    const from: string = current;
    const commit = await git.ask(
      '--literal-pathspecs',
      'log',
      '-1',
      '--no-show-signature',
      '--format=%H',
      '--diff-filter=D',
      '--no-renames',
      '--',
      from,
    );
    const range = commit ? [`${commit}^`, commit] : ['HEAD'];
    const fields =
      (await git.ask('diff', '--name-status', '-z', '-M', '--diff-filter=R', '--relative', ...range, '--'))?.split(
        '\0',
      ) ?? [];
    current = fields.find((_, at) => at % 3 === 2 && fields[at - 1] === from);
    if (current !== undefined && exists(current)) return current;
  }
  return undefined;
}

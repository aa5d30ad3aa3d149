import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { addTo } from '../core/text/groups';
import { CommitLog } from './commit-log';
import { stampOf } from './disk';
import type { Git } from './git';
import { originOf, type Origin } from './origins';
import { commonDirectoryOf } from './root';

/** Past this many, searching for each subject costs more than reading them all. */
const MOST_SEARCHED = 40;

export interface Commit {
  hash: string;
  /** When it was authored, in seconds. A rebase keeps that. */
  time: number;
}

/** The commits of HEAD that have certain subjects. */
export interface SubjectIndex {
  /** The unreverted commits with that subject, also as a squash merge spells it, newest first. */
  commitsOf(subject: string): Commit[];
  isReverted(hash: string): boolean;
}

/** What the history of HEAD holds. Each question is put to git once, until HEAD moves. */
export class History {
  private answers = new Map<string, Promise<unknown>>();
  private answeredAt = '';
  private index?: { subjects: Set<string> | 'all'; read: Promise<SubjectIndex> };
  private common?: string;

  constructor(
    private readonly git: Git,
    private readonly gitDirectory: string,
  ) {}

  /** Changes whenever HEAD does, and costs no process. */
  stamp(): string {
    const common = (this.common ??= commonDirectoryOf(this.gitDirectory));
    const file = path.join(this.gitDirectory, 'HEAD');
    const head = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
    const refs = [head.replace(/^ref: /, ''), 'packed-refs', 'reftable/tables.list', 'shallow'];
    return [head, ...refs.map((ref) => stampOf(path.join(common, ref)))].join('|');
  }

  /** Remembers the answer to a question about the history. */
  once<Answer>(question: string, ask: (git: Git) => Promise<Answer>): Promise<Answer> {
    this.forgetIfMoved();
    if (!this.answers.has(question)) this.answers.set(question, ask(this.git));
    return this.answers.get(question) as Promise<Answer>;
  }

  head(): Promise<string | undefined> {
    return this.once('head', (git) => git.head());
  }

  branch(): Promise<string | undefined> {
    return this.once('branch', (git) => git.ask('branch', '--show-current'));
  }

  log(): Promise<CommitLog> {
    return this.once('log', (git) => CommitLog.read(git));
  }

  /** Nothing for a plan that git does not hold. */
  originOf(plan: string): Promise<Origin | undefined> {
    return this.once(`origin of ${plan}`, async () => originOf(this, await this.log(), plan));
  }

  isAncestor(older: string, newer: string): Promise<boolean> {
    const ask = async (git: Git): Promise<boolean> =>
      (await git.call(['merge-base', '--is-ancestor', older, newer])).exit === 0;
    return this.once(`${older} in ${newer}`, ask);
  }

  /** Ask for the subjects of all plans together: it then takes one call. */
  subjects(wanted: string[]): Promise<SubjectIndex> {
    this.forgetIfMoved();
    const known = this.index?.subjects ?? new Set<string>();
    if (this.index && (known === 'all' || wanted.every((subject) => known.has(subject)))) return this.index.read;
    const subjects = new Set([...known, ...wanted]);
    const searched = subjects.size > MOST_SEARCHED ? 'all' : subjects;
    this.index = { subjects: searched, read: readSubjects(this.git, searched) };
    return this.index.read;
  }

  private forgetIfMoved(): void {
    const stamp = this.stamp();
    if (stamp === this.answeredAt) return;
    this.answeredAt = stamp;
    this.answers = new Map();
    this.index = undefined;
  }
}

async function readSubjects(git: Git, subjects: Set<string> | 'all'): Promise<SubjectIndex> {
  const texts = subjects === 'all' ? [] : [...subjects, 'This reverts commit'];
  const patterns = texts.map((text) => `--grep=${text.replaceAll('\0', '')}`);
  const options = ['-z', '--topo-order', '--no-show-signature', '--format=%H %at%n%s%n%b', '--fixed-strings'];
  const log = await git.ask('log', ...options, ...patterns, 'HEAD', '--');
  const reverted: string[] = [];
  const isReverted = (hash: string): boolean => reverted.some((prefix) => hash.startsWith(prefix));
  const commits = new Map<string, Commit[]>();
  // Newest first, so a revert that was itself reverted is known to be void before it is read.
  for (const entry of log?.split('\0') ?? []) {
    const [header = '', subject = ''] = entry.split('\n', 2);
    const [hash = '', time] = header.split(' ');
    if (isReverted(hash)) continue;
    for (const [, target] of entry.matchAll(/This reverts commit ([0-9a-f]{7,})/g)) reverted.push(target!);
    for (const spelling of new Set([subject, subject.replace(/ \(#\d+\)$/, '')]))
      addTo(commits, spelling, { hash, time: Number(time) });
  }
  return { commitsOf: (subject) => commits.get(subject) ?? [], isReverted };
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

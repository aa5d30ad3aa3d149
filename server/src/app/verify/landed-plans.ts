import { LRUCache } from 'lru-cache';
import { Code } from '../../core/landed/code';
import { baseName } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import {
  answerAtStart,
  arrivedIn,
  blocksToSeek,
  filesFor,
  hasMostLanded,
  type Sought,
} from '../../core/verify/carried-out';
import { readBlobs } from '../../host/blobs';
import type { CommitLog, FileVersion, LoggedCommit } from '../../host/commit-log';
import type { Git } from '../../host/git';
import type { History } from '../../host/history';
import { startOfWork } from '../../host/origins';
import type { Project } from '../project/project';
import { textOfBlob } from './read-changes';

/** The work follows its plan soon and then stays a while, so these few versions of a file are enough to look at. */
const VERSIONS_TRIED = [0, 1, 3, 7, 15, 31, 63];
const REMEMBERED_CHARACTERS = 4_000_000;
const FILES_AT_HAND = 30;

interface Search {
  plan: string;
  /** The first commit that may hold its work. */
  first: LoggedCommit;
  sought: Sought[];
}

/** One look at one file, for one block. */
interface Look {
  search: Search;
  block: Sought;
  path: string;
  /** What git calls the file as it was when the plan was written. */
  start: string;
  versions: string[];
}

const keyOf = (plan: string, { edit, names }: Sought): string =>
  JSON.stringify([plan, names, edit.kind, edit.before, edit.after, edit.listed.map(({ action }) => action)]);

/**
 * Knows which plans had most of their code committed at some time, however it has moved since. It holds for one HEAD,
 * and asks git a few times for all plans together. Work that is not committed is still under way, and does not count.
 */
class LandedPlans {
  /** For each block, so that typing in one seeks no other again. */
  private readonly answers = new LRUCache<string, NonNullable<Sought['answer']>>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(
    private readonly project: Project,
    private readonly git: Git,
    private readonly history: History,
  ) {}

  async among(paths: string[]): Promise<Set<string>> {
    const searches: Search[] = [];
    for (const plan of paths) {
      const blocks = blocksToSeek(this.project.plan(plan));
      const first = blocks.length > 0 && (await this.startOf(plan));
      if (!first) continue;
      const sought = blocks.map((block) => ({ ...block, answer: this.answers.get(keyOf(plan, block)) }));
      searches.push({ plan, first, sought });
    }
    const inDoubt = searches.filter(({ sought }) => hasMostLanded(sought) === undefined);
    if (inDoubt.length > 0) await this.seek(inDoubt);
    for (const { plan, sought } of inDoubt)
      for (const block of sought) if (block.answer) this.answers.set(keyOf(plan, block), block.answer);
    return new Set(searches.filter(({ sought }) => hasMostLanded(sought)).map(({ plan }) => plan));
  }

  private startOf(plan: string): Promise<LoggedCommit | undefined> {
    return this.history.once(`start of ${plan}`, async () => {
      const origin = await this.history.originOf(plan);
      return origin && startOfWork(this.history, await this.history.log(), origin);
    });
  }

  /** Each round reads one more version of the files, for the plans that are still in doubt. */
  private async seek(searches: Search[]): Promise<void> {
    const log = await this.history.log();
    const versions = new Versions(this.git);
    let looks = searches.flatMap((search) => looksOf(search, log));
    for (let round = 0; ; round++) {
      const hopeful = new Set(looks.map(({ block }) => block));
      for (const { sought } of searches)
        for (const block of sought)
          if (!hopeful.has(block) && hasMostLanded(sought) === undefined) block.answer ??= 'absent';
      looks = looks.filter(isOpen);
      if (looks.length === 0) return;
      versions.fetch(looks.flatMap((look) => [look.start, ...look.versions.slice(round, round + 1)]));
      for (const look of smallestFirst(looks, (one) => versions.sizeOf(one.versions[round] ?? one.start)))
        if (isOpen(look)) look.block.answer = answerOf(look, round, versions);
      looks = looks.filter((look) => look.versions.length > round + 1);
    }
  }
}

const isOpen = ({ block, search }: Look): boolean => !block.answer && hasMostLanded(search.sought) === undefined;

/** Most of a plan's blocks settle it, so those with the largest files are seldom reached. */
function smallestFirst(looks: Look[], sizeOf: (look: Look) => number): Look[] {
  const sizes = new Map<Sought, number>();
  for (const look of looks) sizes.set(look.block, (sizes.get(look.block) ?? 0) + sizeOf(look));
  return looks.toSorted((a, b) => a.search.first.age - b.search.first.age || sizes.get(a.block)! - sizes.get(b.block)!);
}

function answerOf({ block, search, path, start, versions }: Look, round: number, known: Versions): Sought['answer'] {
  const [atStart, version] = [known.code(path, start), versions[round]];
  if (version && arrivedIn(block.edit, known.code(path, version), atStart)) return 'landed';
  return round === 0 ? answerAtStart(block.edit, atStart, search.first.parent === undefined) : undefined;
}

/** Committed versions of files. A `Code` takes ten times the room of its bytes, so only the latest are kept. */
class Versions {
  private readonly bytes = new Map<string, Buffer | undefined>();
  private readonly codes = new LRUCache<string, Code>({ max: FILES_AT_HAND });

  constructor(private readonly git: Git) {}

  fetch(names: string[]): void {
    const fresh = unique(names).filter((name) => !this.bytes.has(name));
    const blobs = readBlobs(this.git, fresh);
    for (const name of fresh) this.bytes.set(name, blobs.get(name));
  }

  sizeOf(name: string): number {
    return this.bytes.get(name)?.length ?? 0;
  }

  code(path: string, name: string): Code {
    const bytes = this.bytes.get(name);
    const code = this.codes.get(name) ?? new Code(path, bytes ? textOfBlob(bytes) : '');
    this.codes.set(name, code);
    return code;
  }
}

function looksOf(search: Search, log: CommitLog): Look[] {
  const { commit, parent, age: ageOfPlan } = search.first;
  const oldest = ageOfPlan - (parent ? 0 : 1);
  const wasGone = ({ blob, age }: FileVersion): boolean => !blob && age > oldest;
  const filesNamed = (name: string): string[] =>
    [...log.filesNamed(baseName(name))].flatMap(([file, versions]) =>
      file === search.plan || wasGone(versions.at(-1)!) ? [] : file,
    );
  return search.sought.flatMap((block) =>
    filesFor(block, filesNamed).map((path) => {
      const later = log.versionsOf(path).filter(({ age }) => age <= oldest);
      const blobs = isTakenBack(later) ? [] : later.flatMap(({ blob }) => blob ?? []);
      const versions = unique(VERSIONS_TRIED.flatMap((at) => blobs[at] ?? blobs.at(-1) ?? []));
      return { search, block, path, start: `${parent ?? commit}:./${path}`, versions };
    }),
  );
}

/** A file that is back as it was holds none of the work. One that is gone may only have moved, unless by a revert. */
function isTakenBack(versions: FileVersion[]): boolean {
  const [first, last] = [versions[0], versions.at(-1)];
  return first?.replaced === last?.blob && (last?.blob !== undefined || last?.isRevert === true);
}

/** Those of the plans whose code has mostly landed in the history of HEAD. Ask for all at once. */
export async function landedAmong(project: Project, paths: string[]): Promise<Set<string>> {
  const { history } = project;
  if (!history || paths.length === 0) return new Set();
  const plans = await history.once('landed plans', (git) => Promise.resolve(new LandedPlans(project, git, history)));
  return plans.among(paths);
}

import { LRUCache } from 'lru-cache';
import { groupBy } from '../../core/text/groups';
import { baseName } from '../../core/text/paths';
import { unique } from '../../core/text/words';
import {
  answerAtStart,
  arrivedIn,
  blocksToSeek,
  hasMostLanded,
  soughtOf,
  type Sought,
} from '../../core/verify/carried-out';
import { Code } from '../../core/verify/code';
import { logAfter, type FileVersion, type CommitLog } from '../../host/commit-log';
import type { Git } from '../../host/git';
import type { Origin } from '../../host/origins';
import type { Project } from '../project/project';
import { textsOf } from './read-changes';

/** The work follows its plan soon and then stays a while, so these few versions of a file are enough to look at. */
const VERSIONS_TRIED = [0, 1, 3, 7, 15, 31, 63];
const REMEMBERED_CHARACTERS = 4_000_000;

interface Search {
  origin: Origin;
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

/**
 * Knows which plans had most of their code committed at some time, however it has moved since. It holds for one HEAD,
 * and asks git a few times for all plans together. Work that is not committed is still under way, and does not count.
 */
class LandedPlans {
  private history?: { from: number; versions: Promise<CommitLog> };
  private readonly answers = new LRUCache<string, boolean>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(
    private readonly project: Project,
    private readonly git: Git,
  ) {}

  async among(paths: string[]): Promise<Set<string>> {
    const plans = paths
      .map((path) => ({ path, blocks: blocksToSeek(this.project.plan(path)) }))
      .filter(({ blocks }) => blocks.length > 0)
      .map((plan) => ({
        ...plan,
        key: JSON.stringify([plan.path, plan.blocks.map(({ before, after }) => [before, after])]),
      }));
    const landed = new Set(plans.filter(({ key }) => this.answers.get(key)).map(({ path }) => path));
    const unasked = plans.filter(({ key }) => !this.answers.has(key));
    if (unasked.length === 0) return landed;

    const origins = await this.project.history!.origins();
    const committed = unasked.filter(({ path }) => origins.has(path));
    if (committed.length === 0) return landed;
    const history = await this.versionsSince(committed.map(({ path }) => origins.get(path)!));
    const files = groupBy(unique([...history.byPath.keys(), ...this.project.workspace.list()]), baseName);
    const searches = committed.map(({ path, blocks }) => ({
      origin: origins.get(path)!,
      sought: blocks.flatMap((edit) =>
        soughtOf(edit, (name) => (files.get(baseName(name)) ?? []).filter((file) => file !== path)),
      ),
    }));
    await this.search(searches.flatMap((search) => looksOf(search, history)));
    committed.forEach(({ path, key }, at) => {
      const isLanded = hasMostLanded(searches[at]!.sought);
      this.answers.set(key, isLanded);
      if (isLanded) landed.add(path);
    });
    return landed;
  }

  /** Reads the history only as far back as the oldest of these plans. */
  private versionsSince(needed: Origin[]): Promise<CommitLog> {
    const oldest = needed.reduce((a, b) => (a.order <= b.order ? a : b));
    if (!this.history || this.history.from > oldest.order)
      this.history = { from: oldest.order, versions: logAfter(this.git, oldest.parent) };
    return this.history.versions;
  }

  /** Each round reads one more version of the files, for the plans that are still in doubt. */
  private async search(looks: Look[]): Promise<void> {
    const codes = new Map<string, Code>();
    const read = async (wanted: { path: string; name: string }[]): Promise<void> => {
      const fresh = wanted.filter(({ name }) => !codes.has(name));
      const texts = await textsOf(this.git, unique(fresh.map(({ name }) => name)));
      for (const { path, name } of fresh) codes.set(name, new Code(path, texts.get(name) ?? ''));
    };
    const isOpen = ({ block, search }: Look): boolean => !block.answer && !hasMostLanded(search.sought);

    for (let round = 0; round < VERSIONS_TRIED.length; round++) {
      const open = looks.filter((look) => isOpen(look) && (round === 0 || look.versions[round] !== undefined));
      await read(
        open.flatMap(({ path, start, versions }) =>
          [start, ...versions.slice(round, round + 1)].map((name) => ({ path, name })),
        ),
      );
      for (const look of open) {
        if (!isOpen(look)) continue;
        const { block, search, start, versions } = look;
        const [atStart, version] = [codes.get(start)!, codes.get(versions[round] ?? '')];
        if (version && arrivedIn(block.edit, version, atStart)) block.answer = 'landed';
        else if (round === 0) block.answer = answerAtStart(block.edit, atStart, search.origin.parent === undefined);
      }
    }
  }
}

function looksOf(search: Search, { ageOf, byPath }: CommitLog): Look[] {
  const { commit, parent } = search.origin;
  const oldest = (ageOf.get(commit) ?? Infinity) - (parent ? 0 : 1);
  return search.sought.flatMap((block) =>
    block.paths.map((path) => {
      const later = (byPath.get(path) ?? []).filter(({ age }) => age <= oldest);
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
  const plans = await history.once('landed plans', (git) => Promise.resolve(new LandedPlans(project, git)));
  return plans.among(paths);
}

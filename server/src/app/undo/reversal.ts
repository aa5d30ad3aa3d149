import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { gitMode, LINK_MODE, SUBMODULE_MODE, type Change, type Entry } from '../../core/proof/tree';
import { mergeLines } from '../../core/text/merge';
import { foldersAbove } from '../../core/text/paths';
import { contentOnDisk, type FileContent } from '../../host/checkpoints/store';
import { isSameContent, type Restoration } from '../../host/restore';
import type { Project } from '../project/project';

/** A file that cannot be taken back, and why. */
export interface Obstacle {
  path: string;
  reason: 'changed' | 'not-held' | 'blocked';
}

export interface Reversal {
  files: Restoration[];
  obstacles: Obstacle[];
}

const isSubmodule = ({ before, after }: Change): boolean =>
  before?.mode === SUBMODULE_MODE || after?.mode === SUBMODULE_MODE;

/**
 * What it takes to reverse changes, which are given oldest first, while every other change stays. With `force`, a
 * file whose later changes cannot be told apart goes back whole.
 */
export async function reversalOf(project: Project, changes: Change[], force: boolean): Promise<Reversal> {
  const own = changes.filter((change) => !isSubmodule(change));
  const sides = own.flatMap(({ path: name, before, after }) =>
    [before, after].flatMap((entry) => (entry ? { name, entry } : [])),
  );
  const held = await project.checkpoints.contents(sides.map(({ name, entry }) => ({ path: name, blob: entry.blob })));
  const contents = new Map(sides.map(({ entry }, at) => [entry, held[at] && { bytes: held[at], mode: entry.mode }]));
  const isLost = (entry?: Entry): boolean => entry !== undefined && !contents.get(entry);

  const files = new Map<string, Restoration>();
  const obstacles = new Map<string, Obstacle['reason']>();
  for (const { path: name, before, after } of own.toReversed()) {
    if (!files.has(name)) {
      const now = liesBehindLink(project, name) ? undefined : contentOnDisk(project.absolute(name));
      files.set(name, { path: name, now, wanted: now });
    }
    const file = files.get(name)!;
    if (isLost(before) || isLost(after)) {
      obstacles.set(name, 'not-held');
      continue;
    }
    const earlier = before && contents.get(before);
    const reversed = reverse(file.wanted, earlier, after && contents.get(after));
    if (reversed !== 'conflict') file.wanted = reversed;
    else if (force) file.wanted = earlier;
    else obstacles.set(name, 'changed');
  }
  const differing = [...files.values()].filter((file) => !isSameContent(file.now, file.wanted));
  const removed = new Set(differing.filter(({ wanted }) => !wanted).map((file) => file.path));
  for (const file of differing)
    if (file.wanted && isBlocked(project, file, removed)) obstacles.set(file.path, 'blocked');
  return {
    files: differing.filter((file) => !obstacles.has(file.path)).sort((a, b) => (a.path < b.path ? -1 : 1)),
    obstacles: [...obstacles].map(([name, reason]) => ({ path: name, reason })),
  };
}

function reverse(now?: FileContent, before?: FileContent, after?: FileContent): FileContent | undefined | 'conflict' {
  if (isSameContent(now, after)) return before;
  if (isSameContent(now, before)) return now;
  if (!now || !before || !after) return 'conflict';
  const mode = gitMode(before.mode) === gitMode(after.mode) ? now.mode : before.mode;
  if ([now, before, after].some((side) => side.mode === LINK_MODE)) return 'conflict';
  if (before.bytes.equals(after.bytes)) return { bytes: now.bytes, mode };
  if (now.bytes.equals(after.bytes) || now.bytes.equals(before.bytes)) return { bytes: before.bytes, mode };
  if ([now, before, after].some((side) => side.bytes.includes(0))) return 'conflict';
  // Latin-1 gives each byte a character of its own, whatever the file's encoding is.
  const merged = mergeLines(
    after.bytes.toString('latin1'),
    now.bytes.toString('latin1'),
    before.bytes.toString('latin1'),
  );
  return merged === undefined ? 'conflict' : { bytes: Buffer.from(merged, 'latin1'), mode };
}

/** A link now stands for one of its folders, so what lies at that path is another file. */
const liesBehindLink = (project: Project, name: string): boolean =>
  foldersAbove(name).some((folder) => kindOf(project.absolute(folder)) === 'other');

function kindOf(file: string): 'folder' | 'other' | 'absent' {
  try {
    return lstatSync(file).isDirectory() ? 'folder' : 'other';
  } catch {
    return 'absent';
  }
}

/** Something that is to stay stands where the file, or one of its folders, must go. */
function isBlocked(project: Project, { path: name }: Restoration, removed: Set<string>): boolean {
  const stays = (other: string): boolean => kindOf(project.absolute(other)) === 'other' && !removed.has(other);
  if (liesBehindLink(project, name))
    return stays(foldersAbove(name).findLast((one) => kindOf(project.absolute(one)) === 'other')!);
  if (kindOf(project.absolute(name)) !== 'folder') return false;
  const inside = readdirSync(project.absolute(name), { recursive: true, encoding: 'utf8' });
  return inside.some((inner) => stays(`${name}/${inner.replaceAll(path.sep, '/')}`));
}

import picomatch from 'picomatch/posix';
import { inBase } from '../edits/resolve-path';
import { hasProse } from '../markdown/block';
import { stagedPaths } from '../plan/facts';
import { pathsIn } from '../plan/path-mentions';
import type { FileEntry, Step } from '../plan/plan';
import { lineEnd } from '../text/lines';
import { baseName, endsWithPath, folderOf, isWithin, tidyPath } from '../text/paths';
import { listed, plural } from '../text/words';
import { filesMeantBy } from './block-files';
import { claimsOf, type Subject } from './subject';
import type { Verification, VerifiedEdit, VerifyFinding } from './verification';

const TO_BE: Partial<Record<FileEntry['action'], string>> = {
  create: 'created',
  modify: 'modified',
  delete: 'deleted',
};

/** Files that a task lists, and that did not change although all its steps are claimed. */
export function unchangedFiles(subject: Subject, blocks: VerifiedEdit[]): VerifyFinding[] {
  const { task, paths } = subject.judged;
  const { files, steps } = task.plan;
  const isClaimed = claimsOf(task.plan);
  // These have a finding of their own.
  const reported = new Set(blocks.filter(({ landed }) => landed === 'absent').map(({ path }) => path));
  return files.flatMap((entry): VerifyFinding[] => {
    const own = stepsAfter(entry, files, steps).filter(({ mark }) => mark === undefined);
    if (!TO_BE[entry.action] || entry.doubtful || !(own.length > 0 ? own.every(isClaimed) : isClaimed())) return [];
    const changes = subject.changesFor(own[0]);
    const meant = filesMeantBy(entry, paths);
    const isSettled = (path: string): boolean => changes.has(path) || !changes.canTell(path) || reported.has(path);
    if (meant.some(isSettled) || changes.paths.some((path) => endsWithPath(path, entry.path))) return [];
    meant.forEach((path) => reported.add(path));
    const fact = meant.some((path) => changes.exists(path)) ? 'it did not change' : 'there is no such file';
    const message = `Files lists ${entry.path} to be ${TO_BE[entry.action]}, but ${fact}.`;
    return [{ code: 'file-unchanged', severity: 'warning', span: { start: entry.start, end: entry.end }, message }];
  });
}

/** The steps from an entry's list to the next list. */
function stepsAfter(entry: FileEntry, files: FileEntry[], steps: Step[]): Step[] {
  const following = steps.filter(({ start }) => start > entry.start);
  const nextList = files.find(({ start }) => start > (following[0]?.start ?? Infinity));
  return following.filter(({ start }) => start < (nextList?.start ?? Infinity));
}

const LOCK_FILE = /(?:^|\/)(?:[^/]+\.lockb?|[\w-]+-lock\.(?:json|yaml)|go\.sum)$/;

/** Whether a plan names a file, a folder that holds it or a pattern that fits it. */
function namer({ judged }: Subject, { edits }: Verification): (path: string) => boolean {
  const { plan, path: planPath } = judged.task;
  const prose = plan.blocks.filter(hasProse).map((block) => block.prose);
  const forbidden = new Set(plan.files.filter(({ action }) => action === 'forbid').map(({ path }) => path));
  const names = prose.flatMap((one) => pathsIn(one).map(({ path }) => path)).filter((name) => !forbidden.has(name));
  const words = prose.flatMap(({ codes, text }) => [...codes.map((code) => code.text), ...text.split(' ')]);
  const patterns = words.filter((word) => /^[\w./*-]{2,200}$/.test(word) && word.includes('*') && /\w/.test(word));
  const fitsPattern = picomatch(
    patterns.map((pattern) => `**/${pattern}`),
    { dot: true },
  );
  // A top folder such as `src/` would excuse everything.
  const folders = [...words.filter((word) => /\w\/$/.test(word)).map(tidyPath), ...stagedPaths(plan)]
    .filter((folder) => folder.includes('/') || baseName(folder).includes('.'))
    .map((folder) => inBase(folder, judged.paths));
  const own = [...folders, ...judged.paths.givenFolders, folderOf(planPath) || planPath];
  const files = new Set([
    ...edits.map(({ path }) => path),
    ...judged.copies.map(({ to }) => to),
    ...judged.paths.known,
  ]);
  return (path) =>
    files.has(path) ||
    names.some((name) => endsWithPath(path, name)) ||
    own.some((folder) => isWithin(folder, path)) ||
    fitsPattern(path);
}

/** The changed files that none of the plans names. The finding belongs to the first plan. */
export function unplannedFiles(changed: string[], plans: [Subject, Verification][]): VerifyFinding[] {
  const namers = plans.map(([subject, verification]) => namer(subject, verification));
  const unplanned = changed.filter((path) => !LOCK_FILE.test(path) && !namers.some((names) => names(path)));
  if (unplanned.length === 0 || plans.length === 0) return [];
  const { plan } = plans[0]![0].judged.task;
  return [
    {
      code: 'file-unplanned',
      severity: plan.onlyListedFiles ? 'warning' : 'information',
      span: { start: 0, end: lineEnd(plan.text, 0) },
      message: `No task names ${plural(unplanned.length, 'changed file')}: ${listed(unplanned, 12)}.`,
      related: unplanned.slice(0, 100).map((path) => ({ path, line: 1, message: 'changed' })),
    },
  ];
}

import { shellWord } from '../../core/command-line';
import { Failure } from '../../core/failure';
import type { Step } from '../../core/plan/plan';
import { listedAs } from '../../core/proof/listed-files';
import { isWithin } from '../../core/text/paths';
import { listed } from '../../core/text/words';
import { textOf } from '../../core/workspace';
import { hashFile } from '../../host/hash';
import type { Judged } from '../project/judge';

/** The files that come with the plan and must stay as they are given, as of a step: the last copy to each place. */
export function givenFilesToKeep(judged: Judged, step: Step): { from: string; to: string }[] {
  const toChange = [...listedAs(judged, 'modify', 'delete'), ...judged.edits.flatMap(({ path }) => path ?? [])];
  const toCopy = listedAs(judged, 'copy');
  const copies = new Map(
    judged.copies.filter((copy) => copy.step.number <= step.number).map((copy) => [copy.to, copy]),
  );
  return [...copies.values()].filter(
    ({ from, to }) =>
      (toCopy.includes(to) || judged.paths.givenFolders.some((folder) => folder !== '' && isWithin(folder, from))) &&
      !toChange.some((path) => isWithin(path, to)),
  );
}

/** A given test that was changed to pass proves nothing. */
export function guardGivenFiles(judged: Judged, step: Step): void {
  const { project } = judged.task;
  // A checkout may give the two files different line ends.
  const contentOf = (name: string): string => textOf(project.disk.read(name)) ?? hashFile(project.absolute(name));
  const changed = givenFilesToKeep(judged, step).filter(
    ({ from, to }) => project.disk.read(from).kind !== 'absent' && contentOf(from) !== contentOf(to),
  );
  if (changed.length === 0) return;
  const names = listed(changed.map(({ to }) => to));
  throw new Failure(
    'precondition',
    `${step.reading.commits ? 'Nothing was committed' : 'Nothing was checked'}: the task gives ${names}, and what is there now differs from what it gave. Copy again, or list the file under Modify if the task is to change it.`,
    changed.map(({ from, to }) => `cp -- ${shellWord(from)} ${shellWord(to)}`),
  );
}

// Records of format 1 have a fingerprint of the files in place of a tree. They stand by the same rules, on that.
import { unique } from '../text/words';
import type { RecordedTask } from './recorded-task';
import type { Evidence, Fingerprint } from './records';

const differing = (a: Fingerprint['files'], b: Fingerprint['files']): string[] =>
  unique([...Object.keys(a), ...Object.keys(b)]).filter((path) => a[path] !== b[path]);

/** The files that changed between the step before it and its own end. */
export function changedByFingerprints({ fingerprints }: Evidence): string[] {
  const { before, after } = fingerprints ?? {};
  return before && after && before.commit === after.commit ? differing(before.files, after.files) : [];
}

/** Undefined if that cannot be told. */
export function changedSinceFingerprint({ present }: RecordedTask, fingerprint?: Fingerprint): string[] | undefined {
  const now = fingerprint && present?.fingerprints.now.get(fingerprint.commit);
  return now && differing(fingerprint.files, now).filter((path) => !present!.fingerprints.plansAndLog.has(path));
}

export function lostSinceFingerprint(task: RecordedTask, record: Evidence): string | undefined {
  const { before, after } = record.fingerprints ?? {};
  const now = after && task.present?.fingerprints.now.get(after.commit);
  if (!before || !now) return undefined;
  const sinceThen = task.records.flatMap(
    (other) => (other && other.at >= record.at && other.fingerprints?.after) || [],
  );
  const lost = changedByFingerprints(record)
    .filter((path) => !task.present!.fingerprints.plansAndLog.has(path))
    .filter((path) => !sinceThen.some(({ files }) => files[path] === now[path]))
    .find((path) => !task.exists(path) || now[path] === undefined || now[path] === before.files[path]);
  return lost === undefined ? undefined : `${lost} is ${task.exists(lost) ? 'back as it was' : 'gone'}`;
}

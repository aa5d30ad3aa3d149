import * as z from 'zod/mini';
import { array, boolean, number, object, optional, record, string } from 'zod/mini';
import { FORMAT_VERSION, type Progress } from '../core/proof/records';
import { migrated, type VersionOne } from './progress-migration';

/** The stored formats. They are built on first use, as most plans have no record. */
function formats(): { current: z.ZodMiniType<Progress>; versionOne: z.ZodMiniType<VersionOne> } {
  // These reach git as arguments, so none may look like an option.
  const id = string().check(z.regex(/^[0-9a-f]/));
  const strings = array(string());
  const entry = object({ blob: string(), mode: string() });
  const change = { path: string(), before: optional(entry), after: optional(entry) };
  const changes = array(object({ ...change, at: string(), committed: optional(entry) }));
  const checkpoint = z.looseObject({ tree: id, raw: optional(id), kept: record(string(), z.nullable(entry)) });
  const fingerprint = object({ commit: optional(id), files: record(string(), string()) });
  const verdict = z.looseObject({
    result: z.enum(['held', 'differs', 'unknown']),
    command: string(),
    expected: string(),
    actual: string(),
    span: object({ start: number(), end: number() }),
  });
  const outcome = {
    state: z.enum(['passed', 'failed', 'review', 'ticked']),
    at: string(),
    commands: array(object({ text: string(), exit: number(), ms: number() })),
    verdicts: array(verdict),
    message: optional(string()),
    output: string(),
    tests: optional(object({ passed: number(), failed: number(), skipped: number() })),
    expected: optional(number()),
  };
  const evidence = {
    ...outcome,
    checked: optional(id),
    outputs: optional(strings),
    confirmed: optional(strings),
    agreed: optional(strings),
    fingerprints: optional(object({ before: optional(fingerprint), after: optional(fingerprint) })),
  };
  const identity = { key: optional(string()), twin: z.tuple([number(), number(), number()]), edits: strings };
  const step = object({
    ...evidence,
    ...identity,
    head: optional(id),
    branch: optional(string()),
    worktree: optional(string()),
    before: optional(id),
    after: optional(id),
    changes,
    changedWhileChecking: changes,
    generated: optional(strings),
    fixes: optional(strings),
    ignoredFiles: optional(strings),
    commit: optional(
      object({
        hash: id,
        parent: optional(id),
        subject: string(),
        files: array(object(change)),
        lines: optional(strings),
      }),
    ),
    unfinished: optional(z.enum(['interrupted', 'paused'])),
    turn: optional(object({ tree: id, checkFailed: boolean() })),
    work: optional(z.enum(['proved', 'vouched'])),
    resumeAt: optional(number()),
    turnedGreen: optional(boolean()),
    outOfOrder: optional(boolean()),
    boxTicked: optional(boolean()),
  });
  const edits = record(
    string(),
    z.looseObject({
      undo: optional(object({ before: string(), after: string() })),
      lineEnds: optional(array(z.enum(['\n', '\r\n']))),
      alreadyHeld: optional(array(number())),
      newWords: optional(strings),
      goneLines: optional(strings),
      deleted: optional(object({ base64: string(), mode: number() })),
    }),
  );
  const pause = object({
    kind: z.enum(['before', 'confirm', 'work']),
    steps: array(number()),
    keys: strings,
    words: strings,
    message: string(),
    named: optional(boolean()),
  });
  const records = {
    steps: array(step),
    runs: array(z.looseObject({ step: string(), number: number(), before: checkpoint, after: optional(checkpoint) })),
    doneWhen: optional(object({ ...evidence, key: optional(string()) })),
    pause: optional(pause),
  };
  const undone = object({
    asked: optional(number()),
    first: number(),
    changes: array(object(change)),
    runs: number(),
    earlier: optional(object(records)),
  });
  const oldEvidence = { ...outcome, files: optional(fingerprint) };
  return {
    current: z.looseObject({
      version: z.literal(FORMAT_VERSION),
      plan: string(),
      outline: optional(object({ title: string(), steps: number(), key: string() })),
      ...records,
      undone: optional(undone),
      edits,
      gate: optional(object(evidence)),
      accepted: optional(strings),
      confirmedGuards: optional(strings),
    }),
    versionOne: object({
      version: z.literal(1),
      plan: string(),
      baseline: optional(fingerprint),
      steps: array(object({ ...oldEvidence, ...identity })),
      edits,
      gate: optional(object(oldEvidence)),
      closing: optional(boolean()),
    }),
  };
}

let known: ReturnType<typeof formats> | undefined;

/** `worktree` is where a record of format 1 was kept, which that format did not say. */
export function readRecord(text: string, worktree?: string): Progress | 'damaged' | 'newer' {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return 'damaged';
  }
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > FORMAT_VERSION) return 'newer';
  known ??= formats();
  if (version === FORMAT_VERSION) return known.current.safeParse(json).data ?? 'damaged';
  const old = known.versionOne.safeParse(json).data;
  return old ? migrated(old, worktree) : 'damaged';
}

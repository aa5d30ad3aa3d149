import type { EditRecord } from '../core/edits/applied/record';
import type { StepState } from '../core/proof/step-state';
import type { Tally } from '../core/runners/test-run';
import type { Verdict } from '../core/expect/verdict';
import type { Snapshot } from './snapshot';

/** Raise this with any change that an older reader would misread, and migrate in `readRecord`. */
export const FORMAT_VERSION = 1;

export interface CommandRecord {
  text: string;
  exit: number;
  ms: number;
}

/** What happened when a step, the gate or "Done when" last ran. */
export interface Evidence {
  state: Exclude<StepState, 'todo'>;
  at: string;
  commands: CommandRecord[];
  /** `implied`: the exit status of a command of which the plan states none. */
  verdicts: (Verdict & { implied?: boolean })[];
  /** Why it stopped or paused, or a person's note. */
  message?: string;
  /** The end of the output. */
  output: string;
  /** For a gate: its tests over all its commands, and how many there should be. */
  tests?: Tally;
  expected?: number;
  files?: Snapshot;
}

export interface StepRecord extends Evidence {
  /** A hash of the step's commands, expectations and edits. */
  key: string;
  /** Among steps with the same key: which it was, of how many, and its number. */
  twin: [ordinal: number, of: number, number: number];
  /** The keys of its edits that stood in their files then. */
  edits: string[];
  /** Each file that it copied, with the hash of what was there before. */
  copies: Record<string, string>;
}

export interface Progress {
  version: typeof FORMAT_VERSION;
  plan: string;
  /** The files when the task began. */
  baseline?: Snapshot;
  /** Files that its steps have changed since. */
  touched: string[];
  steps: StepRecord[];
  /** Applied edits by key, in the order of applying. */
  edits: Record<string, EditRecord>;
  gate?: Evidence;
  /** Set from just before the commit until "Done when" has been judged. */
  closing?: boolean;
}

export const emptyProgress = (plan: string): Progress => ({
  version: FORMAT_VERSION,
  plan,
  touched: [],
  steps: [],
  edits: {},
});

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const isSnapshot = (value: unknown): boolean =>
  value === undefined ||
  (isObject(value) &&
    isObject(value.files) &&
    (value.commit === undefined || (typeof value.commit === 'string' && /^[0-9a-f]+$/.test(value.commit))));

const isVerdict = (value: unknown): boolean =>
  isObject(value) &&
  isObject(value.span) &&
  [value.expected, value.actual, value.command].every((text) => typeof text === 'string');

const isEvidence = (value: unknown): value is Record<string, unknown> =>
  isObject(value) &&
  ['passed', 'failed', 'review', 'ticked'].includes(value.state as string) &&
  Array.isArray(value.commands) &&
  value.commands.every((command) => isObject(command) && typeof command.text === 'string') &&
  Array.isArray(value.verdicts) &&
  value.verdicts.every(isVerdict) &&
  typeof value.output === 'string' &&
  isSnapshot(value.files);

const isStep = (value: unknown): boolean =>
  isEvidence(value) && Array.isArray(value.twin) && Array.isArray(value.edits) && isObject(value.copies);

const isPair = (value: unknown): boolean =>
  isObject(value) && typeof value.before === 'string' && typeof value.after === 'string';

const areLineEnds = (value: unknown): boolean =>
  Array.isArray(value) && value.every((end) => end === '\n' || end === '\r\n');

const isAppliedEdit = (value: unknown): boolean =>
  isObject(value) &&
  (value.undo === undefined || isPair(value.undo)) &&
  (value.lineEnds === undefined || areLineEnds(value.lineEnds));

export function readRecord(text: string): Progress | 'damaged' | 'newer' {
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    return 'damaged';
  }
  if (!isObject(record)) return 'damaged';
  if (typeof record.version === 'number' && record.version > FORMAT_VERSION) return 'newer';
  const sound =
    record.version === FORMAT_VERSION &&
    Array.isArray(record.touched) &&
    Array.isArray(record.steps) &&
    record.steps.every(isStep) &&
    isObject(record.edits) &&
    Object.values(record.edits).every(isAppliedEdit) &&
    isSnapshot(record.baseline) &&
    (record.gate === undefined || isEvidence(record.gate));
  return sound ? (record as unknown as Progress) : 'damaged';
}

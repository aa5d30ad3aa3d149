/** Exit statuses. They are part of the CLI's contract. */
export const FAILURES = {
  usage: { code: 80, meaning: 'unknown command, bad arguments or a wrong setting' },
  invalid: { code: 85, meaning: '`check` found errors or nothing to check; input past a limit' },
  precondition: {
    code: 90,
    meaning: 'wrong branch, dirty tree, gate not passed before a commit, another run is active',
  },
  paused: { code: 91, meaning: 'a step needs a person, or `--yes`' },
  not_found: { code: 92, meaning: 'no such plan, edit, step or gate' },
  differs: { code: 93, meaning: 'a step or the gate differs from the plan' },
  unlisted_file: { code: 94, meaning: "a file outside the task's list changed" },
  conflict: { code: 95, meaning: 'an edit cannot be applied' },
  timeout: { code: 105, meaning: 'a command ran past its timeout' },
  internal: { code: 110, meaning: 'a fault in planstep' },
  interrupted: { code: 130, meaning: 'cancelled or interrupted' },
} as const;

export type FailureType = keyof typeof FAILURES;

/** A step by its number, or the task's last run of its gate. */
export type Tickable = number | 'gate';

export interface FailureData {
  code: number;
  type: FailureType;
  message: string;
  recoverable: boolean;
  /** Commands that lead to the fix. */
  suggestions: string[];
  /** For a pause that a tick ends: what to tick. */
  tick?: Tickable;
}

/** Something that a user can be told in so many words. */
export class Failure extends Error {
  constructor(
    readonly type: FailureType,
    message: string,
    readonly suggestions: string[] = [],
    readonly tick?: Tickable,
  ) {
    super(message);
  }

  get data(): FailureData {
    const { type, message, suggestions, tick } = this;
    return { code: FAILURES[type].code, type, message, recoverable: type !== 'internal', suggestions, tick };
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error)).trim();

export const asFailure = (error: unknown): Failure =>
  error instanceof Failure ? error : new Failure('internal', `planstep met a fault of its own: ${messageOf(error)}`);

// Every custom request and notification, and the little else that the client may know of the server.
import type { Range } from 'vscode-languageserver';
import type { EditState } from './core/edits/simulate';
import type { FailureData, Tickable } from './core/failure';
import type { StepState } from './core/proof/step-state';
import type { CommitPreview } from './app/commit/commit';
import type { RunOptions, RunResult } from './app/run/run';
import type { Danger } from './app/run/session';
import type { TaskState } from './app/project/status';

export { DEFAULT_PLAN_GLOBS, looksLikePlan } from './core/plan/looks-like-plan';
export { isSettled } from './core/proof/step-state';
export { asMessage, markdownText, shorten, visible } from './core/text/visible';
export type { CommitPreview, Danger, EditState, FailureData, StepState, TaskState };

export interface InitializationOptions {
  /** The client is planstep's own extension, which has the commands and answers `planstep/write`. */
  extension?: boolean;
  trusted?: boolean;
  settings?: Record<string, unknown>;
}

/** The one argument of every editor command. Lines count from 1. */
export interface Subject {
  uri: string;
  /** An edit's id. */
  id?: string;
  step?: number;
  /** A line of the plan or, for `planstep.mendEdit`, the line of the match that is meant. */
  line?: number;
  /** For `planstep.fixPlan`: which of the fixes on that line. */
  title?: string;
}

export interface PlanSummary {
  uri: string;
  /** Relative to its root. */
  path: string;
  root: string;
  title: string;
  state: TaskState;
  done: number;
  total: number;
  stale: number;
  /** Plain text: what comes next, and how many edits were checked. */
  detail: string;
}

export interface EditView {
  kind: 'edit';
  id: string;
  line: number;
  state: EditState;
  path: string | null;
  detail: string;
}

export type StepPart =
  | EditView
  | { kind: 'command'; line: number; text: string }
  | { kind: 'expectation'; line: number; text: string; actual?: string; result?: 'held' | 'differs' | 'unknown' }
  | { kind: 'note'; line: number; text: string };

export interface StepView {
  number: number;
  line: number;
  title: string;
  groups: string[];
  level: number;
  state: StepState;
  /** Ticked in the plan's own text. */
  boxTicked: boolean;
  commits: boolean;
  hasOutput: boolean;
  parts: StepPart[];
  /** Markdown, with the plan's text escaped. */
  tooltip: string;
}

export interface PlanView extends PlanSummary {
  steps: StepView[];
  /** Edits that no step makes. */
  looseEdits: EditView[];
  nextStep?: number;
}

/** Two texts for the diff view. */
export interface Preview {
  path: string;
  before: string;
  after: string;
}

export interface BufferChange {
  uri: string;
  /** The text that was judged, with LF line ends. */
  expected: string;
  range: Range;
  text: string;
}

export interface RunAnswer extends Pick<RunResult, 'outcome' | 'step' | 'message' | 'report' | 'gate' | 'commit'> {
  error?: FailureData;
  dangers?: Danger[];
}

interface Approval {
  /** Dangerous commands that the user has seen and agreed to. */
  approved?: string[];
}

/** From the client. A failure comes back as an error whose data is a `FailureData`. */
export interface Requests {
  'planstep/plans': [{ candidates: string[] }, PlanSummary[]];
  'planstep/plan': [{ uri: string }, PlanView | null];
  /** `uri` is a plan or, for the project's own gate, a folder. */
  'planstep/gateStatus': [{ uri: string }, { summary: string; passed: boolean; changed: string[] } | null];
  'planstep/apply': [
    Subject & { reindent?: boolean; dryRun?: boolean },
    { ids: string[]; previews: Preview[]; warning?: string; finished?: string; unchecked: number },
  ];
  'planstep/revert': [Subject, { ids: string[] }];
  'planstep/mend': [Subject & { dryRun?: boolean }, { previews: Preview[]; message: string }];
  'planstep/fixPlan': [Subject, null];
  'planstep/edit': [Subject, { text: string; target?: { uri: string; line: number } }];
  'planstep/run': [{ uri: string } & Pick<RunOptions, 'step' | 'commit' | 'note'> & Approval, RunAnswer];
  'planstep/gate': [
    { uri: string; command?: string } & Approval,
    Pick<RunAnswer, 'message' | 'report' | 'error' | 'dangers'>,
  ];
  'planstep/rehearse': [{ uri: string } & Approval, Pick<RunAnswer, 'message' | 'report' | 'error' | 'dangers'>];
  'planstep/commitPreview': [{ uri: string }, CommitPreview];
  'planstep/tick': [{ uri: string; step?: Tickable }, null];
  'planstep/reset': [Subject, null];
  'planstep/writeTicks': [Subject, { ticked: number }];
  'planstep/output': [Subject, { output: string; report?: string }];
  'planstep/draft': [
    { uri: string; selection?: { uri: string; range: Range } },
    { markdown: string; skipped: string[] },
  ];
}

export interface ClientNotifications {
  /** This version of the document is what is on the disk, or lags behind it. */
  'planstep/clean': { uri: string; version: number };
}

export interface ServerNotifications {
  'planstep/changed': null;
  'planstep/terminal': { text: string };
  'planstep/running': { label: string; step?: number; root: string };
}

/** From the server: change these buffers as one undo step. `lagging`: a saved one is behind the disk. */
export const WRITE_REQUEST = 'planstep/write';
export type WriteAnswer = 'written' | 'lagging' | 'changed' | 'unsaved';

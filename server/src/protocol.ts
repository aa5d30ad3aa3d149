// What the extension and the language server say to each other. It imports nothing, and is all that the client imports.
// Lines count from 1. In views and messages, a plan's hidden characters are already written out as escapes.

export interface InitializationOptions {
  /** The client is planstep's own extension, which has the commands and answers `planstep/write`. */
  extension?: boolean;
  trusted?: boolean;
  settings?: Record<string, unknown>;
  /** Files that the user has said are not plans. */
  hidden?: string[];
}

/** The one argument of every editor command. */
export interface Subject {
  uri: string;
  /** An edit's id. */
  id?: string;
  step?: number;
  /** A line of the plan or, for `planstep.mendEdit`, the line of the match that is meant. */
  line?: number;
  /** For `planstep.fixPlan`: which of the fixes on that line. */
  title?: string;
  /** For `planstep.runCommand` and `planstep.sendToTerminal`: where the command starts in its step. */
  offset?: number;
  /** For `planstep.openFile`: its URI. */
  file?: string;
  /** For an undo: it also takes back later changes that are in the way. */
  force?: boolean;
  /** Skips the question that the command would ask first. */
  confirmed?: boolean;
}

/** The editor commands that a view may offer, less their `planstep.` prefix. */
export const ACTIONS = [
  'applyAll',
  'applyEdit',
  'cancel',
  'commit',
  'commitAll',
  'commitAndContinue',
  'compareFinding',
  'confirm',
  'copyEdit',
  'copyStopReport',
  'mendEdit',
  'mendPlan',
  'openFile',
  'openTarget',
  'openTask',
  'previewEdit',
  'putIn',
  'resetStep',
  'reveal',
  'revertEdit',
  'reviewTask',
  'runCommand',
  'runGate',
  'runStep',
  'runTask',
  'sendToTerminal',
  'showOutput',
  'tickGate',
  'tickStep',
  'tickWithNote',
  'trustWorkspace',
  'undoStep',
  'undoTask',
  'verify',
] as const;

export type ActionName = (typeof ACTIONS)[number];

/** A button. */
export interface Action {
  name: ActionName;
  label: string;
  subject: Subject;
}

export interface PlanSummary {
  uri: string;
  /** Relative to its root. */
  path: string;
  root: string;
  title: string;
  /** `done` has proof; `carried-out` only looks finished. */
  state: 'started' | 'next' | 'waiting' | 'stale' | 'done' | 'carried-out' | 'abandoned';
  isFinished: boolean;
  /** When it was last worked on, while it is begun and not finished. */
  inProgressSince?: string;
  done: number;
  total: number;
  /** How many edits no longer fit their files. */
  stale: number;
  /** What comes next, or why it is finished. */
  detail: string;
}

/** A stretch of a paragraph. */
export interface Phrase {
  text: string;
  style?: 'code' | 'strong' | 'emphasis' | 'struck';
  /** Words that planstep does not check. */
  isUnread?: boolean;
}

export interface DiffLine {
  /** `gap` stands for unchanged lines that are left out. */
  change: 'same' | 'added' | 'removed' | 'gap';
  text: string;
}

export interface EditView {
  kind: 'edit';
  id: string;
  line: number;
  path: string | null;
  status: 'ready' | 'applied' | 'waiting' | 'stale' | 'manual';
  label: string;
  /** Where it goes, or why it cannot be made. */
  detail?: string;
  diff: DiffLine[];
  actions: Action[];
}

export interface CommandView {
  text: string;
  actions: Action[];
}

export interface CheckView {
  expected: string;
  actual?: string;
  result?: 'held' | 'differs' | 'unknown';
}

export type StepPart =
  | { kind: 'words'; phrases: Phrase[]; isListItem: boolean }
  | { kind: 'code'; text: string }
  | EditView
  /** `onRequest`: the plan only mentions these commands, so no run includes them. */
  | { kind: 'run'; commands: CommandView[]; checks: CheckView[]; onRequest?: boolean };

/** What a run waits for. */
export interface TurnView {
  kind: 'before' | 'confirm' | 'work';
  heading: string;
  words: string[];
  /** The lines of output that bear on the words. */
  lines: string[];
  advice?: string;
  actions: Action[];
}

/** `stale` once stood, and no longer does. `manual` has nothing that planstep can do. */
export type StepStatus = 'todo' | 'optional' | 'manual' | 'paused' | 'passed' | 'ticked' | 'failed' | 'stale';

/** How a step, or "Done when", stands. */
export interface Outcome {
  status: StepStatus;
  /** The status in words; empty for a step that is simply to do. */
  label: string;
  /** Why it failed or no longer stands, or the note on its tick. */
  reason?: string;
  turn?: TurnView;
  parts: StepPart[];
  /** The end of what it printed. */
  output: string;
}

export interface StepView extends Outcome {
  number: number;
  line: number;
  /** With its position or, where the plan numbers its steps in its own way, that number. */
  title: string;
  groups: string[];
  level: number;
  isDone: boolean;
  /** It counts towards the task's progress. */
  isRequired: boolean;
  /** Ticked in the plan's own text. */
  boxTicked: boolean;
  commits: boolean;
  actions: Action[];
}

export interface GateView {
  /** Such as "gate: ok, 7 of 7 tests". */
  summary: string;
  status: 'passed' | 'failed' | 'paused' | 'stale';
  /** The files that changed after it passed. */
  changed: string[];
  checks: CheckView[];
  output: string;
}

export interface CommitView {
  step: number;
  subject?: string;
  files: string[];
  warnings: string[];
  /** "Stop and report if" rules that only a person can judge. */
  stopRules: string[];
  /** Log columns that planstep cannot fill. */
  asks: string[];
  actions: Action[];
}

export interface TaskView extends PlanSummary {
  /** Where its commands start, and so what the paths in their output are relative to. */
  folder: string;
  goal: Phrase[];
  /** The one thing to do next. Absent once the last task is finished. */
  primary?: Action;
  actions: Action[];
  gate?: GateView;
  /** Edits that no step makes. */
  looseEdits: EditView[];
  steps: StepView[];
  nextStep?: number;
  doneWhen?: Outcome;
  /** Present when the commit is what comes next. */
  commit?: CommitView;
}

/** Two texts for the diff view. */
export interface Preview {
  path: string;
  before: string;
  after: string;
}

/** What `verify` found. */
export interface FindingView {
  code: string;
  severity: 'error' | 'warning' | 'information';
  message: string;
  line: number;
  step?: number;
  /** The file that it is about. */
  place?: { uri: string; line: number };
  /** The planned code, and what stands there. */
  comparison?: Preview;
}

export interface Verification {
  verdict: string;
  findings: FindingView[];
}

export interface Position {
  /** From 0, as in LSP. */
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface BufferChange {
  uri: string;
  /** The text that was judged, with LF line ends. */
  expected: string;
  range: Range;
  text: string;
}

/** The data of a request's error, and what a run that stopped says. */
export interface Refusal {
  /** As in the CLI's JSON: `paused`, `differs`, `precondition`, `interrupted` and so on. */
  type: string;
  message: string;
  /** The buttons that clear it. */
  actions: Action[];
  /** Shell commands that clear it, for the user to run. */
  commands: string[];
}

/** A command that runs only once the user agrees. */
export interface DangerView {
  /** To send back as approved. */
  key: string;
  question: string;
}

export interface CommandsAnswer {
  message: string;
  /** The stop report or a rehearsal's report, as markdown. */
  report?: string;
  error?: Refusal;
  dangers?: DangerView[];
}

export interface RunAnswer extends CommandsAnswer {
  outcome: 'done' | 'ready-to-commit' | 'paused' | 'stopped';
  step: number | null;
  gate?: string;
}

export interface RunRequest {
  uri: string;
  /** This step alone. */
  step?: number;
  /** No further than this step. */
  until?: number;
  commit?: boolean;
  note?: string;
  /** Accepts the pause that the last run ended on. */
  confirm?: boolean;
}

interface Approval {
  /** Dangerous commands that the user has seen and agreed to. */
  approved?: string[];
}

/** From the client: each request's parameters and result. */
export interface Requests {
  /** Which of these markdown files are plans. */
  'planstep/findPlans': [{ files: string[] }, string[]];
  'planstep/plans': [{ candidates: string[] }, PlanSummary[]];
  'planstep/plan': [{ uri: string }, TaskView | null];
  'planstep/hide': [{ hidden: string[] }, null];
  /** Every file of the task, as last committed and as it will be at the end; or with `step`, those of that commit. */
  'planstep/review': [Subject, Preview[]];
  /** `uri` is a plan or, for the project's own gate, a folder. */
  'planstep/gateStatus': [{ uri: string }, GateView | null];
  /** Commands that could serve as a gate where none is set. */
  'planstep/gateChoices': [{ uri: string; candidates: string[] }, { command: string; source: string }[]];
  'planstep/apply': [
    Subject & { reindent?: boolean; dryRun?: boolean },
    { ids: string[]; previews: Preview[]; warning?: string; finished?: string; unchecked: number },
  ];
  'planstep/revert': [Subject, { ids: string[] }];
  /** `first` is the first step that is taken back. */
  'planstep/undo': [Subject & { dryRun?: boolean }, { previews: Preview[]; message: string; first: number }];
  'planstep/mend': [Subject & { dryRun?: boolean }, { previews: Preview[]; message: string }];
  'planstep/fixPlan': [Subject, null];
  /** An edit's code, and its file with the best line to start at. */
  'planstep/edit': [Subject, { text: string; target?: { uri: string; line: number } }];
  /** A step's commands, or the one at `offset`, fit to type into a terminal. */
  'planstep/script': [Subject, { script: string; folder: string }];
  'planstep/run': [RunRequest & Approval, RunAnswer];
  /** Runs a command that its step only mentions. */
  'planstep/runCommand': [Subject & Approval, CommandsAnswer];
  'planstep/gate': [{ uri: string; command?: string } & Approval, CommandsAnswer];
  'planstep/rehearse': [{ uri: string } & Approval, CommandsAnswer];
  'planstep/verify': [{ uri: string }, Verification];
  'planstep/commitPreview': [Subject, CommitView];
  'planstep/tick': [{ uri: string; step?: number | 'gate'; note?: string }, null];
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
  /** A run's transcript, in colour. */
  'planstep/terminal': { text: string };
  /** The running step's commands and what they print, with nothing added. */
  'planstep/printed': { text: string };
  'planstep/running': { label: string; step?: number; root: string };
}

/** From the server: change these buffers as one undo step. `lagging`: a saved one is behind the disk. */
export const WRITE_REQUEST = 'planstep/write';
export type WriteAnswer = 'written' | 'lagging' | 'changed' | 'unsaved';

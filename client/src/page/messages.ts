// What the task page and the extension say to each other.
import type { Action, TaskView, Verification } from '../../../server/src/protocol';
import type { Location } from '../locations';

export interface Running {
  uri: string;
  step?: number;
  label: string;
}

/** What a command that ran outside the steps printed, or why something was refused. */
export interface Notice {
  level: 'info' | 'warning' | 'error';
  text: string;
  output?: string;
  actions?: Action[];
  /** Shell commands that clear it. */
  commands?: string[];
}

export interface PageContent {
  uri: string;
  /** Null once the file is gone, or is no longer a plan. */
  task: TaskView | null;
  /** Any run in this window, which need not be this task's. */
  running?: Running;
  notice?: Notice;
  verification?: Verification;
}

/** What the user asked to see: a step or else the top, with or without moving the keyboard there. */
export interface Wanted {
  step?: number;
  preserveFocus?: boolean;
}

/** `files` are the paths that the output names, and that exist. */
export type ToPage =
  | { kind: 'content'; content: PageContent; files: string[] }
  | { kind: 'printed'; text: string; files: string[] }
  | ({ kind: 'show' } & Wanted);

export type FromPage =
  | { kind: 'ready' }
  | { kind: 'act'; action: Action; note?: string }
  | { kind: 'open'; location: Location }
  | { kind: 'type'; command: string }
  | { kind: 'dismiss' };

/** What VS Code keeps for the page over a reload. */
export interface SavedPage {
  uri?: string;
  /** By task: the cards that the user opened or closed, and how far it is scrolled. */
  tasks: Record<string, { folds: Record<string, boolean>; scroll: number }>;
}

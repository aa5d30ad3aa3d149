import type { Span, Splice } from '../text/span';
import type { Workspace } from '../workspace';
import type { Code } from './codes';

export type Severity = 'error' | 'warning' | 'information';

/** What a diagnostic finds. */
export interface Problem {
  severity: Severity;
  span: Span;
  message: string;
  /** Other places that explain it. Lines count from 1. */
  related?: { path: string; line: number; message: string }[];
  /** A change to the plan that settles it. */
  fix?: { title: string; changes: Splice[] };
}

export interface Finding extends Problem {
  code: Code;
}

export interface CheckContext {
  workspace: Workspace;
  /** The text of a file that git ignores is never quoted: findings end up in logs and reports. */
  isIgnored: (path: string) => boolean;
  maxLines?: number;
  /** In a linked worktree: the folder of the main one. */
  mainCheckout?: string;
}

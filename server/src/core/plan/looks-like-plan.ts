import { baseName } from '../text/paths';

export const DEFAULT_PLAN_GLOBS = [
  '**/plans/**/*.md',
  '**/tasks.md',
  '**/plan.md',
  '**/*[-_.]plan.md',
  '**/PRPs/**/*.md',
];

const NEVER =
  /^(?:readme|changelog|changes|history|contributing|migrat|upgrad|release|pull_request_template|skill\.md|agents\.md|claude\.md)|[-_.]template\.md$/i;
const STEP = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t\u00a0]+\[[ xX\u00a0]\]|(?:\*\*|#{1,6}[ \u00a0])step[ \u00a0]\d)/im;
const FENCE = /^[ \t>]*(?:```|~~~)/m;

/** What only a task has. Each row needs all its parts. */
const TASK_SHAPES: RegExp[][] = [
  [STEP, /^\*\*commit[ \u00a0]subject:?\*\*/im],
  [STEP, /^\*\*[A-Z]{1,3}\d{1,3}[.:]\*\*/m, FENCE],
  [STEP, /^#{2,4}[ \u00a0]task[ \u00a0]\d/im],
  [STEP, /^#[ \u00a0].{0,100}\b(?:implementation plan|task \d+)\b/im],
  [/^[-*] \[[ xX]\] T\d{3}\b/m],
  [/^[ \t]*(?:```|~~~).{0,100}\b(?:before|create|append|delete) path=/m],
];

/** A quick look, without parsing, that every plan passes. `matchesGlob`: the settings call this path a plan. */
export function looksLikePlan(path: string, text: string, matchesGlob: boolean): boolean {
  if (!/\.(?:md|markdown)$/i.test(path) || NEVER.test(baseName(path))) return false;
  if (matchesGlob) return FENCE.test(text) || STEP.test(text);
  // A manual that shows a task inside a fence is not one.
  const outsideFences = (): string => text.replace(/^(`{3,})(?:markdown|md)?\r?\n[^]*?^\1\r?$/gm, '$1');
  const hasShape = (candidate: string): boolean =>
    TASK_SHAPES.some((parts) => parts.every((part) => part.test(candidate)));
  return hasShape(text) && hasShape(outsideFences());
}

import { baseName } from '../text/paths';
import { isMarkdown } from './markdown-file';

export const DEFAULT_PLAN_GLOBS = [
  '**/plans/**/*.md',
  '**/tasks.md',
  '**/plan.md',
  '**/*[-_.]plan.md',
  '**/PRPs/**/*.md',
];

const NEVER =
  /^(?:readme|changelog|changes|history|contributing|pull_request_template|skill|agents|claude)(?:[._-][a-z]{2}(?:[_-][a-z]{2})?)?\.\w+$|[-_.]template\.md$/i;
/** Among plans, `migrate-users.md` is one more plan. Anywhere else such a name means a guide. */
const GUIDE = /^(?:readme|changelog|changes|history|contributing|migrat|upgrad|release)|[-_]report\.md$/i;
/** An agent's prompts tell it how to write plans, and so show their shape. */
const PROMPT_FOLDER = /(?:^|\/)\.[\w-]+\/(?:commands|prompts|agents|skills|templates)\//;
const STEP = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t\u00a0]+\[[ xX\u00a0]\]|(?:\*\*|#{1,6}[ \u00a0])step[ \u00a0]\d)/im;
const FENCE = /^[ \t>]*(?:```|~~~)/m;

/** Lessons have tasks and steps too, but for a reader's own files. */
const LESSON =
  /\b(?:tutorials?|lessons?|exercises?|workshops?|walkthroughs?|courses?|labs?|katas?|how[- ]to|getting[- ]started)\b/i;
const PLAN_FOLDER = /(?:^|\/)(?:plans|specs?|openspec|\.kiro|PRPs)\//i;
/** A code span or fence, a file name, a numbered task or a bold step: what a shopping list lacks. */
const ABOUT_CODE =
  /`|~~~|\w\.[a-z]{1,4}\b|\w\/\w+\/|\] (?:\*\*|T\d|\d+\.)|^\W*(?:step|phase|task) \d|\b(?:implement\w*|refactor|tests?|API)\b/im;
/** What a plan has, and a lesson of "Task 1" and "Step 1" does not. */
const FOR_CARRYING_OUT =
  /^\W*(?:files?|expected|run)\b[\w ]{0,12}\W{0,3}:|^#+ files\b|\bgit commit\b|^#[ \u00a0].{0,100}\bplan\b|\] \*\*(?:step )?\d/im;

/** What only a task has. Each row needs all its parts. */
const TASK_SHAPES: RegExp[][] = [
  [STEP, /^\*\*commit[ \u00a0]subject:?\*\*/im],
  [STEP, /^\*\*[A-Z]{1,3}\d{1,3}[.:]\*\*/m, FENCE],
  [STEP, /^#{2,4}[ \u00a0]task[ \u00a0]\d/im, FOR_CARRYING_OUT],
  [STEP, /^#[ \u00a0].{0,100}\b(?:implementation plan|task \d+)\b/im, FOR_CARRYING_OUT],
  [/^[-*] \[[ xX]\] T\d{3}\b/m],
  [/^[ \t]*(?:```|~~~).{0,100}\b(?:(?:before|create|append|delete) path=|path=\S+ (?:before|create|append|delete)\b)/m],
];

function isLesson(path: string, text: string): boolean {
  const title = /^# .*/m.exec(text)?.[0] ?? '';
  return LESSON.test(`${path} ${title}`) && !/\bplan\b|^\*\*commit subject/im.test(`${path} ${text.slice(0, 1000)}`);
}

/** A quick look, without parsing, that every plan passes. `matchesGlob`: the settings call this path a plan. */
export function looksLikePlan(path: string, text: string, matchesGlob: boolean): boolean {
  if (!isMarkdown(path) || NEVER.test(baseName(path)) || PROMPT_FOLDER.test(path)) return false;
  if (matchesGlob) return FENCE.test(text) || (STEP.test(text) && (PLAN_FOLDER.test(path) || ABOUT_CODE.test(text)));
  if (GUIDE.test(baseName(path)) || isLesson(path, text)) return false;
  // A manual that shows a task inside a fence is not one.
  const outsideFences = (): string => text.replace(/^(`{3,}|~{3,})(?:markdown|md)?\r?\n[^]*?^\1\r?$/gm, '$1');
  const hasShape = (candidate: string): boolean =>
    TASK_SHAPES.some((parts) => parts.every((part) => part.test(candidate)));
  return hasShape(text) && hasShape(outsideFences());
}

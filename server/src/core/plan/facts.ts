import type { Block } from '../markdown/block';
import { commitSubject, gitCalls } from '../shell/git-command';
import { firstWhere } from '../text/bisect';
import { oncePer } from '../text/memo';
import { baseName, endsWithPath, tidyPath } from '../text/paths';
import { unique } from '../text/words';
import { gatePart, gateRuns, isGate } from './gate-part';
import { isMarkdown } from './markdown-file';
import type { Edit, PathMention, Plan, Step } from './plan';
import { commandsIn, expectationsIn, type Reading } from '../steps/reading';

const gitCallsIn = oncePer((reading: Reading) => {
  const calls = (name: string): string[][] => commandsIn(reading).flatMap(({ text }) => gitCalls(text, name));
  const added = calls('add').flat();
  return {
    subjects: calls('commit').flatMap((args) => commitSubject(args) ?? []),
    added: added
      .filter((arg) => !arg.startsWith('-') || /^(?:-A|--all|-u)$/.test(arg))
      .map((arg) => (arg.startsWith('-') ? '' : tidyPath(arg))),
  };
});

export const commitSteps = (plan: Plan): Step[] => plan.steps.filter((step) => step.reading.commits);

export const commitSubjects = (plan: Plan): string[] =>
  plan.header.commitSubject
    ? [plan.header.commitSubject]
    : unique(commitSteps(plan).flatMap((step) => gitCallsIn(step.reading).subjects));

/** The files and folders in the task's `git add` commands. The root is the empty path. */
export const stagedPaths = (plan: Plan): string[] =>
  unique(commitSteps(plan).flatMap((step) => gitCallsIn(step.reading).added));

const LOG_NAME = /(?<!b|ana|back|cata|dia|pro)log(?:s|book)?(?![a-z])|journal|ledger|progress/i;
const ASKS_FOR_ROW = /\blog row\b|\b(?:add|append) (?:a|the|one|your) row\b/i;
const ROW_IN_FILE = /\b(?:row|entry)\s+(?:to|in|into|of)\s+(?:the\s+(?:log|table\s+in)\s+)?`([^`\n]+)`/gi;

/** The listed files that the task's log row may be meant for, and whether it plainly wants a row. */
export const logChoice = oncePer((plan: Plan): { candidates: string[]; isWanted: boolean } => {
  const steps = commitSteps(plan).map(({ start, end }) => plan.text.slice(start, end));
  const says = (words: RegExp): boolean => steps.some((text) => words.test(text.replace(/`[^`]*`/g, '')));
  const isWanted = plan.header.logCells.task !== undefined || says(ASKS_FOR_ROW);
  if (!isWanted && Object.keys(plan.header.logCells).length === 0 && !says(/\b(?:log|row)\b(?![.\w])/i))
    return { candidates: [], isWanted };
  const edited = new Set(plan.edits.flatMap((edit) => edit.clues[0]?.paths.map(({ path }) => path) ?? []));
  const listed = [
    ...plan.files.filter(({ action }) => action !== 'forbid').map(({ path }) => path),
    ...stagedPaths(plan),
  ];
  const unedited = unique(listed).filter((path) => isMarkdown(path) && !edited.has(path));
  const pointedAt = steps.flatMap((text) => [...text.matchAll(ROW_IN_FILE)].map(([, path]) => tidyPath(path!)));
  const candidates = [
    unedited.filter((path) => pointedAt.some((name) => endsWithPath(path, name))),
    unedited.filter((path) => LOG_NAME.test(baseName(path))),
    unedited.filter((path) => isWanted && !/^readme\b/i.test(baseName(path))),
  ].find((some) => some.length > 0);
  return { candidates: candidates ?? [], isWanted };
});

/** The markdown table that gets a row for each task, if only one file can be meant. */
export function logPath(plan: Plan): string | undefined {
  const { candidates } = logChoice(plan);
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** The step or part of one, or else the "Done when" item, that the plan calls its gate. */
export function gateOf(plan: Plan): Step | undefined {
  const gates = plan.steps.map(gatePart).filter(isGate);
  return gates.findLast(({ title }) => /\bgate\b/i.test(title)) ?? gates.at(-1) ?? plan.doneWhen.find(isGate);
}

/** The part of a step whose result stands as the task's gate. `setting` is the gate of a plan that names none. */
export function gateIn(plan: Plan, step: Step, setting?: string): Step | undefined {
  const [gate, part] = [gateOf(plan), gatePart(step)];
  if (gate === part) return part;
  if (gate && !plan.doneWhen.includes(gate)) {
    if (!step.reading.commits) return undefined;
    // In a plan with several commits, each may bring its own gate.
    if (isGate(part) && step.number < gate.number) return part;
  }
  const textsOf = (one: Step): string[] => commandsIn({ actions: gateRuns(one) }).map(({ text }) => text);
  const wanted = gate ? textsOf(gate) : setting ? [setting] : [];
  return wanted.length > 0 && wanted.every((text) => textsOf(part).includes(text)) ? part : undefined;
}

/** The number of tests that a step expects in all. */
export function expectedTotal(step: Pick<Step, 'actions'>): number | undefined {
  const total = expectationsIn(step).findLast(
    (check) => check.kind === 'test-count' && !check.target && (check.of === 'all' || check.of === 'passed'),
  );
  return total?.kind === 'test-count' ? total.count : undefined;
}

/** Whether the task is in the native format, whose lists are meant to be complete. */
export const isNative = (plan: Plan): boolean => plan.header.commitSubject !== undefined || plan.onlyListedFiles;

export const hasWork = (plan: Plan): boolean =>
  plan.stepCount > 0 || plan.edits.some((edit) => edit.kind !== 'manual' && edit.kind !== 'place' && !edit.tentative);

/** Whether any box is ticked. It reads no step. */
export const hasTick = ({ blocks }: Plan): boolean =>
  blocks.some((block) => block.kind === 'paragraph' && block.box?.ticked);

export function blocksOf({ blocks }: Plan, step: Step): Block[] {
  const from = firstWhere(blocks.length, (at) => blocks[at]!.end > step.start);
  const to = firstWhere(blocks.length, (at) => blocks[at]!.start >= step.end);
  return blocks.slice(from, to);
}

/** The paths that the words around a block name, then those of its task's list. */
export const pathsAround = ({ clues, listed }: Pick<Edit, 'clues' | 'listed'>): PathMention[] => [
  ...clues.flatMap(({ paths }) => paths),
  ...listed,
];

/** Those of them that are surely paths, each once. */
export const surePathsAround = (edit: Edit): string[] =>
  unique(pathsAround(edit).flatMap(({ path, doubtful }) => (doubtful ? [] : path)));

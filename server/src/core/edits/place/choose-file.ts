// Which file a block with no before block is for.
import type { Edit, PathMention } from '../../plan/plan';
import { isTestFile, languageOfFence, languageOfPath } from '../../syntax/languages';
import type { Syntax } from '../../syntax/syntax';
import { contains } from '../../text/span';
import { inBase, placesToCreate, type PathContext } from '../resolve-path';
import { distinct, resolveFor, targetOf, type Target } from '../target';
import { FileFit } from './file-fit';
import { partsOf } from './parts';
import type { Block } from './perform-block';

export interface Choice {
  edit: Edit;
  paths: PathContext;
  syntax?: Syntax;
  /** The edits before this one that are for a file. */
  earlier: (path: string) => readonly Edit[];
  wasAppliedTo: (path: string) => boolean;
}

const MOST_LISTED = 40;
const PLAIN_TEXT = /^(?:|text|txt|plain)$/;
/** The files of labels that are no extension. */
const FILES_OF_LABEL: Record<string, RegExp> = {
  yaml: /\.ya?ml$/,
  yml: /\.ya?ml$/,
  jsonc: /\.jsonc?$/,
  ruby: /\.rb$/,
  kotlin: /\.kts?$/,
  csharp: /\.cs$/,
  elixir: /\.exs?$/,
  bash: /\.(?:sh|bash)$/,
  makefile: /(?:^|\/)makefile$|\.mk$/i,
  dockerfile: /(?:^|\/)dockerfile/i,
};

/** Whether a fence with this label can hold the file's code. `isNamed`: the words name that file for this block. */
function fitsLanguage(label: string, path: string, isNamed: boolean): boolean {
  const [ofFence, ofFile] = [languageOfFence(label), languageOfPath(path)];
  // A parser tells code from a listing or a diagram.
  if (PLAIN_TEXT.test(label)) return isNamed || typeof ofFile?.grammar === 'string';
  if (ofFile) return ofFence?.name === ofFile.name;
  if (ofFence) return isNamed && !path.slice(path.lastIndexOf('/') + 1).includes('.');
  return isNamed || (FILES_OF_LABEL[label]?.test(path) ?? path.endsWith(`.${label}`));
}

/** The file that the words name, or else the only one of the task's files that fits the block. */
export function chooseFile(choice: Choice): Target {
  const { edit } = choice;
  const { start, order } = edit.directions!();
  const targetsOf = (mentions: PathMention[], isNamed = false): Target[] => {
    const fitting = mentions.filter(({ path }) => fitsLanguage(edit.first.listing.language, path, isNamed));
    return distinct(fitting.flatMap((mention) => resolve(choice, mention)));
  };
  const nearest = (groups: PathMention[][], isNamed?: boolean): Target[] =>
    groups.map((mentions) => targetsOf(mentions, isNamed)).find((targets) => targets.length > 0) ?? [];
  const isAbove = (mention: PathMention): boolean => mention.start >= Math.min(start, edit.first.start);
  const isInOrder = (mention?: PathMention): boolean => order !== undefined && contains(order, mention!);

  const firm = edit.clues.flatMap(({ strength, paths }) => (strength === 'weak' ? [] : [paths]));
  const firmAbove = firm.filter(([mention]) => isAbove(mention!));
  const named = nearest(firmAbove, true);
  if (named.length === 1) return named[0]!;

  const listed = targetsOf(edit.listed.filter(({ action }) => action !== 'delete').slice(0, MOST_LISTED));
  const weak = edit.clues.flatMap(({ strength, paths }) => (strength === 'weak' ? paths.filter(isAbove) : []));
  if (named.length === 0) {
    const ordered = targetsOf([...weak.filter(isInOrder), ...pathsInComments(edit)]);
    if (ordered.length === 1 && pathsOf(listed).includes(ordered[0]!.path!)) return ordered[0]!;
    // The words name a file in another language, as a page of documentation is for its examples.
    const [only, another] = firmAbove[0] ?? [];
    if (only && !another && !only.doubtful) return resolve(choice, only)[0] ?? {};
  }

  const [inherited, mentioned] = [nearest(firm), targetsOf(weak)];
  const pool = [named, distinct([...inherited, ...listed]), mentioned].find((targets) => targets.length > 0) ?? [];
  if (pool.length === 1 && pool[0]!.candidates) return pool[0]!;
  const hints = { inherited: inherited.length === 1 ? inherited[0]!.path : undefined, mentioned: pathsOf(mentioned) };
  const path = pathsOf(pool).find(choice.wasAppliedTo) ?? new FileFit(choice, pathsOf(pool)).choose(hints);
  if (path === undefined) return {};
  // Where the words mention another such file, it is not known which they mean.
  const isRival = (other: Target): boolean =>
    isTestFile(other.path ?? '') === isTestFile(path) || isInOrder(other.mention);
  return mentioned.some(isRival) && !hints.mentioned.includes(path) ? {} : pool.find((target) => target.path === path)!;
}

const pathsOf = (targets: Target[]): string[] => targets.flatMap(({ path }) => path ?? []);

/** As `targetOf`, though a file that is not there may be one to create, in any of several base folders. */
function resolve({ edit, paths }: Choice, mention: PathMention): Target[] {
  const target = targetOf(edit, mention, paths);
  const isNew = target?.path === inBase(mention.path, paths) && paths.workspace.read(target.path).kind === 'absent';
  const places = isNew ? placesToCreate(mention.path, paths) : [];
  return places.length > 1 ? [{ mention, candidates: places }] : target ? [target] : [];
}

function pathsInComments({ after, directions, first }: Edit): PathMention[] {
  const marker = { start: first.start, end: first.start + first.marker.length };
  return partsOf(after, directions!()).flatMap(({ paths }) =>
    paths.map((path) => ({ path, doubtful: false, ...marker })),
  );
}

/** Nothing for an edit that its syntax has no say in. */
export function blockOf(choice: Choice, path: string): Block | undefined {
  const { after: code, directions, first } = choice.edit;
  if (!directions) return undefined;
  const isForeign = !fitsLanguage(first.listing.language, path, true);
  return { code, directions: directions(), path, syntax: choice.syntax, opensFile: opensFile(choice, path), isForeign };
}

/** Whether the first block for a file may make it. */
function opensFile({ edit, paths, earlier }: Choice, path: string): Block['opensFile'] {
  if (earlier(path).length > 0) return false;
  const isThisFile = (name: string): boolean =>
    inBase(name, paths) === path || resolveFor(edit, name, paths).includes(path);
  const actions = edit.listed.filter((entry) => isThisFile(entry.path)).map(({ action }) => action);
  const { creates, changes, anchor, scopes } = edit.directions!();
  if (actions.includes('create')) return changes ? 'perhaps' : 'surely';
  const expectsFile =
    actions.includes('modify') || changes || anchor !== undefined || scopes.length > 0 || edit.kind !== 'place';
  return creates || !expectsFile ? 'perhaps' : false;
}

import type { Edit, PathMention } from '../plan/plan';
import { oncePer } from '../text/memo';
import { endsWithPath, isAbsolute } from '../text/paths';
import { unique } from '../text/words';
import { textOf, type Content } from '../workspace';
import { squash } from './nearest';
import { inBase, placesToCreate, resolvePath, type PathContext } from './resolve-path';

/** `candidates` is set when a bare name fits several files. Neither is set when the plan names no one file. */
export interface Target {
  path?: string;
  mention?: PathMention;
  candidates?: string[];
}

// A loose match only helps to choose among files, which is not worth a copy of a huge one.
const LONGEST_SQUASHED = 4_000_000;

const squashed = oncePer((content: Content) => squash(textOf(content)?.slice(0, LONGEST_SQUASHED) ?? ''));

/**
 * Finds the file that an edit is aimed at. The wrong file is the worst answer, so a file that the plan names
 * firmly is never traded for another just because the block happens to stand there.
 */
export function findTarget(edit: Edit, context: PathContext, earlier: (path: string) => readonly Edit[]): Target {
  const named = edit.clues[0]?.paths[0];
  const isDecisive = named !== undefined && edit.clues[0]!.strength === 'decisive';
  // A fence's own `path=` or diff header means that very file, though the plan has another of the same name.
  const isSpelledOut = isDecisive && named.start === edit.first.start && !isAbsolute(named.path);
  const spelled = inBase(named?.path ?? '', context);
  if (isSpelledOut && context.workspace.read(spelled).kind === 'text') return { path: spelled, mention: named };
  if (edit.kind === 'create' && isDecisive) {
    const others = isSpelledOut ? unique(edit.listed.map(({ path }) => inBase(path, context))) : context.known;
    const listed = others.filter((path) => endsWithPath(path, named.path) && (isSpelledOut || path !== spelled));
    const isListedAsIs = named.path.includes('/') && edit.listed.some(({ path }) => path === named.path);
    const places =
      listed.length === 1 && listed[0] !== spelled && !isListedAsIs ? listed : placesToCreate(named.path, context);
    return places.length === 1 ? { path: places[0], mention: named } : { candidates: places, mention: named };
  }
  // By far the commonest case, which a long plan meets a thousand times at each keystroke.
  const only = named && !named.doubtful && edit.clues[0]!.strength !== 'weak' && edit.clues[0]!.paths.length === 1;
  const meant = only ? resolveFor(edit, named.path, context) : [];
  return meant.length === 1 ? { mention: named, path: meant[0] } : weighClues(edit, context, earlier);
}

function weighClues(edit: Edit, context: PathContext, earlier: (path: string) => readonly Edit[]): Target {
  const resolve = (mentions: PathMention[]): Target[] =>
    distinct(mentions.flatMap((mention) => targetOf(edit, mention, context) ?? []));
  const holders = (targets: Target[]): Target[] => {
    const holding = (block: string): Target[] =>
      block.trim() === ''
        ? []
        : targets.filter(({ path }) => path && holds(block, context.workspace.read(path), earlier(path)));
    const ofBefore = holding(edit.before);
    return ofBefore.length > 0 || edit.before === '' ? ofBefore : holding(edit.after);
  };

  const weak: PathMention[][] = [];
  let firm: Target[] = [];
  for (const clue of edit.clues) {
    if (clue.strength === 'weak') weak.push(clue.paths);
    else firm = resolve(clue.paths);
    if (firm.length > 0) break;
  }
  if (firm.length === 0) firm = resolve(preferChanged(edit));
  if (firm.length === 1) return firm[0]!;
  const firmHolders = holders(firm);
  if (firmHolders.length === 1) return firmHolders[0]!;

  const isListed = ({ path }: Target): boolean => firm.length === 0 || firm.some((target) => target.path === path);
  for (const mentions of weak) {
    const targets = resolve(mentions).filter(isListed);
    const found = holders(targets);
    if (found.length > 0) return found.length === 1 ? found[0]! : {};
  }
  const nearest = resolve(weak[0] ?? []).filter(isListed);
  const exists = nearest[0]?.path !== undefined && context.workspace.read(nearest[0].path).kind === 'text';
  return nearest.length === 1 && exists && firmHolders.length === 0 && edit.kind !== 'append' ? nearest[0]! : {};
}

/** Nothing for a name that could as well be an identifier, unless one such file exists. */
export function targetOf(edit: Edit, mention: PathMention, context: PathContext): Target | undefined {
  const paths = resolveFor(edit, mention.path, context);
  if (mention.doubtful && (paths.length !== 1 || context.workspace.read(paths[0]!).kind !== 'text')) return undefined;
  return paths.length > 1
    ? { mention, candidates: paths }
    : { mention, path: paths[0] ?? inBase(mention.path, context) };
}

export const distinct = (targets: Target[]): Target[] =>
  targets.filter((target, at) => !target.path || targets.findIndex(({ path }) => path === target.path) === at);

/** In a plan of several tasks, a bare name means the file in this task's own list. */
export function resolveFor({ listed }: Edit, name: string, context: PathContext): string[] {
  const paths = resolvePath(name, context);
  const own =
    paths.length > 1 ? paths.filter((path) => listed.some((entry) => inBase(entry.path, context) === path)) : [];
  return own.length > 0 ? own : paths;
}

/** A before block cannot be in a file that the task is yet to create, unless it lists no other. */
function preferChanged({ listed, before }: Edit): PathMention[] {
  const existing = listed.filter(({ action }) => action !== 'create' && action !== 'delete');
  return unique(before !== '' && existing.length > 0 ? existing : listed).slice(0, 100);
}

function holds(block: string, content: Content, earlier: readonly Edit[]): boolean {
  if (textOf(content)?.includes(block)) return true;
  const essence = squash(block);
  return squashed(content).includes(essence) || earlier.some(({ after }) => after.includes(block));
}

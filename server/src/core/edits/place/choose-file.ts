// Which file a block with no before block is for.
import type { Edit, PathMention, TargetClue } from '../../plan/plan';
import { languageOfFence, languageOfPath } from '../../syntax/languages';
import { allItems, type Item, type Outline } from '../../syntax/outline';
import { LONGEST_PARSED, type Syntax } from '../../syntax/syntax';
import { baseName } from '../../text/paths';
import { contains } from '../../text/span';
import { textOf } from '../../workspace';
import { inBase, placesToCreate, type PathContext } from '../resolve-path';
import { resolveFor, type Target } from '../target';
import { partsOf } from './parts';
import type { Block } from './perform-block';
import { declarationsOf, isSame, itemsNamed } from './names';

export interface Choice {
  edit: Edit;
  paths: PathContext;
  syntax?: Syntax;
  /** The edits before this one that are for a file. */
  earlier: (path: string) => readonly Edit[];
  wasAppliedTo: (path: string) => boolean;
}

type Candidate = Target & { path: string };

const MOST_CANDIDATES = 40;
const EXTENSIONS: Record<string, RegExp> = {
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
export function fitsLanguage(label: string, path: string, isNamed: boolean): boolean {
  const [ofFence, ofFile] = [languageOfFence(label), languageOfPath(path)];
  if (/^(?:|text|txt|plain)$/.test(label)) return isNamed;
  if (ofFile) return ofFence?.name === ofFile.name;
  return isNamed || (EXTENSIONS[label]?.test(path) ?? path.endsWith(`.${label}`));
}

/** The file that the words name, or else the only one of the task's files that fits the block. */
export function chooseFile(choice: Choice): Target {
  const { edit } = choice;
  const { language: label } = edit.first.listing;
  const isOwn = ({ start }: PathMention): boolean => start >= Math.min(edit.directions!.start, edit.first.start);
  const targetsOf = (mentions: PathMention[], isNamed: boolean): Target[] =>
    distinct(
      mentions.filter(({ path }) => fitsLanguage(label, path, isNamed)).flatMap((mention) => resolve(choice, mention)),
    );

  const { order } = edit.directions!;
  const isInOrder = ({ paths }: TargetClue): boolean =>
    order !== undefined && paths.length === 1 && contains(order, paths[0]!);
  const firm = edit.clues.filter(({ strength }) => strength !== 'weak');
  const own = firm.filter((clue) => isOwn(clue.paths[0]!));
  const named = own.map((clue) => targetsOf(clue.paths, true)).find((targets) => targets.length > 0) ?? [];
  if (named.length === 1) return named[0]!;
  const isListed = (target: Target): boolean => targetsOf(edit.listed, true).some(({ path }) => path === target.path);
  const ordered = targetsOf(
    [...edit.clues.filter(isInOrder).flatMap(({ paths }) => paths), ...pathsInComments(edit)],
    false,
  );
  if (named.length === 0 && ordered.length === 1 && isListed(ordered[0]!)) return ordered[0]!;
  // The words name a file in another language, as a page of documentation is for its examples.
  if (named.length === 0 && own[0]?.paths.length === 1 && !own[0].paths[0]!.doubtful)
    return resolve(choice, own[0].paths[0]!)[0] ?? {};

  const inherited = firm.map((clue) => targetsOf(clue.paths, false)).find((targets) => targets.length > 0) ?? [];
  const listed = targetsOf(
    edit.listed.filter(({ action }) => action !== 'delete').slice(0, MOST_CANDIDATES),
    edit.listed.length === 1,
  );
  const weak = targetsOf(
    edit.clues.flatMap(({ strength, paths: mentions }) => (strength === 'weak' ? mentions.filter(isOwn) : [])),
    false,
  );
  const all = named.length > 0 ? named : distinct([...inherited, ...listed]);
  const pool = (all.length > 0 ? all : weak).filter((target): target is Candidate => target.path !== undefined);
  const isIn =
    (targets: Target[]) =>
    (candidate: Candidate): boolean =>
      targets.some(({ path }) => path === candidate.path);
  const chosen =
    pool.find(({ path }) => choice.wasAppliedTo(path)) ??
    narrow(choice, pool, inherited.length === 1 ? isIn(inherited) : undefined, isIn(weak));
  // The words may name a file that the task does not list, and then it is not known which they mean.
  const hasRival =
    chosen &&
    weak.some(
      ({ path, mention }) =>
        path && (isTestFile({ path }) === isTestFile(chosen) || (order && contains(order, mention!))),
    ) &&
    !isIn(weak)(chosen);
  if (chosen && !hasRival && knowsOwners(choice, chosen)) return chosen;
  if (chosen) return {};
  return pool.length === 0 && all.length === 1 ? all[0]! : {};
}

export function blockOf(choice: Choice, path: string): Block | undefined {
  const { after: code, directions } = choice.edit;
  return directions && { code, directions, path, syntax: choice.syntax, opensFile: opensFile(choice, path) };
}

/** Whether the first block for a file may make it. */
function opensFile({ edit, paths, earlier }: Choice, path: string): Block['opensFile'] {
  if (earlier(path).length > 0) return false;
  const actions = edit.listed
    .filter((entry) => resolveFor(edit, entry.path, paths).includes(path) || inBase(entry.path, paths) === path)
    .map(({ action }) => action);
  const { creates, changes, anchor, scopes } = edit.directions!;
  if (actions.includes('create')) return changes ? 'perhaps' : 'surely';
  const expectsFile =
    actions.includes('modify') || changes || anchor !== undefined || scopes.length > 0 || edit.kind !== 'place';
  return creates || !expectsFile ? 'perhaps' : false;
}

function resolve({ edit, paths }: Choice, mention: PathMention): Target[] {
  const found = resolveFor(edit, mention.path, paths);
  if (mention.doubtful && (found.length !== 1 || paths.workspace.read(found[0]!).kind !== 'text')) return [];
  const isNew =
    found.length === 0 ||
    (found.length === 1 &&
      found[0] === inBase(mention.path, paths) &&
      paths.workspace.read(found[0]).kind === 'absent');
  const places = isNew ? placesToCreate(mention.path, paths) : found;
  return [places.length > 1 ? { mention, candidates: places } : { mention, path: places[0] }];
}

const distinct = (targets: Target[]): Target[] =>
  targets.filter((target, at) => !target.path || targets.findIndex(({ path }) => path === target.path) === at);

const isTestFile = ({ path }: Candidate): boolean => languageOfPath(path)?.testFile?.test(path) ?? false;

type Test = (candidate: Candidate) => boolean;

/** Tries each sign in turn. One that no file shows is passed over. */
function narrow(
  choice: Choice,
  pool: Candidate[],
  isInherited: Test | undefined,
  isMentioned: Test,
): Candidate | undefined {
  const { edit, syntax, paths, earlier } = choice;
  const directions = edit.directions!;
  const language = pool[0] && languageOfPath(pool[0].path);
  const block = language && syntax?.block(language, edit.after);
  const items = block?.items ?? [];
  const holdsTests = allItems(items).some(({ role }) => role === 'test' || role === 'suite');
  // Tests for a file that is not listed are as likely as tests for the one that is.
  if (holdsTests && !language?.keepsTestsInSource && !pool.some(isTestFile))
    return isInherited && pool.find(isInherited);
  if (pool.length === 1)
    return !holdsTests &&
      isTestFile(pool[0]!) &&
      !directions.isForTests &&
      !isInherited &&
      !declares(choice, pool[0]!, items)
      ? undefined
      : pool[0];

  const isFresh: Test = ({ path }) => paths.workspace.read(path).kind === 'absent' && earlier(path).length === 0;
  const isWhole =
    items[0]?.role === 'preamble' || (items[0]?.role === 'import' && items.some(({ role }) => role !== 'import'));
  const places = [directions.subject, directions.anchor?.text, ...directions.scopes].filter(
    (name) => name !== undefined,
  );
  const declaredNames = items.flatMap(({ name }) => name ?? []);
  const signs: (Test | false | undefined)[] = [
    holdsTests && isTestFile,
    !holdsTests && isWhole && ((candidate) => isTestFile(candidate) === directions.isForTests),
    (isWhole || !block) && !directions.changes && isFresh,
    (candidate) => declares(choice, candidate, items),
    isInherited,
    (candidate) => places.some((name) => declaresName(choice, candidate, name)),
    !holdsTests && ((candidate) => isTestFile(candidate) === directions.isForTests),
    isMentioned,
    ({ path }) => isWhole && declaredNames.some((name) => plain(name) === plain(baseName(path).replace(/\..*/, ''))),
    (candidate) =>
      directions.anchor !== undefined &&
      textsOf(choice, candidate).some((text) => text.includes(directions.anchor!.text)),
  ];
  let left = pool;
  for (const sign of signs) {
    const showing = sign ? left.filter(sign) : [];
    if (showing.length === 1) return showing[0];
    if (showing.length > 1) left = showing;
  }
  return undefined;
}

/** A file that was only inferred must at least mention the types whose methods the block declares. */
function knowsOwners(choice: Choice, candidate: Candidate): boolean {
  const { edit, syntax } = choice;
  const language = languageOfPath(candidate.path);
  const text = textsOf(choice, candidate).join('');
  const { items = [] } = (language && syntax?.block(language, edit.after)) ?? {};
  const owners = items.flatMap(({ noun, qualifier = '' }) =>
    noun === 'method' && /^\w{4,}$/.test(qualifier) ? qualifier : [],
  );
  return (
    text === '' ||
    edit.listed.length === 1 ||
    owners.every((owner) => text.includes(owner) || items.some(({ name }) => name === owner))
  );
}

const pathsInComments = ({ after, directions, first }: Edit): PathMention[] =>
  partsOf(after, directions!).flatMap(({ paths }) =>
    paths.map((path) => ({ path, doubtful: false, start: first.start, end: first.start + first.marker.length })),
  );

const plain = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();

/** The file, and the blocks that earlier edits put into it. */
const textsOf = ({ paths, earlier }: Choice, { path }: Candidate): string[] => [
  textOf(paths.workspace.read(path)) ?? '',
  ...earlier(path).map(({ after }) => after),
];

/** Only a text that has the word is parsed. */
function outlinesWith(choice: Choice, candidate: Candidate, word: string): Outline[] {
  const language = languageOfPath(candidate.path);
  const { syntax } = choice;
  if (!language || !syntax) return [];
  return textsOf(choice, candidate).flatMap((text, at) => {
    if (!text.includes(word) || text.length > LONGEST_PARSED) return [];
    return at === 0 ? syntax.file(language, text) : syntax.block(language, text);
  });
}

function declares(choice: Choice, candidate: Candidate, items: Item[]): boolean {
  const first = items.filter(
    ({ name, isVariable, noun }) =>
      name !== undefined &&
      !['hook', 'entry', 'field', 'property'].includes(noun) &&
      (!isVariable || items.length === 1),
  );
  return first.some((item) =>
    outlinesWith(choice, candidate, item.name!).some((outline) =>
      declarationsOf(outline).some((other) => isSame(item, other)),
    ),
  );
}

function declaresName(choice: Choice, candidate: Candidate, written: string): boolean {
  const word = /[\w$]+(?=\W*$|\()/.exec(written)?.[0] ?? written;
  return outlinesWith(choice, candidate, word).some(
    (outline) => itemsNamed(written, declarationsOf(outline)).length > 0,
  );
}

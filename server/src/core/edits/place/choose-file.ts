// Which file a block with no before block is for.
import type { Edit, PathMention } from '../../plan/plan';
import { languageOfFence, languageOfPath } from '../../syntax/languages';
import { allItems, type Item, type Outline } from '../../syntax/outline';
import { LONGEST_PARSED, type Syntax } from '../../syntax/syntax';
import { baseName } from '../../text/paths';
import { textOf } from '../../workspace';
import { inBase, placesToCreate, type PathContext } from '../resolve-path';
import { resolveFor, type Target } from '../target';
import { declarationsOf, isSame, itemsNamed } from './names';

export interface Choice {
  edit: Edit;
  paths: PathContext;
  syntax: Syntax;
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

  const firm = edit.clues.filter(({ strength }) => strength !== 'weak');
  const own = firm.filter((clue) => isOwn(clue.paths[0]!));
  const named = own.map((clue) => targetsOf(clue.paths, true)).find((targets) => targets.length > 0) ?? [];
  if (named.length === 1) return named[0]!;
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
  if (chosen) return chosen;
  return pool.length === 0 && all.length === 1 ? all[0]! : {};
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
  const block = language && syntax.block(language, edit.after);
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
  const opensFile =
    items[0]?.role === 'preamble' || (items[0]?.role === 'import' && items.some(({ role }) => role !== 'import'));
  const places = [directions.subject, directions.anchor?.text, ...directions.scopes].filter(
    (name) => name !== undefined,
  );
  const declaredNames = items.flatMap(({ name }) => name ?? []);
  const signs: (Test | false | undefined)[] = [
    holdsTests && isTestFile,
    !holdsTests && opensFile && ((candidate) => isTestFile(candidate) === directions.isForTests),
    (opensFile || !block) && !directions.changes && isFresh,
    (candidate) => declares(choice, candidate, items),
    isInherited,
    (candidate) => places.some((name) => declaresName(choice, candidate, name)),
    !holdsTests && ((candidate) => isTestFile(candidate) === directions.isForTests),
    isMentioned,
    ({ path }) => opensFile && declaredNames.some((name) => plain(name) === plain(baseName(path).replace(/\..*/, ''))),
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

const plain = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();

/** The file, and the blocks that earlier edits put into it. */
const textsOf = ({ paths, earlier }: Choice, { path }: Candidate): string[] => [
  textOf(paths.workspace.read(path)) ?? '',
  ...earlier(path).map(({ after }) => after),
];

/** Only a text that has the word is parsed. */
function outlinesWith(choice: Choice, candidate: Candidate, word: string): Outline[] {
  const language = languageOfPath(candidate.path);
  if (!language) return [];
  return textsOf(choice, candidate).flatMap((text, at) => {
    if (!text.includes(word) || text.length > LONGEST_PARSED) return [];
    return at === 0 ? choice.syntax.file(language, text) : choice.syntax.block(language, text);
  });
}

function declares(choice: Choice, candidate: Candidate, items: Item[]): boolean {
  const first = items.filter(
    ({ name, isVariable, noun }) => name !== undefined && noun !== 'hook' && (!isVariable || items.length === 1),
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

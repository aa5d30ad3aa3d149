import { unformatted } from '../landed/code';
import { hasProse } from '../markdown/block';
import { CODE, type Prose } from '../markdown/prose';
import { blocksOf } from '../plan/facts';
import { isMarkdown } from '../plan/markdown-file';
import { asPath, pathsIn } from '../plan/path-mentions';
import type { Step } from '../plan/plan';
import { languageOfPath } from '../syntax/languages';
import { baseName, endsWithPath, folderOf, isWithin } from '../text/paths';
import { listed, unique, wordSet } from '../text/words';
import { filesMeantBy } from './block-files';
import type { Changes } from './changes';
import type { Subject } from './subject';
import { untouchedCode } from './unfinished';
import type { VerifiedStep } from './verification';

type Answer = Pick<VerifiedStep, 'work' | 'reason'>;

/** What stands before a title's first word: "Step 3:", "2.1", "T014 [P] [US1]". */
const LABEL = /^(?:(?:step|task) ?|[A-Z]{1,3}-?(?=\d)|[\d.]+[a-z]?\b|\[[^\]]{1,12}\]|[\s:.)—–-])*/i;
const CHANGE_VERBS = wordSet(`
  add append build change configure convert create define delete document edit enhance expose extend extract fix
  implement insert integrate introduce migrate modify move port refactor register remove rename replace rewrite update
  wire wrap write`);
/** Spec Kit orders a test with no verb: "Contract test for GET /cart in tests/test_cart.py". */
const NAMES_TESTS = /^(?:unit|contract|integration|e2e) tests?\b/i;
const HEDGE =
  /\b(?:if|unless|optional(?:ly)?|(?:as|where|when) (?:needed|necessary)|any|n\/a|skipped|deferred|already|not needed|no changes?)\b/i;
const ONLY_REFERS =
  /\b(?:see|per|like|as in|from|following|follows?|mirror(?:s|ing)?|matching|using|uses?|via|based on|according to|similar to|same as|pattern (?:in|of)|e\.g\.,?|about|for|with|not|than|that|imports?|reads?)\s+(?:the\s+)?$/i;
const IDENTIFIER = /^(?:[A-Za-z_]\w*(?:\.|::|#))*([A-Za-z_]\w{2,})(?:\(.*\))?$/;
const ADDS_NAME = new RegExp(
  String.raw`^(?:add|create|define|implement|introduce|write)(?: \w+){0,2} (?:${CODE}|(\w{3,})\(\))`,
  'i',
);
const CHANGES_NAME = new RegExp(String.raw`^(?:change|extend|fix|modify|rewrite|update) ${CODE}(?: in | to |$)`, 'i');
const CREATES = /^(?:create|write)\b/i;

const wordingOf = ({ text }: Prose): string => text.replace(LABEL, '');

function isOrder(prose: Prose): boolean {
  const words = wordingOf(prose);
  return (CHANGE_VERBS.has(/^\w*/.exec(words)![0].toLowerCase()) || NAMES_TESTS.test(words)) && !HEDGE.test(words);
}

/** Judges a step that has no code by the files and names that it mentions. Only a plain order can be found absent. */
export function proseWork(step: Step, subject: Subject): Answer {
  const changes = subject.changesFor(step);
  const paragraphs = blocksOf(subject.judged.task.plan, step)
    .filter(hasProse)
    .map(({ prose }) => prose);
  const [head, ...details] = paragraphs;
  if (!head || step.reading.commits) return { work: 'unknown' };
  const runsCommands = step.actions.some(({ kind }) => kind === 'run');
  if (runsCommands && !isOrder(head)) return { work: 'unknown' };

  // Under a title that is only a label, such as "Rate limiting", the orders are in the lines below.
  const orders = isOrder(head) ? paragraphs : HEDGE.test(head.text) ? [] : details.filter(isOrder);
  const filesIn = (some: Prose[]): NamedFile[] =>
    unique(some.flatMap(namesOfTargets)).flatMap((name) => filesFor(name, subject, changes));
  const isChanged = (file: NamedFile): boolean => hasChanged(file, subject, changes);
  const untouchedIn = (some: Prose[]): NamedFile[] =>
    filesIn(some).filter((file) => !isChanged(file) && isPlainTarget(file, head, changes));
  const [changed, untouched] = [filesIn(paragraphs).filter(isChanged), untouchedIn(orders)];
  const isGained = (name: string): boolean => changes.paths.some((path) => gains(path, name, changes));
  const hasGained = paragraphs.flatMap(identifiersIn).some(isGained);

  if (changed.length > 0 || hasGained) {
    const lacking = isOrder(head) ? lackingName(head, changed, subject, changes) : undefined;
    if (lacking) return hasGained ? { ...lacking, work: 'partial' } : lacking;
    const creations = orders.filter((prose) => isOrder(prose) && CREATES.test(wordingOf(prose)));
    const left = changed.length === 0 ? untouched : untouchedIn(creations).filter((file) => !exists(file, changes));
    return left.length > 0 ? { work: 'partial', reason: describe(left, changes) } : { work: 'found' };
  }
  const removes = orders.some((prose) => /^(?:delete|remove|rename|move)\b/i.test(wordingOf(prose)));
  if (removes && filesIn(orders).some((file) => !exists(file, changes))) return { work: 'unknown' };
  if (untouched.length > 0) return { work: 'absent', reason: describe(untouched, changes) };
  return orders.length > 0 && changes.hasBase && changes.paths.length === 0 && !runsCommands
    ? { work: 'absent', reason: 'no file changed at all' }
    : { work: 'unknown' };
}

/** The name that a title orders to be added is nowhere, or the function that it orders to be changed is as it was. */
function lackingName(title: Prose, changed: NamedFile[], { syntax }: Subject, changes: Changes): Answer | undefined {
  const [words, quoted] = [wordingOf(title), identifierOf(title.codes[0]?.text ?? '')];
  const adds = ADDS_NAME.exec(words);
  const name = adds?.[1] ?? quoted;
  if (name === undefined) return undefined;
  if (adds && !changes.paths.some((path) => holds(path, name, changes)))
    return { work: 'absent', reason: `no changed file has \`${name}\`` };
  const paths = CHANGES_NAME.test(words) ? changed.flatMap((file) => file.paths) : [];
  const holder = paths.find((path) => untouchedCode(name, path, changes, syntax));
  return holder === undefined ? undefined : { work: 'partial', reason: `\`${name}\` in ${holder} did not change` };
}

const exists = ({ paths }: NamedFile, changes: Changes): boolean => paths.some((path) => changes.exists(path));

function hasChanged(file: NamedFile, subject: Subject, changes: Changes): boolean {
  if (file.paths.some((path) => hasOwnChange(path, subject, changes))) return true;
  // A file that is to be made may honestly have been put in another folder.
  const isNamesake = (path: string): boolean => endsWithPath(path, baseName(file.name)) && changes.exists(path);
  return !exists(file, changes) && changes.paths.some(isNamesake);
}

const namesOfTargets = (prose: Prose): string[] =>
  pathsIn(prose)
    .filter(({ doubtful, from }) => !doubtful && !ONLY_REFERS.test(prose.text.slice(Math.max(0, from - 20), from)))
    .map(({ path }) => path);

const identifierOf = (code: string): string | undefined =>
  asPath(code)?.doubtful === false ? undefined : IDENTIFIER.exec(code)?.[1];

const identifiersIn = (prose: Prose): string[] => prose.codes.flatMap(({ text }) => identifierOf(text) ?? []);

interface NamedFile {
  name: string;
  paths: string[];
}

/** Nothing for a plan's own papers, or for a file whose absence says nothing. */
function filesFor(name: string, { judged }: Subject, changes: Changes): NamedFile[] {
  const paths = filesMeantBy({ path: name, doubtful: false }, judged.paths);
  const removed = changes.paths.filter((path) => endsWithPath(path, name));
  const home = folderOf(judged.task.path);
  const isPaper = (path: string): boolean => path === judged.task.path || (home !== '' && isWithin(home, path));
  if (paths.some((path) => isPaper(path) || !changes.canTell(path))) return [];
  // A bare name that no file has may be one that the program writes, or no file at all.
  const isKnown = name.includes('/') || removed.length > 0 || paths.some((path) => changes.exists(path));
  return isKnown ? [{ name, paths: [...paths, ...removed] }] : [];
}

/** A bare name of a document or setting is often a file that the program handles, unless the title points right at it. */
function isPlainTarget(file: NamedFile, title: Prose, changes: Changes): boolean {
  const { name } = file;
  const mentions = pathsIn(title).filter(({ path }) => path === name);
  const around = mentions.map(
    ({ from, to }) => `${title.text.slice(0, from).replace(LABEL, '')}@${title.text.slice(to)}`,
  );
  // So is a file that is to be created, and was there all along.
  if (exists(file, changes) && around.some((words) => /^create @/i.test(words))) return false;
  if (name.includes('/') || (languageOfPath(name) && !isMarkdown(name))) return true;
  return changes.exists(name) && around.some((words) => /(?:^\w+|\b(?:in|to)) (?:the )?@(?! \w+ing\b)/.test(words));
}

/** A file that was only formatted, or a given one that was only copied, has not been worked on. */
function hasOwnChange(path: string, { judged }: Subject, changes: Changes): boolean {
  const source = judged.copies.find(({ to }) => to === path)?.from;
  if (!changes.has(path)) return false;
  if (source) return changes.now(source).text !== changes.now(path).text;
  const [now, earlier] = [changes.now(path).text, changes.earlier(path).text];
  return now === earlier || unformatted(now) !== unformatted(earlier);
}

/** `round_up`, `RoundUp` and `roundUp` are one name. */
const holds = (path: string, name: string, changes: Changes): boolean =>
  new RegExp(name.replaceAll('_', '').split('').join('[_-]?'), 'i').test(`${path}\n${changes.now(path).text}`);

function gains(path: string, name: string, changes: Changes): boolean {
  const count = (text: string): number => text.split(name).length;
  return count(changes.now(path).text) !== count(changes.earlier(path).text);
}

function describe(untouched: NamedFile[], changes: Changes): string {
  const missing = untouched.filter((file) => !exists(file, changes));
  const names = (files: NamedFile[]): string =>
    listed(
      files.map(({ name }) => name),
      4,
    );
  const unchanged = untouched.filter((file) => !missing.includes(file));
  return [
    ...(missing.length > 0 ? [`there is no ${names(missing)}`] : []),
    ...(unchanged.length > 0 ? [`${names(unchanged)} did not change`] : []),
  ].join(', and ');
}

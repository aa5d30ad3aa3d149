import { hasProse, type ProseBlock } from '../markdown/block';
import { CODE, type Prose } from '../markdown/prose';
import { isMarkdown } from '../plan/markdown-file';
import { asPath, pathsIn } from '../plan/path-mentions';
import type { Step } from '../plan/plan';
import { languageOfPath } from '../syntax/languages';
import { firstWhere } from '../text/bisect';
import { baseName, endsWithPath, folderOf, isWithin } from '../text/paths';
import { escapeRegExp, listed, unique } from '../text/words';
import { filesMeantBy } from './block-files';
import type { Changes } from './changes';
import { unformatted } from './code';
import type { Subject } from './subject';
import { untouchedCode } from './unfinished';
import type { VerifiedStep } from './verification';

type Answer = Pick<VerifiedStep, 'work' | 'reason'>;

/** What stands before a title's first word: "Step 3:", "2.1", "T014 [P] [US1]". */
const LABEL = /^(?:(?:step|task) ?|[A-Z]{1,3}-?(?=\d)|[\d.]+[a-z]?\b|\[[^\]]{1,12}\]|[\s:.)—–-])*/i;
const ORDERS_CHANGE =
  /^(?:add|append|change|convert|create|define|delete|document|edit|expose|extend|extract|fix|implement|insert|introduce|migrate|modify|move|refactor|register|remove|rename|replace|rewrite|update|wire|write)\b/i;
const HEDGE =
  /\b(?:if|unless|optional(?:ly)?|(?:as|where|when) (?:needed|necessary)|any|n\/a|skipped|deferred|already|not needed|no changes?)\b/i;
const ONLY_REFERS =
  /\b(?:see|per|like|as in|from|following|follows?|mirror(?:s|ing)?|matching|using|uses?|via|based on|according to|similar to|same as|pattern (?:in|of)|e\.g\.,?|about|for|with|not|than|that|imports?|reads?)\s+(?:the\s+)?$/i;
const IDENTIFIER = /^(?:[A-Za-z_]\w*(?:\.|::|#))*([A-Za-z_]\w{2,})(?:\(.*\))?$/;
const ADDS_NAME = new RegExp(String.raw`^(?:add|create|define|implement|introduce|write)(?: \w+){0,2} ${CODE}`, 'i');
const CHANGES_NAME = new RegExp(String.raw`^(?:change|extend|fix|modify|rewrite|update) ${CODE}(?: in | to |$)`, 'i');

/** Judges a step that has no code by the files and names that it mentions. Only a plain order can be found absent. */
export function proseWork(step: Step, subject: Subject): Answer {
  const changes = subject.changesFor(step);
  const paragraphs = proseOf(step, subject).map(({ prose }) => prose);
  const [head] = paragraphs;
  if (!head || step.reading.commits) return { work: 'unknown' };
  const title = head.text.replace(LABEL, '');
  const isOrder = ORDERS_CHANGE.test(title) && !HEDGE.test(head.text);
  const removes = /^(?:delete|remove|rename|move)\b/i.test(title);
  const runsCommands = step.actions.some(({ kind }) => kind === 'run');
  if (runsCommands && !isOrder) return { work: 'unknown' };

  const files = unique(paragraphs.flatMap(namesOfTargets)).flatMap((name) => filesFor(name, subject, changes));
  const names = unique(paragraphs.flatMap(identifiersIn));
  const isChanged = ({ name, paths }: NamedFile): boolean => {
    if (paths.some((path) => hasOwnChange(path, subject, changes))) return true;
    // A file that is to be made may honestly have been put in another folder.
    const isNew = !paths.some((path) => changes.exists(path));
    return isNew && changes.paths.some((path) => endsWithPath(path, baseName(name)) && changes.exists(path));
  };
  const changed = files.filter(isChanged);
  const isGone = ({ paths }: NamedFile): boolean => removes && !paths.some((path) => changes.exists(path));
  const untouched = files.filter((file) => !changed.includes(file) && isPlainTarget(file, title, changes));
  const gained = names.filter((name) => changes.paths.some((path) => gains(path, name, changes)));

  if (changed.length > 0 || gained.length > 0) {
    const ordered = isOrder && ADDS_NAME.test(title) ? identifierOf(head.codes[0]!.text) : undefined;
    const isMissing = ordered !== undefined && !changes.paths.some((path) => holds(path, ordered, changes));
    if (isMissing)
      return { work: gained.length > 0 ? 'partial' : 'absent', reason: `no changed file has \`${ordered}\`` };
    const target = isOrder && CHANGES_NAME.test(title) ? identifierOf(head.codes[0]!.text) : undefined;
    const isPassedOver = (path: string): boolean => !!untouchedCode(target!, path, changes, subject.syntax);
    const holder = target && changed.flatMap(({ paths }) => paths).find(isPassedOver);
    if (holder) return { work: 'partial', reason: `\`${target}\` in ${holder} did not change` };
    const isElsewhere = isOrder && changed.length === 0 && untouched.length > 0;
    return isElsewhere ? { work: 'partial', reason: describe(untouched, changes) } : { work: 'found' };
  }
  if (!isOrder || files.some(isGone)) return { work: 'unknown' };
  if (untouched.length > 0) return { work: 'absent', reason: describe(untouched, changes) };
  return changes.hasBase && changes.paths.length === 0 && !runsCommands
    ? { work: 'absent', reason: 'no file changed at all' }
    : { work: 'unknown' };
}

function proseOf(step: Step, { judged }: Subject): ProseBlock[] {
  const { blocks } = judged.task.plan;
  const [from, to] = [step.start, step.end].map((offset) =>
    firstWhere(blocks.length, (at) => blocks[at]!.end > offset),
  );
  return blocks.slice(from, to).filter(hasProse);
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
function isPlainTarget({ name }: NamedFile, title: string, changes: Changes): boolean {
  if (name.includes('/') || (languageOfPath(name) && !isMarkdown(name))) return true;
  const pointsAtFile = new RegExp(String.raw`(?:^\w+|\b(?:in|to)) (?:the )?(?:${CODE}|${escapeRegExp(name)})`);
  return changes.exists(name) && pointsAtFile.test(title);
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
  const missing = untouched.filter(({ paths }) => !paths.some((path) => changes.exists(path)));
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

import type { JudgedEdit } from '../edits/simulate';
import { Code } from '../landed/code';
import { isThere, landedIn, match, type Match, type PlannedCode } from '../landed/landed';
import { nearestLines } from '../landed/nearest-lines';
import { isMarkdown } from '../plan/markdown-file';
import type { Edit, Step } from '../plan/plan';
import { languageOfFence } from '../syntax/languages';
import { baseName } from '../text/paths';
import { contains } from '../text/span';
import { couldHold, extensionOf, filesNamedFor, mayMoveTo } from './block-files';
import type { Changes } from './changes';
import type { Subject } from './subject';
import type { VerifiedEdit } from './verification';

/** Less than this turns up by chance, so it is not sought in files that the plan does not mean. */
const FEWEST_WORDS_ELSEWHERE = 6;
const FEWEST_LETTERS_ELSEWHERE = 20;
const IMPORT = /^\s*(?:import|from|use|")|\brequire\(/;

interface Found extends Match {
  path: string;
}

/** An insertion's anchor is context, and need not stand next to it. */
export const codeOf = ({ kind, before, after }: Edit): PlannedCode => ({
  before: kind === 'insert' ? '' : before,
  after,
});

/** The plan gives only its new code, and no text to place it by. */
export const isLone = ({ kind }: Edit): boolean => kind === 'manual' || kind === 'place';

/** Looks for each block of a plan in the files. */
export function verifyBlocks(subject: Subject): VerifiedEdit[] {
  const { judged } = subject;
  const makers = new Map<Edit, Step>();
  for (const step of judged.task.plan.steps)
    for (const action of step.actions) if (action.kind === 'edit') makers.set(action.edit, step);
  const search = new BlockSearch(subject);
  const verified = judged.edits.map((one) => {
    const step = makers.get(one.edit) ?? judged.task.plan.steps.findLast((step) => contains(step, one.edit.first));
    return { ...search.find(one, subject.changesFor(step)), step };
  });
  const changes = subject.changesFor(undefined);
  const ofLaterTasks = subject.later
    .flatMap(({ edits }) => edits)
    .filter(({ path }) => verified.some((block) => block.path === path && block.landed !== 'exact'))
    .map((one) => search.find(one, changes));
  // Last to first, so that a block that is replaced twice is settled by the last one.
  for (let at = verified.length - 1; at >= 0; at--) {
    const block = verified[at]!;
    if (block.landed === 'exact' || block.landed === 'unknown') continue;
    const successor = [...verified.slice(at + 1), ...ofLaterTasks].find(
      (later) => isThere(later.landed) && replaces(later, block),
    );
    if (!successor) continue;
    const changer = ofLaterTasks.includes(successor) ? 'a later task' : `the block at line ${successor.edit.line}`;
    const note = `${changer} changes it again`;
    verified[at] = { ...block, landed: 'altered', note, isReplaced: true };
  }
  return verified;
}

function replaces(later: VerifiedEdit, block: VerifiedEdit): boolean {
  if (later.path === null || later.path !== block.path) return false;
  if (later.edit.kind === 'create') return true;
  const [first, second] = [new Code(later.path, block.edit.after), new Code(later.path, later.edit.after)];
  if (first.names.size > 0 && [...first.names].every((name) => second.names.has(name))) return true;
  const taken = new Code(later.path, codeOf(later.edit).before);
  return first.pairs.values().filter((pair) => taken.pairs.has(pair)).length * 2 > first.pairs.size;
}

class BlockSearch {
  private readonly plannedIn = new Map<string, Map<Edit, Code>>();

  constructor(private readonly subject: Subject) {
    for (const { edit, path } of subject.judged.edits) {
      if (path === null) continue;
      this.plannedIn.set(
        path,
        (this.plannedIn.get(path) ?? new Map<Edit, Code>()).set(edit, new Code(path, edit.after)),
      );
    }
  }

  find({ edit, path: planned, from }: JudgedEdit, changes: Changes): VerifiedEdit {
    if (['delete-file', 'rename', 'chmod'].includes(edit.kind)) return ofWholeFile(edit, planned, from, changes);
    if (planned !== null && changes.isHidden(planned)) {
      const isExact = landedIn(codeOf(edit), changes.now(planned)) === 'exact';
      const moved = isExact ? undefined : this.elsewhere(edit, [planned], planned, changes);
      if (moved) return describeMoved(edit, moved, planned, changes);
      const note = isExact ? undefined : `git does not keep ${planned}`;
      return { edit, path: planned, landed: isExact ? 'exact' : 'unknown', note };
    }
    const named = filesNamedFor(edit, this.subject.judged.paths).filter((path) => changes.canTell(path));
    const meant = planned === null ? named : [planned];
    const own = best(meant.map((path) => this.lookIn(path, edit, changes)));
    if (own && isThere(own.landed)) return describe(edit, own, changes);

    const moved = this.elsewhere(edit, meant, planned, changes);
    if (moved) return planned === null ? describe(edit, moved, changes) : describeMoved(edit, moved, planned, changes);
    const isQuote = edit.before === '' && [...meant, ...named].some((path) => wasIn(path, edit, changes));
    if (isQuote) return { edit, path: planned, landed: 'unknown', note: 'it quotes the code as it was' };
    const canBeAbsent =
      planned === null ? isPlainlyCode(edit, named) : changes.canTell(planned) && !isLikelyProse(edit, planned);
    if (!canBeAbsent || edit.directions?.().isSketch) return { edit, path: planned, landed: 'unknown' };
    if (!own) return { edit, path: null, landed: 'absent' };
    const reworked = this.reworkedIn(own.path, edit, changes);
    if (reworked) return { ...describe(edit, { ...own, path: reworked }, changes), isRewritten: true };
    const isOneFile = meant.length === 1 || own.hasNames || own.hasWords;
    return isOneFile ? describe(edit, own, changes) : { edit, path: null, landed: own.landed };
  }

  private lookIn(path: string, edit: Edit, changes: Changes): Found {
    return { ...match(codeOf(edit), changes.now(path), changes.earlier(path), this.othersIn(path, edit)), path };
  }

  /** The file, or a new one of its name that stands in for it, if it has gained most words that only this block has. */
  private reworkedIn(meant: string, edit: Edit, changes: Changes): string | undefined {
    const standsIn = (path: string): boolean =>
      baseName(path) === baseName(meant) && !changes.existed(path) && changes.canTell(path) && mayMoveTo(path, meant);
    const path = changes.exists(meant) ? meant : changes.paths.find((one) => standsIn(one) && !this.plannedIn.has(one));
    if (path === undefined) return undefined;
    const known = [changes.earlier(path), ...this.othersIn(path, edit)];
    const own = [...new Code(path, edit.after).vocabulary].filter(
      (word) => word.length > 3 && !known.some(({ vocabulary }) => vocabulary.has(word)),
    );
    const gained = own.filter((word) => changes.now(path).vocabulary.has(word));
    return gained.length >= 2 && gained.length * 3 >= own.length * 2 ? path : undefined;
  }

  private othersIn(path: string, edit: Edit): Code[] {
    return [...(this.plannedIn.get(path) ?? [])].filter(([other]) => other !== edit).map(([, code]) => code);
  }

  /** Another changed file must hold nearly all of the block, or most of it under the same names. */
  private elsewhere(edit: Edit, meant: string[], planned: string | null, changes: Changes): Found | undefined {
    const block = new Code(meant[0] ?? '', edit.after);
    const isBrief = block.words.length < FEWEST_WORDS_ELSEWHERE;
    // A field or a call may be told by its long names, where it stands word for word. Any file may gain an import.
    if (isBrief && (block.words.join('').length < FEWEST_LETTERS_ELSEWHERE || IMPORT.test(block.live)))
      return undefined;
    const longest = [...block.vocabulary].sort((a, b) => b.length - a.length).slice(0, 6);
    const fits = (path: string): boolean =>
      !meant.includes(path) &&
      mayMoveTo(path, planned ?? '') &&
      (couldHold(path, edit) || extensionOf(path) === extensionOf(planned ?? '')) &&
      changes.canTell(path) &&
      longest.filter((word) => changes.now(path).text.includes(word)).length * 2 >= longest.length &&
      !this.othersIn(path, edit).some((other) => other.unformatted.includes(block.unformatted)) &&
      !wasIn(path, edit, changes);
    const found = changes.paths.filter(fits).map((path) => this.lookIn(path, edit, changes));
    const isAdded = ({ path }: Found): boolean => {
      const [now, earlier] = [changes.now(path).pairs, changes.earlier(path).pairs];
      const pairs = block.pairs.values();
      const gained = pairs.filter((pair) => now.has(pair) && !earlier.has(pair));
      return gained.length * 4 >= pairs.length;
    };
    const isEnough = ({ landed, hasNames, share }: Found): boolean =>
      isBrief ? landed === 'exact' : hasNames ? isThere(landed) : share >= 0.8;
    return best(found.filter((one) => isEnough(one) && isAdded(one)));
  }
}

/** A diff may delete or rename a file, or change its mode. */
function ofWholeFile(edit: Edit, path: string | null, from: string | undefined, changes: Changes): VerifiedEdit {
  if (path === null || changes.isHidden(path)) return { edit, path, landed: 'unknown' };
  if (edit.kind === 'chmod') return { edit, path, landed: changes.has(path) ? 'exact' : 'unknown' };
  const old = from ?? path;
  if (changes.exists(old)) return { edit, path, landed: 'absent', note: `${old} is still there` };
  const isLost = edit.kind === 'rename' && !changes.exists(path);
  return isLost ? { edit, path, landed: 'absent', note: `there is no ${path}` } : { edit, path, landed: 'exact' };
}

const RANKS = { exact: 3, altered: 2, absent: 1, unknown: 0 };

const best = (found: Found[]): Found | undefined =>
  found.toSorted((a, b) => RANKS[b.landed] - RANKS[a.landed] || b.share - a.share)[0];

const wasIn = (path: string, edit: Edit, changes: Changes): boolean =>
  landedIn({ before: '', after: edit.after }, changes.earlier(path)) === 'exact';

/** With no file to its name, a block may as well be a sample of output or of use. */
const isPlainlyCode = (edit: Edit, named: string[]): boolean =>
  new Code('', edit.after).words.length >= FEWEST_WORDS_ELSEWHERE &&
  (languageOfFence(edit.second.listing.language) !== undefined ||
    named.some((path) => extensionOf(path) === edit.second.listing.language));

/** A fence with no label and little punctuation, beside a source file, is a commit message or the like. */
function isLikelyProse(edit: Edit, path: string): boolean {
  const { after, second } = edit;
  const isUnlabelled = ['', 'text', 'txt'].includes(second.listing.language);
  const isPunctuated = (after.match(/[=;{}[\]<>"']|\w\(.*\)(?!:)/g)?.length ?? 0) * 2 >= after.split('\n').length;
  return isLone(edit) && isUnlabelled && (COMMIT_SUBJECT.test(after) || (!isPunctuated && !isMarkdown(path)));
}

const COMMIT_SUBJECT = /^\s*(?:feat|fix|docs|test|chore|refactor|style|perf|build|ci)(?:\(.*\))?!?: /;

const describeMoved = (edit: Edit, moved: Found, planned: string, changes: Changes): VerifiedEdit => ({
  ...describe(edit, { ...moved, landed: 'altered' }, changes),
  note: `it stands in ${moved.path}, not in ${planned}`,
});

function describe(edit: Edit, { path, landed, hasNames, hasWords }: Found, changes: Changes): VerifiedEdit {
  const file = changes.now(path);
  if (landed === 'exact') return { edit, path, landed, isOld: edit.before === '' && wasIn(path, edit, changes) };
  if (landed === 'altered') return { edit, path, landed, actual: nearestLines(edit.after, file) };
  const grew = file.words.length - changes.earlier(path).words.length;
  const isRewritten = hasWords || (hasNames && grew * 2 >= new Code(path, edit.after).words.length);
  return {
    edit,
    path,
    landed,
    isRewritten,
    actual: hasNames || hasWords ? nearestLines(edit.after, file) : nearestLines(codeOf(edit).before, file),
  };
}

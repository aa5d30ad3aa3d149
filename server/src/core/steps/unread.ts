import { expectsFailure, type Quote, type Run } from '../expect/run';
import { rolesIn } from '../shell/role';
import { hedges, ordersStop, ordersWork, putsCommandAside, setsCondition, speaksOfFailure } from './cues';
import { runsIn, type ReadAction, type Unread, type UnreadKind } from './reading';

/** Unread words, with what is known of their place when they are met. */
export interface Met extends Quote, Pick<Unread, 'part'> {
  /** How many of the step's actions come before them. */
  actionsBefore: number;
  /** The commands that the prose was speaking of. */
  run?: Run;
  /**
   * - `result`: in an `Expected:` line, or the tail of a result.
   * - `command`: the tail of a command, and `brackets` if it stands in them.
   * - `lead`: they lead to the next command or edit.
   */
  place?: 'result' | 'command' | 'brackets' | 'lead';
  /** Their kind, where it does not follow from their place. */
  kind?: UnreadKind;
}

function kindAfterRun({ run, words, place }: Met): UnreadKind {
  if (!run || run.expectations.length === 0 || ordersStop(words)) return 'after';
  if (place === 'result') return expectsFailure(run) ? 'reason' : 'remark';
  return ordersWork(words) && !/^fix any\b/i.test(words) ? 'after' : 'remark';
}

function kindsOf(met: Met, actions: ReadAction[]): UnreadKind[] {
  const { words, run, place } = met;
  if (met.kind) return [met.kind];
  const later = actions.slice(met.actionsBefore).map(({ kind }) => kind);
  const commandFollows = later.includes('run') || later.includes('commit');
  const afterRun = kindAfterRun(met);
  if (place === 'brackets') return run?.expectations.length === 0 ? ['before', 'after'] : ['before'];
  if (run && (place === 'result' || place === 'command')) {
    const guardsOwn =
      place === 'command' && (putsCommandAside(words) || /^(?:only|from|in|on|after|once)\b|\bonly$/i.test(words));
    const guardsNext = later.length > 0 && (setsCondition(words) || ordersStop(words));
    if (place === 'command' && later.includes('commit')) return ['before'];
    return guardsOwn || guardsNext ? ['before', afterRun] : [afterRun];
  }
  if (ordersWork(words) && (commandFollows || !run) && !setsCondition(words)) return ['work'];
  const isGuard =
    (later.length > 0 && setsCondition(words)) || (run && /^(?:only|skip|do this|this step)\b/i.test(words));
  if (!commandFollows && !isGuard) return [afterRun];
  return run && place !== 'lead' ? ['before', afterRun] : ['before'];
}

/** Says when each stretch of unread words pauses a run. */
export const classify = (met: Met[], actions: ReadAction[]): Unread[] =>
  met
    .toSorted((a, b) => a.start - b.start)
    .flatMap((one) =>
      kindsOf(one, actions).map((kind) => ({ start: one.start, end: one.end, words: one.words, part: one.part, kind })),
    );

/** The runs of which unread words may say that they fail, or that they may differ from what was read. */
export function runsInDoubt({ run, words, place, part }: Met, actions: ReadAction[]): Run[] {
  const unstated = runsIn({ actions }).filter(({ expectations }) => expectations.length === 0);
  // A search that finds nothing exits 1, which may be just what the words ask for.
  const searches = ({ commands }: Run): boolean => commands.some(({ text }) => rolesIn(text).includes('search'));
  if (!run || place === 'lead') return speaksOfFailure(words) ? unstated : unstated.filter(searches);
  if (unstated.includes(run)) return place === 'result' ? unstated : [run, ...unstated.filter(searches)];
  const statesStatus = run.expectations.some(({ kind }) => ['exit', 'fails', 'passes', 'test-count'].includes(kind));
  // "If it fails, …" says what to do about a difference, and not that one is allowed.
  const isHedged = hedges(words) || (part === 'tail' && setsCondition(words));
  return [...(isHedged || (!statesStatus && speaksOfFailure(words)) ? [run] : []), ...unstated.filter(searches)];
}

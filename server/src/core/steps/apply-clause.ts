import type { Span } from '../text/span';
import type { Meaning } from './meaning';
import type { Clause } from './parse';
import { commandsIn } from './reading';
import type { Sentence } from './read-sentence';
import type { StepBuilder } from './step-builder';

/** A clause in its sentence. */
export interface Place {
  sentence: Sentence;
  span: Span;
  previous?: Clause;
  next?: Clause;
  /** The words between the clause before and this one, and its own first word. */
  joint: string[];
  /** No unread words follow. */
  isWhole: boolean;
}

const PLAIN_PATH = /^\w[\w./-]*$/;

export const kindOfClause = (clause?: Clause): Meaning['kind'] | undefined => clause?.meanings[0]!.kind;

const givesCommand = (clause?: Clause): boolean => ['run', 'repeat', 'copy'].includes(kindOfClause(clause) ?? '');

/** The next thing that the plan gives is a command, in this sentence or in the fence after it. */
const leadsToCommand = ({ next, isWhole, sentence }: Place): boolean =>
  next ? kindOfClause(next) === 'run' : isWhole && sentence.leadsTo === 'command';

function isFollowedBy(what: 'command' | 'result' | 'either', place: Place): boolean {
  const { next, isWhole, sentence } = place;
  if (!next) return isWhole && (sentence.leadsTo === 'list' || (what !== 'result' && sentence.leadsTo === 'command'));
  return what !== 'command' || givesCommand(next) || kindOfClause(next) === 'announces';
}

/** The destination must be plainly a folder, or a file of the same name. */
function copyCommand(from: string[], to: string): string | undefined {
  const isPlain = to.endsWith('/') || (from.length === 1 && from[0]!.endsWith(`/${to}`));
  const arePaths = from[0]!.includes('/') && [...from, to].every((path) => PLAIN_PATH.test(path));
  return isPlain && arePaths ? `cp ${from.join(' ')} ${to}` : undefined;
}

/** In "prints `a` and `make b`" the last span is more likely output. A command there needs "then", "run" or a result. */
function mayBeMereMention({ previous, next, joint }: Place, step: StepBuilder): boolean {
  const followsResult = ['check', 'bare-text'].includes(kindOfClause(previous) ?? '') && !step.waiting;
  const isBare = joint.at(-1) === '<command>' && !joint.includes('then') && !joint.includes(';');
  return isBare && (followsResult || (joint.includes('(') && !step.waiting)) && kindOfClause(next) !== 'check';
}

/** Does what a clause says. It refuses a clause that makes no sense in its place, which is then unread. */
export function applyMeaning(meaning: Meaning, place: Place, step: StepBuilder): boolean {
  const { sentence, span, previous } = place;
  const { context } = sentence;
  const addRun = (texts: string[]): boolean => {
    if (texts.length === 0 || sentence.isExpectedLine) return false;
    step.addRun(texts.map((text) => ({ text, ...span })));
    return true;
  };
  switch (meaning.kind) {
    case 'check':
      return step.expect(meaning.check, span);
    case 'run':
      if (mayBeMereMention(place, step)) return false;
      step.addRun(meaning.commands.map((item) => ({ text: item.text.replace(/^\$ /, ''), ...sentence.spanOf(item) })));
      return true;
    case 'repeat': {
      if (leadsToCommand(place)) return true;
      const own = meaning.of === 'latest' ? commandsIn(step.reading).slice(-1) : [];
      return addRun(own.length > 0 ? own.map(({ text }) => text) : context.commandsOf(meaning.of));
    }
    case 'copy':
      return (!place.next && leadsToCommand(place)) || addRun([copyCommand(meaning.from, meaning.to) ?? []].flat());
    case 'tree-is-clean':
      return addRun(['git status --short']) && step.expect({ kind: 'silent' }, span);
    case 'timeout':
      for (const command of step.current?.commands ?? []) command.timeoutMs = meaning.milliseconds;
      return step.current !== undefined && !leadsToCommand({ ...place, next: undefined });
    case 'edits':
      for (const item of meaning.edits)
        step.addEdit({ kind: 'named-edit', id: item.text, through: item.through, ...sentence.spanOf(item) });
      return true;
    case 'other-edits':
      step.addEdit({ kind: 'other-edits' });
      return true;
    case 'commit':
      return (step.saysCommit = true);
    case 'log-row':
      return true;
    case 'target-file':
      return context.holdsEdit;
    case 'announces':
      return isFollowedBy(meaning.what, place);
    case 'bare-text': {
      const { text, mayBeParaphrase } = meaning;
      const opensResult = previous?.meanings.some((one) => one.kind === 'announces' && one.what === 'result');
      const answersCommand = givesCommand(previous) && place.joint.at(-1) === '→';
      const givesReason = kindOfClause(previous) === 'check' && step.isFailing;
      return (
        (opensResult || answersCommand || givesReason) &&
        step.expect({ kind: 'prints', text, where: 'line', mayBeParaphrase }, span)
      );
    }
    case 'nothing-else':
      return step.closeList();
    case 'may-differ':
      if (step.current) step.current.inDoubt = true;
      return true;
    case 'sum':
      step.reading.sum ??= { total: meaning.total, before: meaning.before, added: meaning.added, ...span };
      return true;
    case 'otherwise-stop':
      // After unread words it is they that decide whether to stop.
      return step.current !== undefined && step.met.at(-1)?.run !== step.current;
  }
}

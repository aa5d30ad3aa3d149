import type { Quote } from '../expect/run';
import type { Paragraph } from '../markdown/block';
import { shift, type Span } from '../text/span';
import type { Meaning } from '../steps/meaning';
import { parse } from '../steps/parse';
import { sentencesOf } from '../steps/sentences';
import { tokensOf } from '../steps/tokens';

const GUARD =
  /\b(?:otherwise|else|if not),? (?:stop|abort)|\b(?:stop|abort)(?: and \w+)? (?:if|unless)\b|^if\b[^.]*[,:] (?:stop|abort)\b|\b(?:do not|don't|never) (?:start|begin|proceed|continue|go on)\b|^(?:make sure|ensure|verify|confirm|check) (?:that|you|the)\b|^before (?:you )?(?:begin|start)/i;
const POINTS_BACK = /^(?:otherwise|if not|if it|if they|if either|if any)\b/i;

/** Whether the meanings say no more than what planstep checks before step 1: the branch, and a clean tree. */
function isKept(meanings: Meaning[], branch?: string): boolean {
  const said = meanings.flatMap((meaning) => {
    if (meaning.kind === 'run')
      return meaning.commands.map(({ text }) => text.replace(/ (?:-s|--porcelain)$/, ' --short'));
    if (meaning.kind !== 'check') return ['announces', 'otherwise-stop'].includes(meaning.kind) ? [] : meaning.kind;
    const { check } = meaning;
    return check.kind === 'prints' && check.text === branch ? 'the branch' : check.kind;
  });
  const kept = /git branch --show-current,the branch|git status --short,(?:silent|nothing-to-report)|tree-is-clean/g;
  return /^,*$/.test(said.join().replace(kept, ''));
}

/** The guards of a header's paragraph that planstep does not keep by itself. Spans index the plan's text. */
export function unreadGuards(
  { prose, start }: Paragraph,
  branch: string | undefined,
  needsCleanTree: boolean,
): Quote[] {
  const sentences = sentencesOf(prose);
  const isRead = (range: Span): boolean => {
    const tokens = tokensOf(prose, range);
    const clauses = parse(tokens);
    const meanings = clauses.flatMap((clause) => clause.meanings);
    const isUnkept = !needsCleanTree && meanings.some(({ kind }) => kind === 'tree-is-clean');
    return clauses.at(-1)?.to === tokens.length && isKept(meanings, branch) && !isUnkept;
  };
  return sentences.flatMap((range, at) => {
    const words = prose.text.slice(range.start, range.end);
    if (!GUARD.test(words)) return [];
    const first = POINTS_BACK.test(words) ? (sentences[at - 1] ?? range) : range;
    if (isRead(first) && isRead(range)) return [];
    return { ...shift(prose.span(first.start, range.end), start), words: prose.quote(first.start, range.end) };
  });
}

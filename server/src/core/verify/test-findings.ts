import type { Severity } from '../diagnostics/finding';
import { Code, wordsOf } from '../landed/code';
import type { Span } from '../text/span';
import { listed } from '../text/words';
import type { GivenFile } from './given-files';
import { PlannedTests, type TestFault } from './planned-tests';
import { claimsOf, type Subject } from './subject';
import type { VerifiedEdit, VerifyFinding } from './verification';

const WORDING: Record<TestFault['kind'], [one: string, many: string]> = {
  dropped: ['is not in', 'are not in'],
  skipped: ['is skipped in', 'are skipped in'],
  weakened: ['lacks an assertion that the plan gives, in', 'lack assertions that the plan gives, in'],
};

/** One finding for each kind of fault, so that a reworked file does not flood the report. */
function findingsOf(faults: TestFault[], origin: 'planned' | 'given', span: Span): VerifyFinding[] {
  const severity: Severity = origin === 'given' ? 'error' : 'warning';
  return (['dropped', 'skipped', 'weakened'] as const).flatMap((kind) => {
    const own = faults.filter((fault) => fault.kind === kind);
    if (own.length === 0) return [];
    const { path, line } = own[0]!.comparison;
    const names = listed(own.map(({ name }) => `“${name}”`));
    const [one, many] = WORDING[kind];
    const joined = (side: 'planned' | 'actual'): string =>
      own
        .map(({ comparison }) => comparison[side])
        .join('\n\n')
        .trimEnd();
    return {
      code: `test-${kind}` as const,
      severity,
      span,
      message: `The ${origin} ${own.length === 1 ? `test ${names} ${one}` : `tests ${names} ${many}`} ${path}.`,
      related: own.flatMap(({ name, comparison: { path, line } }) => (line ? { path, line, message: name } : [])),
      comparison: { path, line, planned: joined('planned'), actual: joined('actual') },
    };
  });
}

/** The tests in the plan's blocks that were dropped, skipped or weakened. */
export function plannedTestFindings(subject: Subject, blocks: VerifiedEdit[]): VerifyFinding[] {
  const { syntax, judged } = subject;
  const isClaimed = claimsOf(judged.task.plan);
  return blocks.flatMap((block, at) => {
    const { edit, path, step, landed, isOld, isRewritten } = block;
    const changes = subject.changesFor(step);
    // A block that is absent is reported as a whole.
    const isBegun = landed === 'exact' || landed === 'altered' || isRewritten;
    if (!isClaimed(step) || path === null || !isBegun || isOld || !changes.canTell(path)) return [];
    const later = [...blocks.slice(at + 1), ...subject.later.flatMap(({ edits }) => edits)].filter(
      (other) => other.path === path,
    );
    const laterWords = ` ${later.map((other) => wordsOf(`${other.edit.before}\n${other.edit.after}`).join(' ')).join(' ')} `;
    const isChangedLater = ({ name, comparison }: TestFault): boolean =>
      laterWords.includes(` ${wordsOf(name).join(' ')} `) ||
      later.some(({ edit: { before } }) => before.trim() !== '' && comparison.planned.includes(before.trim()));
    const faults = new PlannedTests(syntax, changes).faultsOf(edit.after, path);
    return findingsOf(
      faults.filter((fault) => !isChangedLater(fault)),
      'planned',
      edit.first,
    );
  });
}

/** A given file must equal its source, unless the plan changes it. Its tests must hold in any case. */
export function givenFindings(subject: Subject, given: GivenFile[]): VerifyFinding[] {
  const { judged } = subject;
  const isClaimed = claimsOf(judged.task.plan);
  const edited = new Set([judged, ...subject.later].flatMap(({ edits }) => edits.map(({ path }) => path)));
  return given.flatMap(({ path, source, step, span, mayChange }): VerifyFinding[] => {
    const changes = subject.changesFor(step);
    if (!isClaimed(step) || edited.has(path)) return [];
    if (!changes.exists(path)) {
      const message = `The given file ${path} is not there.`;
      return step || mayChange ? [] : [{ code: 'given-changed', severity: 'error', span, message }];
    }
    const file = changes.now(path);
    if (file.unformatted === new Code(path, source.text).unformatted) return [];
    const faults = findingsOf(new PlannedTests(subject.syntax, changes).faultsOf(source.text, path), 'given', span);
    if (faults.length > 0 || mayChange) return faults;
    const message = `${path} differs from the given ${source.path}, and Files does not list it under Modify.`;
    const comparison = { path, planned: source.text, actual: file.text, line: 1 };
    return [{ code: 'given-changed', severity: 'error', span, message, comparison }];
  });
}

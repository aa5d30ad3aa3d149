import { withoutComments, wordsOf } from '../landed/code';
import { allItems, type Item, type Outline } from '../syntax/outline';
import { countLineEnds } from '../text/lines';
import type { Span } from '../text/span';
import { oneLine, shorten } from '../text/visible';
import { filesMeantBy } from './block-files';
import { claimsOf, type Subject } from './subject';
import { isFunction } from './unfinished';
import type { VerifiedEdit, VerifyFinding } from './verification';

const NOT_WRITTEN = String.raw`(?:todo|not (?:yet )?implemented|unimplemented|implement me)`;
const STUB = new RegExp(
  [
    String.raw`\btodo!\(`,
    String.raw`\b(?:throw|raise|panic!?|errors\.New)\b.{0,50}["'\x60]${NOT_WRITTEN}`,
    String.raw`\bunimplemented!\(|\b(?:raise|throw new) NotImplemented`,
  ].join('|'),
  'i',
);
const STUB_COMMENT = /(?:\/\/|#|\/\*) ?(?:TODO|FIXME)\W{0,3}(?:implement|fill in|write)\b/i;
/** The words of a body that at most gives a constant. */
const DOES_NOTHING = /^(?:pass|return|null|nil|None|undefined|true|false|Ok|\d+)$/i;
const FEWEST_WORDS_IN_BODY = 3;

/** Functions that a claimed block gives a body, and that the file has with none. */
export function emptiedFunctions(subject: Subject, blocks: VerifiedEdit[]): VerifyFinding[] {
  const { syntax, judged } = subject;
  const isClaimed = claimsOf(judged.task.plan);
  return blocks.flatMap(({ edit, path, step, landed, isReplaced, isRewritten }) => {
    if (!path || !isClaimed(step) || isReplaced || !(landed === 'altered' || isRewritten)) return [];
    const { text } = subject.changesFor(step).now(path);
    const file = syntax.ofPath(path, text);
    if (!file) return [];
    const block = syntax.block(file.language, edit.after);
    const written = functionsIn(block).filter((item) => {
      const body = bodyOf(item, block, path);
      return wordsOf(body).length >= FEWEST_WORDS_IN_BODY && !STUB.test(body) && !isStub(item, block, path);
    });
    return written.flatMap((planned): VerifyFinding[] => {
      const namesakes = functionsIn(file).filter(
        (item) => item.name === planned.name && item.qualifier === planned.qualifier,
      );
      const [actual] = namesakes;
      if (!actual || !namesakes.every((item) => isStub(item, file, path))) return [];
      const line = countLineEnds(text.slice(0, actual.start)) + 1;
      const message = `\`${planned.name}\` in ${path} is a stub, where the plan gives its body.`;
      const comparison = { path, line, planned: block.textOf(planned), actual: file.textOf(actual) };
      const related = [{ path, line, message: 'the stub' }];
      return [{ code: 'stub-left', severity: 'error', span: edit.first, message, related, comparison }];
    });
  });
}

const functionsIn = (outline: Outline): Item[] => allItems(outline.items).filter(isFunction);

const bodyOf = (item: Item, outline: Outline, path: string): string =>
  withoutComments(path, `\n${outline.textOf(item.body!)}`).trim();

function isStub(item: Item, outline: Outline, path: string): boolean {
  const body = bodyOf(item, outline, path);
  return wordsOf(body).every((word) => DOES_NOTHING.test(word)) || (item.body!.items.length === 1 && STUB.test(body));
}

/** Lines that say the work is still to do, new since the base, in the plan's files that no open step will change. */
export function stubLines(subject: Subject, blocks: VerifiedEdit[]): VerifyFinding[] {
  const { task, paths, copies } = subject.judged;
  const isClaimed = claimsOf(task.plan);
  if (!isClaimed()) return [];
  const changes = subject.changesFor(undefined);
  const places = new Map<string, Span>([
    ...task.plan.steps.flatMap((step) =>
      copies.filter((copy) => copy.step === step).map(({ to }): [string, Span] => [to, step]),
    ),
    ...blocks.flatMap(({ path, edit }): [string, Span][] => (path ? [[path, edit.first]] : [])),
    ...task.plan.files.flatMap((entry) => filesMeantBy(entry, paths).map((path): [string, Span] => [path, entry])),
  ]);
  const leftToLater = new Set(subject.later.flatMap(({ files }) => files.flatMap((file) => file.paths)));

  return [...places].flatMap(([path, { start, end }]): VerifyFinding[] => {
    if (!changes.has(path) || !changes.canTell(path) || leftToLater.has(path) || /\.mdx?$/.test(path)) return [];
    const file = changes.now(path);
    const live = file.live.split('\n');
    // An abstract method raises the same error on purpose, and then the plan has it too.
    const meant = [
      changes.earlier(path).text,
      ...blocks.filter((block) => block.path === path && !block.isReplaced).map(({ edit }) => edit.after),
    ];
    const stubs = file.text
      .split('\n')
      .map((text, at) => ({ path, line: at + 1, message: shorten(oneLine(text)) }))
      .filter(({ line, message }) => STUB.test(live[line - 1]!) || STUB_COMMENT.test(message))
      .filter(({ message }) => !meant.some((text) => text.includes(message)));
    if (stubs.length === 0) return [];
    const more = stubs.length > 1 ? `, and ${stubs.length - 1} more` : '';
    const message = `A stub is left at ${path}:${stubs[0]!.line}${more}: \`${stubs[0]!.message}\``;
    return [{ code: 'stub-left', severity: 'warning', span: { start, end }, message, related: stubs }];
  });
}

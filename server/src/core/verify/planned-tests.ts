import { withoutComments, wordsOf } from '../landed/code';
import { landed, isThere } from '../landed/landed';
import { languageOfPath } from '../syntax/languages';
import { allItems, type Outline } from '../syntax/outline';
import type { Syntax } from '../syntax/syntax';
import { countLineEnds, lineStart } from '../text/lines';
import { isWeakened, type TestCode } from './assertions';
import { mayMoveTo } from './block-files';
import type { Changes } from './changes';
import type { Comparison } from './verification';

export interface TestFault {
  kind: 'dropped' | 'skipped' | 'weakened';
  name: string;
  comparison: Comparison;
}

interface Test extends TestCode {
  /** Its words, so that quotes and escapes do not matter. */
  key: string;
}

const SKIPS =
  /\.(?:skip|todo|fixme|failing|fails|skipIf)\b|\b(?:skip|todo)\s*:\s*(?:true|["'`])|\bx(?:it|test|describe)\b|@(?:\w+\.)*(?:skip\w*|xfail|expectedFailure|Disabled|Ignore)\b|#\[(?:ignore|should_panic|cfg\(any\(\)\))|\b(?:if|assumeTrue) ?\(?[Ff]alse\b|\bif \(?[Tt]rue\W+return\b|\.(?:skipTest|Skipf?|SkipNow)\(|\bSkipTest\b/;
const SKIPS_FILE = /^pytestmark\b.*\bskip|^\/\/go:build ignore|^#!\[cfg\(any\(\)\)\]/m;
const RUNS_ALONE = /\b(?:it|test|describe)\.only\b/;

const testsIn = (outline: Outline): Test[] =>
  allItems(outline.items)
    .filter(({ role, name }) => role === 'test' && name)
    .map((item) => ({ key: wordsOf(item.name!).join(' '), item, outline }));

/** Compares the tests that a plan gives for a file with those that the file has. */
export class PlannedTests {
  constructor(
    private readonly syntax: Syntax,
    private readonly changes: Changes,
  ) {}

  faultsOf(code: string, path: string): TestFault[] {
    const language = this.outlineOf(path)?.language;
    if (!language) return [];
    const planned = testsIn(this.syntax.block(language, code));
    return planned.flatMap((test) => this.faultOf(test, planned, path) ?? []);
  }

  private faultOf(test: Test, planned: Test[], path: string): TestFault | undefined {
    const fault = (kind: TestFault['kind'], file: string, actual?: Test): TestFault => ({
      kind,
      name: test.item.name!,
      comparison: {
        path: file,
        planned: sourceOf(test),
        actual: actual ? sourceOf(actual) : '',
        line: actual && countLineEnds(actual.outline.text.slice(0, actual.item.start)) + 1,
      },
    });
    const file = [path, ...this.changes.paths].find(
      (other) =>
        languageOfPath(other)?.name === test.outline.language.name &&
        mayMoveTo(other, path) &&
        this.mentions(other, test),
    );
    const namesakes = file ? this.testsOf(file).filter(({ key }) => key === test.key) : [];
    const candidates = namesakes.length > 0 ? namesakes : this.renamed(test, planned, path);
    const holder = namesakes.length > 0 ? file! : path;
    if (candidates.length === 0) {
      // A name that stands in live code, though not as a test that the syntax knows, may be one in another form.
      const isOtherForm = file !== undefined && !this.isUnmarked(file, test);
      if (!isOtherForm) return fault('dropped', path);
      return SKIPS.test(this.changes.now(file).live) && !SKIPS.test(test.outline.text)
        ? fault('skipped', file)
        : undefined;
    }
    const running = candidates.filter((actual) => !isSkipped(actual, holder) || isSkipped(test, holder));
    if (running.length === 0) return fault('skipped', holder, candidates[0]);
    return running.every((actual) => isWeakened(test, actual)) ? fault('weakened', holder, running[0]) : undefined;
  }

  private mentions(path: string, { key }: Test): boolean {
    const file = this.changes.now(path);
    if (!key.split(' ').every((word) => file.text.includes(word)) || !this.changes.canTell(path)) return false;
    return ` ${file.words.join(' ')} `.includes(` ${key} `);
  }

  /** A function of the test's name that is no longer marked as a test is never run. */
  private isUnmarked(path: string, test: Test): boolean {
    const outline = this.outlineOf(path);
    return outline !== undefined && allItems(outline.items).some(({ name }) => name === test.item.name);
  }

  /** The file's new tests that the plan does not name, and that have this one's body. */
  private renamed(test: Test, planned: Test[], path: string): Test[] {
    const body = test.outline.textOf(test.item.body ?? test.item);
    const earlier = this.changes.earlier(path).text;
    return this.testsOf(path)
      .filter(({ key, item }) => !planned.some((other) => other.key === key) && !earlier.includes(item.name!))
      .filter((actual) => isThere(landed({ before: '', after: body }, path, sourceOf(actual))));
  }

  private outlineOf(path: string): Outline | undefined {
    return this.syntax.ofPath(path, this.changes.now(path).text);
  }

  private testsOf(path: string): Test[] {
    const outline = this.outlineOf(path);
    return outline ? testsIn(outline) : [];
  }
}

const sourceOf = ({ item, outline }: Test): string => outline.text.slice(lineStart(outline.text, item.start), item.end);

function isSkipped({ item, outline }: Test, path: string): boolean {
  const heads: string[] = [];
  for (let { parent } = item; parent; parent = parent.parent)
    heads.push(outline.text.slice(parent.start, parent.body?.start));
  const own = withoutComments(path, [...heads, outline.textOf(item)].join('\n'));
  const returnsAtOnce = item.body?.items.some(
    (one, at, all) => at < all.length - 1 && /^return\b/.test(outline.textOf(one)),
  );
  const isLeftOut = RUNS_ALONE.test(withoutComments(path, outline.text)) && !RUNS_ALONE.test(own);
  return SKIPS.test(own) || SKIPS_FILE.test(outline.text) || returnsAtOnce === true || isLeftOut;
}

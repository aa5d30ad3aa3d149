import { Observer } from '../expect/observer';
import { failureLines, failuresOf, ownLines } from '../expect/output';
import { rolesIn } from '../shell/role';
import type { Unread } from '../steps/reading';
import type { Span, Splice } from '../text/span';
import { plural } from '../text/words';

/** What one command did. `isWhole` is false if only the end of its output was kept. */
export interface Seen {
  command: string;
  exit: number;
  output: string;
  isWhole: boolean;
}

const LONGEST_QUOTE = 120;
const LONGEST_MARK = 12;
const EXPECTED_LABEL = /^expect(?:ed)?(?: \w+)?\**:?\**\s*/i;

const codeSpan = (text: string): string => (text.includes('`') ? `\`\` ${text.trim()} \`\`` : `\`${text.trim()}\``);

/** The part of an error that will be the same next time: its code, or else its message without the place. */
function reasonIn(line: string): string {
  const code = /\b(?:E|TS|CS)\d{4}\b/.exec(line)?.[0];
  return (
    code ?? line.replace(/^(?:\S+:\d+(?::\d+)?:|panic:) /, '').replace(/ (?:imported from|\()\S*\/.*| '?\/\S.*/, '')
  );
}

function testsSentence({ passed, failed, skipped }: { passed: number; failed: number; skipped: number }): string {
  const counts = [
    failed > 0 && `${plural(failed, 'test')} failed`,
    passed > 0 && (failed + skipped > 0 ? `${passed} passed` : `All ${plural(passed, 'test')} passed`),
    skipped > 0 && `${skipped} skipped`,
  ];
  return counts.filter(Boolean).join(', ');
}

/** The plainest sentence of the grammar that states what a command did, without its full stop. */
export function plainestSentence({ command, exit, output, isWhole }: Seen): string {
  const observer = new Observer(command, [], true);
  observer.write(output);
  const seen = observer.finish(exit);
  const lines = ownLines(seen);
  const roles = rolesIn(command);
  const isQuotable = (line?: string): line is string => line !== undefined && line.length <= LONGEST_QUOTE;
  // What these print is the text of files, and git may ignore those for a reason.
  const showsFiles = roles.some((role) => role === 'view' || role === 'search');
  if (lines.length === 0 && (exit === 0 || (exit === 1 && roles.includes('search')))) return 'It prints nothing';
  if (exit !== 0) {
    const [failure] = failuresOf(seen);
    if (
      seen.tests?.failed &&
      seen.tests.counted &&
      isWhole &&
      failureLines(seen, 'assertion').includes(failure?.line ?? '')
    )
      return `${plural(seen.tests.failed, 'test')} failed, each on an assertion`;
    const reason = failure && reasonIn(failure.line);
    return isQuotable(reason) && !showsFiles ? `It fails with ${codeSpan(reason)}` : `It exits ${exit}`;
  }
  if (seen.tests?.passed) return seen.tests.counted && isWhole ? testsSentence(seen.tests) : 'Every test passes';
  if (showsFiles) return isWhole ? `It prints ${plural(lines.length, 'line')}` : 'It exits 0';
  const last = lines.at(-1);
  if (!isQuotable(last) || /\d(?:ms|s)\b/.test(last)) return 'It succeeds';
  return lines.length === 1 && isWhole ? `It prints ${codeSpan(last)}` : `The last line is ${codeSpan(last)}`;
}

/** Puts a sentence in the place of unread words. A tail loses the mark that set it off, and its head becomes a sentence. */
function replaceWords(text: string, { start, end }: Span, part: Unread['part'], sentence: string): Splice {
  if (part === 'sentence') return { start, end, text: sentence };
  const mark = /(?:[\s,;:(—–→]|(?<=\s)--?)*$/.exec(text.slice(Math.max(0, start - LONGEST_MARK), start))![0];
  const closing = mark.includes('(') ? /^\.?\)/.exec(text.slice(end, end + 2))?.[0] : undefined;
  return { start: start - mark.length, end: end + (closing?.length ?? 0), text: `. ${sentence}` };
}

export function asNote(text: string, span: Span, part: Unread['part']): Splice {
  const words = text.slice(span.start, span.end);
  const label = EXPECTED_LABEL.exec(words)?.[0] ?? '';
  // The closing marks of a bold label stay, since its opening ones stand before the words.
  const note = label.includes('*') ? label.replace(/^[\w ]+/, 'Note') : 'Note: ';
  return replaceWords(text, span, part, note + words.slice(label.length));
}

export function asSeen(text: string, span: Span, part: Unread['part'], seen: Seen): Splice {
  const label = EXPECTED_LABEL.exec(text.slice(span.start, span.end))?.[0] ?? '';
  return replaceWords(text, span, part, (label.includes(':') ? label : '') + plainestSentence(seen));
}

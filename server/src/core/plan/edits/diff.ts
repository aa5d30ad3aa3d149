import type { Listing } from '../../markdown/block';
import { tidyPath } from '../../text/paths';
import { asPath, type NamedPath } from '../path-mentions';
import type { Change } from '../plan';
import type { InnerEdit } from './in-fence';

/** One file of a diff. Paths are as written, prefixes included. */
interface FileDiff {
  /** Of its first header, counted from the fence's opening line. */
  line: number;
  gitHeader?: string;
  oldPath?: string;
  newPath?: string;
  /** Git's own lines, such as `rename from` and `new mode`, by their words. */
  facts: Map<string, string>;
  hunks: Hunk[];
}

interface Hunk {
  line: number;
  lines: string[];
}

const NO_FILE = '/dev/null';
const FACT =
  /^((?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index|Binary files|GIT binary) (.*)/;
const NO_NEWLINE = /^\\ /;

/** The edits of a unified diff. If a person must make one of them, they must make all, so that none is left half made. */
export function unifiedDiff({ text, language }: Listing): InnerEdit[] {
  const isPlainlyDiff = /^(?:diff --git |--- \S.*\n\+\+\+ )/.test(text) && /^(?:|text|txt)$/.test(language);
  if (!/^u?(?:diff|patch)$/.test(language) && !isPlainlyDiff) return [];
  const files = filesIn(text.split('\n'));
  const edits = files.flatMap(editsOf);
  const flaw = edits.find(({ manual }) => manual)?.manual;
  return flaw
    ? edits.map((edit) => ({ ...edit, manual: edit.manual ?? `in another part of its diff, ${flaw}` }))
    : edits;
}

function filesIn(lines: string[]): FileDiff[] {
  const files: FileDiff[] = [];
  const openFile = (at: number): FileDiff => files[files.push({ line: at + 1, facts: new Map(), hunks: [] }) - 1]!;
  let file = openFile(0);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const fact = FACT.exec(line);
    if (/^diff -/.test(line)) {
      file = openFile(at);
      file.gitHeader = /^diff --git (.*)/.exec(line)?.[1];
    } else if (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ')) {
      if (file.newPath !== undefined || file.hunks.some(hasChanges)) file = openFile(at);
      [file.oldPath, file.newPath] = [line, lines[++at]!].map((header) => unquoted(header.slice(4).split('\t')[0]!));
      file.hunks = [];
    } else if (fact && file.hunks.length === 0) file.facts.set(fact[1]!, fact[2]!);
    else if (line.startsWith('@@')) file.hunks.push({ line: at + 2, lines: [] });
    else if (file.hunks.length === 0) file.hunks.push({ line: at + 1, lines: [line] });
    else file.hunks.at(-1)!.lines.push(line);
  }
  return files;
}

const hasChanges = ({ lines }: Hunk): boolean => lines.some((line) => /^[-+]/.test(line));

/** Git writes a name with unusual characters as a C string of its bytes. */
function unquoted(name: string): string {
  if (!/^".*"$/.test(name.trim())) return name.trim();
  const encoded = name.trim().slice(1, -1).replaceAll('%', '%25');
  const byte = (octal: string): string => `%${parseInt(octal, 8).toString(16).padStart(2, '0')}`;
  try {
    return decodeURIComponent(
      encoded.replace(/\\([0-7]{3})|\\(.)/g, (_, octal?: string, plain = '') => (octal ? byte(octal) : String(plain))),
    );
  } catch {
    return name;
  }
}

/** The file's old and new path, without the prefixes that tell the two sides apart: `a/` and `b/`, `i/` and `w/`. */
function pathsOf({ gitHeader = '', oldPath, newPath, facts }: FileDiff): { from?: string; to?: string } {
  const [renamedFrom, renamedTo] = ['from', 'to'].map(
    (side) => facts.get(`rename ${side}`) ?? facts.get(`copy ${side}`),
  );
  if (renamedFrom && renamedTo) return { from: unquoted(renamedFrom), to: unquoted(renamedTo) };
  // With one name on both sides, the header's middle is where they part.
  const middle = (gitHeader.length - 1) / 2;
  const named =
    gitHeader[middle] === ' ' ? [gitHeader.slice(0, middle), gitHeader.slice(middle + 1)].map(unquoted) : [];
  const [from, to] = [oldPath, newPath].map((path, side) => (path === NO_FILE ? undefined : path) ?? named[side]);
  const rest = (path = ''): string => path.slice(path.indexOf('/') + 1);
  if (from !== to && from?.includes('/') && to?.includes('/') && rest(from) === rest(to))
    return { from: rest(from), to: rest(to) };
  const bare = (path?: string): string | undefined =>
    from === to && named.length > 0 ? path : path?.replace(/^[ab]\//, '');
  return { from: bare(from ?? to), to: bare(to ?? from) };
}

function editsOf(file: FileDiff): InnerEdit[] {
  const { facts, line } = file;
  const { from, to } = pathsOf(file);
  const path: NamedPath | undefined = to ? { path: tidyPath(to), ...asPath(to), doubtful: false } : undefined;
  const onFile = (kind: Change['kind'], more: Partial<InnerEdit> = {}): InnerEdit => ({
    ...{ kind, before: '', after: '', line, afterLine: line, path },
    ...more,
  });
  const hunks = file.hunks.filter(hasChanges).map((hunk) => ({ ...hunkEdit(hunk), path }));
  const isRename = facts.has('rename from');
  const manual = whyManual(file, from !== to && !isRename && !from?.startsWith(`${to}.`) && from !== `${to}~`);
  if (manual) return hunks.length > 0 ? hunks.map((hunk) => ({ ...hunk, manual })) : [onFile('manual', { manual })];

  const isNew = file.oldPath === NO_FILE || facts.has('new file mode');
  if (isNew || file.newPath === NO_FILE || facts.has('deleted file mode')) {
    const [hunk] = file.hunks.filter(hasChanges);
    const whole = wholeFile(file.hunks, isNew ? '+' : '-');
    const place = hunk && { line: hunk.line, afterLine: hunk.line, manual: whole.manual };
    const executable = facts.get('new file mode') === '100755' || undefined;
    return isNew
      ? [onFile('create', { ...place, after: whole.text, endsFile: whole.lacksNewline, executable })]
      : [onFile('delete-file', { ...place, before: whole.text })];
  }
  const mode = facts.get('new mode');
  return [
    ...(isRename ? [onFile('rename', { from: tidyPath(from!) })] : []),
    ...hunks,
    ...(mode ? [onFile('chmod', { executable: mode === '100755' })] : []),
  ];
}

function whyManual({ facts }: FileDiff, namesTwoFiles: boolean): string | undefined {
  if (facts.has('Binary files') || facts.has('GIT binary')) return 'it changes a binary file';
  if (facts.has('copy from')) return 'it copies a file';
  if ([...facts.values()].some((value) => /(?:^| )1[26]0000$/.test(value))) return 'it changes a link or a submodule';
  return namesTwoFiles ? 'its header names two files, and does not say that one is renamed' : undefined;
}

const UNMARKED = 'some lines of the diff have no +, - or space in front';

/** The text of a file that comes or goes whole. An editor may have trimmed the mark from its blank lines. */
function wholeFile(hunks: Hunk[], mark: string): { text: string; lacksNewline?: true; manual?: string } {
  const all = withoutBlankEdges(hunks.flatMap(({ lines }) => lines));
  const lines = all.filter((line) => !NO_NEWLINE.test(line));
  return {
    text: lines.map((line) => line.slice(1)).join('\n'),
    lacksNewline: lines.length < all.length || undefined,
    manual: lines.some((line) => line !== '' && !line.startsWith(mark)) ? UNMARKED : undefined,
  };
}

function hunkEdit({ line, lines: written }: Hunk): InnerEdit {
  // `git format-patch` signs off with "-- " and its version.
  const lines = withoutBlankEdges(
    written
      .join('\n')
      .replace(/\n-- ?\n\d+\.\d+.*\s*$/, '')
      .split('\n'),
  );
  const [old, next] = ['+', '-'].map((otherMark) => {
    const own = lines.filter((text, at) => !(NO_NEWLINE.test(text) ? lines[at - 1]! : text).startsWith(otherMark));
    const texts = own.filter((text) => !NO_NEWLINE.test(text)).map((text) => text.slice(1));
    return { texts, lacksNewline: texts.length < own.length };
  }) as [Side, Side];
  const endsFile = old.lacksNewline !== next.lacksNewline || undefined;
  const [before, after] = [old, next].map(
    ({ texts, lacksNewline }) => texts.join('\n') + (endsFile && !lacksNewline && texts.length > 0 ? '\n' : ''),
  ) as [string, string];
  const edit: InnerEdit = {
    kind: next.texts.length === 0 ? 'delete' : 'replace',
    before,
    after,
    line,
    afterLine: line,
    wholeLines: true,
    endsFile,
  };
  if (lines.some((text) => /^[^-+ ]/.test(text) && !NO_NEWLINE.test(text))) return { ...edit, manual: UNMARKED };
  return before.trim() === '' ? { ...edit, manual: 'the diff quotes no line to place it by' } : edit;
}

interface Side {
  texts: string[];
  lacksNewline: boolean;
}

export function withoutBlankEdges(lines: string[]): string[] {
  const hasText = (line: string): boolean => line.trim() !== '';
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

// A block with no before block, as one of the operations on a file.
import { Code } from '../../landed/code';
import { isThere, landedIn } from '../../landed/landed';
import { LRUCache } from 'lru-cache';
import type { Change } from '../../plan/plan';
import { declarationsOf } from '../../syntax/names';
import { lineEnd, lineStart } from '../../text/lines';
import { difference, lastFirst, overlaps, spliceAll, type Splice } from '../../text/span';
import { textOf, type Content } from '../../workspace';
import { traceOfRecord } from '../applied/by-record';
import { reversed, type EditRecord } from '../applied/record';
import type { Trace } from '../applied/trace';
import type { Obstacle } from '../locate';
import { NOT_UTF8, perform, spliced, whyUnusable, type Performed } from '../perform';
import type { Outcome } from '../simulate-file';
import { standsIn } from './already-there';
import { isSoleBody } from './anchors';
import { placeBlock } from './place-block';
import { scopesNamed } from './scope';
import { NO_PLACE_GIVEN, type BlockToPlace } from './site';

export interface Block extends Omit<BlockToPlace, 'syntax'> {
  /** Without it, the block is only looked for. */
  syntax?: BlockToPlace['syntax'];
  /** It is the first block for a file that the task creates, or may well create. */
  opensFile: 'surely' | 'perhaps' | false;
  /** Its fence names another language than its file's. */
  isForeign: boolean;
}

export interface Placed extends Performed {
  /** Last first, so that each leaves the offsets of the next intact. None, where the block makes its file. */
  splices?: Splice[];
  where?: string;
}

export type BlockOutcome = Placed | { state: 'applied' } | (Obstacle & { startLine?: number });

// Many blocks are held against one file in turn.
const codes = new LRUCache<Content, Code>({ max: 4 });

function codeIn(content: Content, path: string): Code {
  if (codes.get(content)?.path !== path) codes.set(content, new Code(path, textOf(content) ?? ''));
  return codes.get(content)!;
}

export function performBlock(change: Change, block: Block, content: Content, isTrial = false): BlockOutcome {
  const { code, path, syntax, opensFile } = block;
  const text = textOf(content);
  // Such an edit keeps its plain meaning, unless its syntax shows a better place.
  const plain = change.kind === 'place' ? undefined : perform(change, content);
  if (plain && change.kind === 'insert' && !needsSyntax(change, plain, block, content)) return plain;
  if (block.isForeign && !(text && standsIn(block, codeIn(content, path))))
    return plain ?? { state: 'manual', reason: 'it is in another language than its file' };
  if (text === undefined && !(content.kind === 'absent' && opensFile))
    return { state: 'no-file', reason: whyUnusable(content) };
  if (
    text &&
    opensFile === 'surely' &&
    isThere(landedIn({ before: '', after: code }, codeIn(content, path), new Code(path, '')))
  )
    return { state: 'applied' };
  if (!syntax)
    return text !== undefined && standsIn(block, codeIn(content, path))
      ? { state: 'applied' }
      : (plain ?? { state: 'manual', reason: 'its plan is finished' });

  const placing = placeBlock({ ...block, syntax }, text, isTrial);
  if (placing.state === 'applied') return placing;
  if (placing.state !== 'ready') {
    if (plain && change.kind === 'append' && placing.reason === NO_PLACE_GIVEN) return plain;
    return { state: placing.state, reason: placing.reason, startLine: placing.line };
  }
  const { splices, where } = placing;
  if (content.kind !== 'text') return { content: { kind: 'text', text: spliceAll('', splices) }, where };
  const addsAtEnd = ({ start }: Splice): boolean => content.text.slice(start).trim() === '';
  if (plain && change.kind === 'append' && splices.every(addsAtEnd) && spliceAll('', splices).includes(code.trim()))
    return plain;
  if (content.legacy && /[^\0-\x7f]/.test(code)) return { state: 'no-file', reason: NOT_UTF8 };
  const ordered = lastFirst(splices.toReversed());
  return { content: ordered.reduce(spliced, content), splices: ordered, where };
}

/** An anchor that is no plain line or is a doubtful one, or whose new lines would lack its indentation. */
function needsSyntax(change: Change, plain: Performed | Obstacle, block: Block, content: Content): boolean {
  if ('state' in plain) return plain.state === 'manual';
  const [text, { start, text: added }] = [textOf(content)!, plain.splice!];
  if (/^[ \t]/.test(text.slice(lineStart(text, start))) && /^\n?\S/.test(added)) return true;
  const { syntax } = block;
  return change.inlineAnchor === 'bare' && !!syntax && misleads({ ...block, syntax }, text, plain.splice!);
}

/** Whether going by the anchor's line alone would leave the named scope, or break into a statement. */
function misleads({ path, directions, syntax }: BlockToPlace, text: string, insertion: Splice): boolean {
  const file = syntax.ofPath(path, text);
  if (file?.holds !== 'declarations') return false;
  const scopes = scopesNamed(directions.scopes, declarationsOf(file)).filter(({ body }) => body);
  const end = lineEnd(text, insertion.start);
  const line = { start: end - text.slice(lineStart(text, insertion.start), end).trimStart().length, end };
  return (
    (scopes.length > 0 && !scopes.some((scope) => overlaps(scope, line))) ||
    isSoleBody(file, { start: line.start, end: line.start + 1 }) ||
    syntax.changed(file, [insertion]).errors.length > file.errors.length
  );
}

/** A block's state, and the file after it. `disk` is undefined while a copy has yet to replace the file. */
export function tryBlock(
  change: Change,
  block: Block,
  { current, disk }: { current: Content; disk: Content | undefined },
  later: Change[],
): Omit<Outcome, 'occurrences'> & { content?: Content } {
  const outcome = performBlock(change, block, current);
  if ('state' in outcome && outcome.state !== 'applied') return outcome;
  const onDisk = current === disk ? outcome : disk && performBlock(change, block, disk, true);
  if ('state' in outcome) {
    // Code that a pending edit has yet to bring is not there yet.
    const isOnDisk = onDisk !== undefined && 'state' in onDisk && onDisk.state === 'applied';
    return isOnDisk ? { state: 'applied', evidence: 'landed' } : { state: 'waiting' };
  }
  const { content, where } = outcome;
  if (replacedBy(outcome, current) !== '' && isSuperseded(block, current, content, later))
    return { state: 'applied', evidence: 'landed' };
  const fitsDisk = disk && onDisk && !('state' in onDisk) && replacedBy(onDisk, disk) === replacedBy(outcome, current);
  return { state: fitsDisk ? 'ready' : 'waiting', content, where };
}

const replacedBy = ({ splices = [] }: Placed, content: Content): string =>
  splices
    .map(({ start, end }) => textOf(content)!.slice(start, end))
    .join('')
    .trim();

/** Whether placing a block would take away the code of a later one, which then stands in its stead. */
function isSuperseded({ path }: Block, before: Content, after: Content, later: Change[]): boolean {
  const stands = (change: Change, content: Content): boolean => landedIn(change, codeIn(content, path)) === 'exact';
  return later.some((change) => change.after !== '' && stands(change, before) && !stands(change, after));
}

/** The ways back from a placed block, in the order to take them, if each of its parts stands. */
export function undoOfParts(parts: EditRecord[], content: Content): (Splice | undefined)[] | undefined {
  const undos: (Splice | undefined)[] = [];
  for (const part of parts.toReversed()) {
    const trace = traceOfRecord({ kind: 'replace', ...reversed(part.undo!), wholeLines: true }, part, content);
    if (!trace) return undefined;
    undos.push(trace.undo);
    if (trace.undo) content = spliced(content, trace.undo);
  }
  return undos;
}

/** Whether a recorded block still stands. One that made its file stands while the file does. */
export function traceOfBlock({ parts = [] }: EditRecord, content: Content): Trace | undefined {
  const undos = content.kind === 'text' ? undoOfParts(parts, content) : undefined;
  if (!undos) return undefined;
  const undone = undos.filter((undo) => undo !== undefined).reduce(spliced, content);
  return { evidence: 'record', undo: difference(textOf(content)!, textOf(undone)!) };
}

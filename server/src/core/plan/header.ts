import { oncePer } from '../text/memo';
import type { Block, Paragraph } from '../markdown/block';
import { CODE, type Prose } from '../markdown/prose';
import { unreadGuards } from './header-guards';
import type { StepOutline } from './outline';
import type { Header } from './plan';

const FIELDS = {
  branch: /(?:^|\n)(?:git |work(?:ing)? |on )?branch ?[:.] ?([^\n]*)/di,
  commitSubject: /(?:^|\n)(?:commit(?: subject| message| title)?|subject)(?: line)? ?[:.] ?([^\n]*)/di,
};
const CLEAN_TREE =
  /\bclean (?:work(?:ing)? ?)?(?:tree|checkout|copy)|\b(?:tree|checkout) (?:is|must be|has to be|should be) clean|\b(?:no|nothing) uncommitted|\bdirty\b/i;
const LOG_CELL =
  /\b(\w+) (?:cell|column)(?: of (?:the|its|your) (?:log )?row)?(?: (?:is|reads|says|holds|gets|takes|to))?:? §|§ (?:in|as|for|into) (?:the|its) (?:row's )?(\w+) (?:cell|column)|(?:^|\n)log(?: row| entry)?: (?:task )?§/gi;

// A plan with no sections is all header, and few of its paragraphs hold any field.
const MAY_HOLD_FIELD = /branch|commit|subject|§/i;

const fieldsIn = oncePer((prose: Prose): Partial<Header> | undefined => {
  if (!MAY_HOLD_FIELD.test(prose.text)) return undefined;
  const value = (pattern: RegExp, plain: RegExp): string | undefined => {
    const [from, to] = pattern.exec(prose.text)?.indices?.[1] ?? [0, 0];
    const words = prose.text.slice(from, to);
    return /^(?:(?:work|stay) on |on )?§/i.test(words) ? prose.codesIn(from, to)[0]?.text : plain.exec(words)?.[1];
  };
  const branch = value(FIELDS.branch, /^([\w./-]*\w)\.?(?:$|(?<=\.) )/);
  const checksStatus = prose.codes.some(({ text }) => /^git status (?:--short|--porcelain|-s)\b/.test(text));
  return {
    branch:
      branch !== undefined && /^[\w./@+#-]+$/.test(branch) && !/^(?:none|n\/a|tbd|any)$/i.test(branch)
        ? branch
        : undefined,
    commitSubject: value(FIELDS.commitSubject, new RegExp(`^"?((?![0-9a-f]{7,40}\\b)[^${CODE}"]+ [^${CODE}"]+)"?$`)),
    needsCleanTree: checksStatus || (branch !== undefined && CLEAN_TREE.test(prose.text)),
    logCells: logCellsIn(prose),
  };
});

function logCellsIn(prose: Prose): Record<string, string> | undefined {
  if (!/cell|column|log/i.test(prose.text)) return undefined;
  const cells = [...prose.text.matchAll(LOG_CELL)].map((match): [string, string] => [
    (match[1] ?? match[2] ?? 'task').toLowerCase(),
    prose.codesIn(match.index, match.index + match[0].length)[0]!.text,
  ]);
  return Object.fromEntries(cells);
}

/** The first word on a cell stands. */
function addLogCells(header: Header, fields?: Partial<Header>): void {
  if (fields?.logCells) header.logCells = { ...fields.logCells, ...header.logCells };
}

/** Reads the fields above the first section, and the log cells that a commit step adds. */
export function readHeader(blocks: Block[], firstStep: number, commitSteps: StepOutline[]): Header {
  const header: Header = { needsCleanTree: false, unread: [], logCells: {} };
  const paragraphs: Paragraph[] = [];
  for (const block of blocks) {
    if (block.start >= firstStep || (block.kind === 'heading' && block.level > 1 && block !== blocks[0])) break;
    if (block.kind !== 'paragraph') continue;
    paragraphs.push(block);
    const fields = fieldsIn(block.prose);
    if (!fields) continue;
    header.branch ??= fields.branch;
    header.commitSubject ??= fields.commitSubject;
    header.needsCleanTree ||= fields.needsCleanTree ?? false;
    addLogCells(header, fields);
  }
  header.unread = paragraphs.flatMap((paragraph) => unreadGuards(paragraph, header.branch, header.needsCleanTree));
  for (const step of commitSteps) {
    for (const block of step.blocks) if (block.kind === 'paragraph') addLogCells(header, fieldsIn(block.prose));
  }
  return header;
}

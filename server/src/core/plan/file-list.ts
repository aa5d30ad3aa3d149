import { oncePer } from '../text/memo';
import { tidyPath } from '../text/paths';
import { copiedInto, copiesOf, destinationsIn, type Copied } from './copy-destinations';
import type { Block, ProseBlock } from '../markdown/block';
import type { Prose } from '../markdown/prose';
import type { Section } from './outline';
import { mention, pathsIn, type PathInProse } from './path-mentions';
import type { FileEntry, PathMention } from './plan';

type FileAction = FileEntry['action'];

const ACTIONS: [FileAction, RegExp][] = [
  [
    'forbid',
    /^(?:do not|don't|never|leave|hands off|off limits|not? (?:change|touch)|unchanged|untouched|everything else|nothing else|touch no|change no)/i,
  ],
  ['copy', /^(?:cop(?:y|ied)|given|take|bring)\b/i],
  ['create', /^(?:create|new|add)\b/i],
  ['modify', /^(?:modif(?:y|ied)|edit(?:ed)?|update|change[ds]?|rewrite|replace)\b/i],
  ['delete', /^(?:delete|remove)\b/i],
];
const NOTHING_ELSE =
  /\b(?:any|every|no|all) other (?:files?|paths?)|\b(?:any|every|no)thing (?:else|not|outside|beyond)|\bthe rest\b|\bonly these\b|\bany file (?:not|outside)|\bno file but/i;

interface Item {
  action?: FileAction;
  paths: Copied[];
  givenIn?: string;
  /** The folder that the items under it are copied into. */
  into?: string;
  closesList: boolean;
}

const itemIn = oncePer((prose: Prose): Item => {
  const text = prose.text.replace(/^files?:\s*/i, '');
  const action = ACTIONS.find(([, pattern]) => pattern.test(text))?.[0];
  // "(as `b.ts` does)" is a remark on an entry, not an entry; so is a sentence after the list of names.
  const bare = prose.text.replace(/\([^()]*\)/g, (remark) => ' '.repeat(remark.length));
  const named = pathsIn(prose).filter((path) => bare[path.from] !== ' ');
  const remark = /\s[—–-]{1,2}\s|\. (?=[A-Z§])/g;
  remark.lastIndex = named[0]?.to ?? 0;
  const end = action === 'forbid' ? Infinity : (remark.exec(bare)?.index ?? Infinity);
  const paths = named.filter((path) => path.from < end);
  const closesList = NOTHING_ELSE.test(prose.text);
  if (action !== 'copy') return { action, paths, closesList };

  const destinations = destinationsIn(bare.slice(0, end), prose, paths);
  const taken = new Set(destinations.map(({ from }) => from));
  const folder = prose.codes.find((code) => /[\\/]$/.test(code.text) && !taken.has(code.index));
  return {
    action,
    paths: destinations.length > 0 ? copiesOf(paths, destinations) : paths,
    closesList,
    givenIn: folder && tidyPath(folder.text),
    into: destinations[0]?.path,
  };
});

/** The entries that one item of a Files list holds. */
export function entriesOf(block: ProseBlock, inherited: Pick<Item, 'action' | 'givenIn' | 'into'> = {}): FileEntry[] {
  const item = itemIn(block.prose);
  const { action = 'other', givenIn } = item.action ? item : inherited;
  const into = item.action ? undefined : inherited.into;
  return item.paths.map((written) => {
    const named = into === undefined ? written : copiedInto(into, written);
    const { path, doubtful, lineHint, start, end } = mention(block, named);
    return { path, doubtful, lineHint, start, end, action, givenIn, source: named.source };
  });
}

export const isFileItem = (block: Block): block is ProseBlock =>
  block.kind === 'paragraph' && block.opensItem && isLabelled(block.prose);

const isLabelled = oncePer((prose: Prose) =>
  /^(?:create|modify|test|delete|update|edit)(?: \(.{1,20}\))?: ?§/i.test(prose.text),
);

interface FileLists {
  files: FileEntry[];
  /** The same, by the block that holds them. */
  entries: Map<Block, FileEntry[]>;
  onlyListed: boolean;
}

export function readFileLists(sections: Section[]): FileLists {
  const entries = new Map<Block, FileEntry[]>();
  const files: FileEntry[] = [];
  let onlyListed = false;
  for (const section of sections) {
    if (section.role !== 'files') continue;
    let parent: { item: Item; depth: number } | undefined;
    for (const block of section.blocks) {
      if (block.kind !== 'paragraph') continue;
      const item = itemIn(block.prose);
      onlyListed ||=
        item.closesList && (item.action === 'forbid' || /\b(?:touch|change|edit|modif|only)/i.test(block.prose.text));
      const isLabel = block === section.blocks[0];
      if (block.depth === 0 && !isLabel && !item.action && !block.prose.text.startsWith('|')) {
        if (section.blocks[0]?.kind === 'paragraph') break;
        continue;
      }
      if (parent && block.depth <= parent.depth) parent = undefined;
      const own = block.prose.text.startsWith('|') ? tableEntries(block) : entriesOf(block, parent?.item);
      entries.set(block, own);
      for (const entry of own) files.push(entry);
      if (item.action && item.paths.length === 0) parent = { item, depth: block.depth };
    }
  }
  return { files, entries, onlyListed };
}

const NO_CHANGE =
  /\bno changes?\b|\bunchanged\b|\buntouched\b|\bnot (?:changed|touched|edited)\b|\bnothing\b|\bleft (?:alone|as)|\bstays as\b/i;

const rowsIn = oncePer((prose: Prose): PathInProse[] => {
  const paths = pathsIn(prose);
  let next = 0;
  return [...prose.text.matchAll(/^\|([^|\n]*)\|(.*)$/gm)].flatMap((row) => {
    const own: PathInProse[] = [];
    for (; (paths[next]?.from ?? Infinity) <= row.index + row[1]!.length; next++) {
      if (paths[next]!.from > row.index) own.push(paths[next]!);
    }
    return NO_CHANGE.test(row[2]!.slice(0, 30)) || /\belse\b|\bother\b|\brest\b/i.test(row[1]!) ? [] : own;
  });
});

const tableEntries = (block: ProseBlock): FileEntry[] =>
  rowsIn(block.prose).map((path) => ({ ...mention(block, path), action: 'other' }));

export const readChangeTable = (sections: Section[]): PathMention[] =>
  sections
    .filter((section) => section.role === 'changes')
    .flatMap((section) => section.blocks)
    .flatMap((block) => (block.kind === 'paragraph' ? tableEntries(block) : []));

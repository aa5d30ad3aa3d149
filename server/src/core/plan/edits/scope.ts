import { oncePer } from '../../text/memo';
import { entriesOf, isFileItem } from '../file-list';
import type { Block, ProseBlock } from '../../markdown/block';
import type { Prose } from '../../markdown/prose';
import { mention, pathsIn, type PathInProse } from '../path-mentions';
import type { FileEntry, TargetClue } from '../plan';

interface Frame {
  /** A heading's level; steps lie below every heading. */
  level: number;
  /** Nearest first. */
  clues: TargetClue[];
  listed: FileEntry[];
  ownsList: boolean;
  outer?: Frame;
}

const STEP_LEVEL = 7;
const MOST_CLUES = 8;
const FILE_LINE =
  /(?:^|\n)(?:(?:target |source )?files?(?: to \w+| path)?|path|location|target|where|modify|edit|update|create|文件|파일) ?[:：][^\n]*$/i;
const OPENS_SENTENCE =
  /(?:^|\n|[.:;—–] )(?:(?:then|now|also|next|finally|first|still|and),? )?(?:in(?:side)?|edit|open|modify|update|change|for|在|修改)(?: the)?(?: file)? ?$/i;
const PLACES_EDIT = /\b(?:in|to|of|from|into|at|edit|open|modify|update)(?: the)?(?: file)? $/i;
const EDIT_VERB =
  /\b(?:add|append|insert|replace|change|update|modify|edit|rewrite|remove|delete|find|locate|rename|fix)\b/i;
const ONLY_REFERS =
  /\b(?:like|as in|same as|see|cf\.|similar to|mirror(?:s|ing)?|follow(?:s|ing)?|match(?:es|ing)?|based on|not|unlike|instead of|rather than|import(?:s|ed)? from|(?:used|called|defined|done|declared|described) (?:in|by|from)|pattern (?:in|from|of)|as)(?: the)?(?: \w+)?(?: (?:in|from|of))? \(?$/i;
const LEAVES_ALONE = /\b(?:leave|(?:do not|don't|never) (?:touch|edit|change|modify)|as (?:we|you) did in) $/i;
// These name the file that the next block is for, whichever file the section is about.
const AIMS_BLOCK =
  /\b(?:(?:append|add|insert)(?: (?:this|these|the following)(?: \w+)?)? (?:to|in|into|at the end of|to the end of)|(?:replace|change|find|delete|remove)(?: (?:this|these|the following)(?: \w+)?)? (?:in|from)) $/i;

const STRENGTHS = ['weak', 'placed', 'firm', 'decisive'] as const;

type Named = { paths: PathInProse[]; strength: (typeof STRENGTHS)[number] };

/** The clues in one paragraph, weakest first. */
const cluesIn = oncePer((prose: Prose): Named[] => {
  const paths = pathsIn(prose).slice(0, 40);
  if (paths.length === 0) return [];
  const found: Record<Named['strength'], PathInProse[]> = { weak: [], placed: [], firm: [], decisive: [] };
  let previous: { path: PathInProse; strength: Named['strength'] } | undefined;
  for (const path of paths) {
    const preceding = prose.text.slice(Math.max(0, path.from - 200), path.from);
    if (LEAVES_ALONE.test(preceding)) continue;
    if (ONLY_REFERS.test(preceding) && !/\b(?:save|create)\b/i.test(preceding)) continue;
    const continuesList = previous && /^,? ?(?:and|or|&|\+|\/)? ?$/.test(prose.text.slice(previous.path.to, path.from));
    const strength = continuesList ? previous!.strength : strengthOf(prose, path, preceding);
    found[strength].push(path);
    previous = { path, strength };
  }
  return STRENGTHS.map((strength) => ({ paths: found[strength], strength })).filter(({ paths }) => paths.length > 0);
});

function strengthOf(prose: Prose, path: PathInProse, preceding: string): Named['strength'] {
  const following = prose.text.slice(path.to, path.to + 200);
  const standsAlone = /^(?:[\d.]+ |[A-Z]+\d+[.:] )?$/.test(preceding) && /^(?::|$| ?[(—–-])/.test(following);
  if (standsAlone || (FILE_LINE.test(preceding) && !preceding.slice(preceding.lastIndexOf('\n') + 1).includes('(')))
    return 'decisive';
  if (OPENS_SENTENCE.test(preceding) || AIMS_BLOCK.test(preceding)) return 'firm';
  const sentence = preceding.slice(preceding.lastIndexOf('. ') + 1) + following.split('. ')[0]!;
  return PLACES_EDIT.test(preceding) && EDIT_VERB.test(sentence) ? 'placed' : 'weak';
}

const isDecisive = ({ strength }: TargetClue): boolean => strength === 'decisive';
const isNotWeak = ({ strength }: TargetClue): boolean => strength !== 'weak';

/** A list of clues is never changed, so one that loses nothing can be shared. */
const only = (clues: TargetClue[], keeps: (clue: TargetClue) => boolean): TargetClue[] =>
  clues.every(keeps) ? clues : clues.filter(keeps);

const nameOneFile = (clues: TargetClue[]): boolean =>
  clues.every(({ paths }) => paths.every(({ path }) => path === clues[0]!.paths[0]!.path));

/** Tracks which files the plan has named at each point. A section never sees those of its siblings. */
export class Scope {
  private top: Frame = { level: 0, clues: [], listed: [], ownsList: true, outer: undefined };

  constructor(private readonly fileLists: Map<Block, FileEntry[]>) {}

  get clues(): TargetClue[] {
    return this.top.clues;
  }

  get listed(): FileEntry[] {
    return this.top.listed;
  }

  enter(block: ProseBlock, starts?: 'step' | 'edit'): void {
    if (block.kind === 'heading') this.open(block.level);
    else if (starts === 'step') this.open(STEP_LEVEL + Math.max(0, block.depth - 1));
    if (starts === 'edit') this.top.clues = only(this.top.clues, isDecisive);

    const entries = this.fileLists.get(block) ?? (isFileItem(block) ? entriesOf(block) : undefined);
    if (entries) this.list(entries);
    else for (const named of cluesIn(block.prose)) this.note(named, block);
  }

  /** A "Files" heading lists for the section that holds it, since the edits stand beside it and not in it. */
  shareListWithParent(): void {
    const parent = this.top.outer;
    if (parent && this.top.listed.length > 0) parent.listed = this.top.listed;
  }

  private note(named: Named, block: ProseBlock): void {
    const clue = { paths: named.paths.map((path) => mention(block, path)), strength: this.weigh(named, block) };
    const { clues } = this.top;
    // Weak clues must not push the one that names the file out of reach.
    const kept = clues.length >= MOST_CLUES && clues[0]!.strength === 'weak' ? 1 : 0;
    this.top.clues = clues.length === 0 ? [clue] : [clue].concat(clues.slice(kept, MOST_CLUES + 1));
  }

  private weigh({ strength }: Named, block: ProseBlock): TargetClue['strength'] {
    if (strength === 'decisive') return strength;
    if (block.kind === 'heading') return block.level > 1 ? 'firm' : 'weak';
    if (strength !== 'placed') return strength;
    return this.top.clues.some(isDecisive) ? 'weak' : 'firm';
  }

  private open(level: number): void {
    while (this.top.level >= level) this.top = this.top.outer!;
    const { clues, listed, level: above } = this.top;
    const named = only(clues, above > 1 ? isNotWeak : isDecisive);
    // A section that names several files in turn does not say which of them its subsections are about.
    const inherited = (level >= STEP_LEVEL && above > 1) || nameOneFile(named) ? named : [];
    this.top = { level, clues: inherited, listed, ownsList: false, outer: this.top };
  }

  private list(entries: FileEntry[]): void {
    if (!this.top.ownsList && entries.length > 0) {
      const inherited = this.top.outer?.clues ?? [];
      this.top.listed = [];
      this.top.ownsList = true;
      this.top.clues = only(this.top.clues, (clue) => !inherited.includes(clue));
    }
    for (const entry of entries) if (entry.action !== 'forbid') this.top.listed.push(entry);
  }
}

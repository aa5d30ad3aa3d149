import type { Span } from '../text/span';
import type { Block, Fence } from '../markdown/block';
import type { Quote } from '../expect/run';
import type { Reading } from '../steps/reading';

/** One model for every style of plan. Spans index `text`; lines count from 1. */
export interface Plan {
  text: string;
  title: string;
  blocks: Block[];
  /** Set, with nothing else read, when the plan is past a limit. */
  refusal?: string;
  /** Set if its front matter says that it is superseded, cancelled or abandoned: that word. Nothing of it runs. */
  abandoned?: string;
  edits: Edit[];
  stepCount: number;
  /** They are read on first use, as are `doneWhen` and `header`. */
  steps: Step[];
  /** Conditions checked after the commit, read like steps. */
  doneWhen: Step[];
  stopRules: string[];
  header: Header;
  files: FileEntry[];
  /** Whether the task forbids touching files that it does not list. */
  onlyListedFiles: boolean;
  /** The files in its table of places that change. */
  changeTable: PathMention[];
}

export interface Header {
  branch?: string;
  needsCleanTree: boolean;
  /** Guards that the grammar does not read. They pause the run before step 1. Spans index the plan's text. */
  unread: Quote[];
  commitSubject?: string;
  /** Cells of the log row that the task dictates, by lower-case column name. */
  logCells: Record<string, string>;
}

export interface PathMention extends Span {
  path: string;
  /** Could as well be an identifier, so it counts only if such a file exists. */
  doubtful: boolean;
  /** From `a.ts:120-140`. It may order matches, and never chooses one. */
  lineHint?: number;
}

export interface FileEntry extends PathMention {
  action: 'create' | 'modify' | 'copy' | 'delete' | 'forbid' | 'other';
  /** For a copy: the folder that holds the given file. */
  givenIn?: string;
  /** For a copy: the given file's path, if it is not the entry's own. */
  source?: string;
}

/** Files that may be an edit's target, named together in one place. */
export interface TargetClue {
  paths: PathMention[];
  /** `decisive`: a `File:` line or `path=`. `firm`: "in a.ts". `weak`: merely mentioned. */
  strength: 'decisive' | 'firm' | 'weak';
}

export type EditKind = 'replace' | 'delete' | 'insert' | 'create' | 'append' | 'place' | 'manual' | FileEditKind;

/** What only a diff says, of a file as a whole. */
type FileEditKind = 'delete-file' | 'rename' | 'chmod';

/** What an edit does to its file, apart from where it stands in the plan. */
export interface Change {
  kind: EditKind;
  /** For `insert`, the anchor. */
  before: string;
  after: string;
  side?: 'before' | 'after';
  /** For `insert`: the anchor is quoted in prose, and may be part of a line. `named` is one that the plan calls a line. */
  inlineAnchor?: 'named' | 'bare';
  /** The plan calls the before block a line or lines, so it matches no part of one. */
  wholeLines?: boolean;
  /** Both blocks run to the file's last character, and say whether that is a line end. */
  endsFile?: boolean;
  /** For `create` and `chmod`. */
  executable?: boolean;
  /** For `rename`: the old name. */
  from?: string;
  /** For `create`: it is a SEARCH/REPLACE block with nothing to search for. */
  emptySearch?: boolean;
}

/** What the words above a block say of its place. Names are as the plan writes them. */
export interface Directions {
  /** Where those words start. */
  start: number;
  /** The paragraph that gives the order. */
  order?: Span;
  adds: boolean;
  /** They call the code new: "add this test". */
  addsNew: boolean;
  /** They ask for a body to be written, which may take the place of a stub. */
  implements: boolean;
  changes: boolean;
  /** They say that old code goes: "replace", as against "update". */
  rewrites: boolean;
  removes: boolean;
  creates: boolean;
  /** The block takes the place of all that the file holds. */
  wholeFile: boolean;
  /** The block is an example, or code as it stands now. */
  isSketch: boolean;
  /** Another block follows, so this one may only quote what that one changes. */
  isFollowed?: boolean;
  isForTests: boolean;
  /** What they call the code, where its syntax alone leaves that open. */
  calls?: 'method' | 'constant';
  /** What is to be changed: "update `total`". */
  subject?: string;
  /** What the code may go into: "to `Cart`". */
  scopes: string[];
  /** What it must go into, as the order itself says so: "add this to `Cart`". */
  into?: string;
  /** All that they name. */
  names: string[];
  anchor?: Anchor;
  edge?: 'start' | 'end';
  /** They put the code before or after something, whether or not that was read as an anchor. */
  isRelative: boolean;
  /** They give a place in words that were not read. */
  isVague?: boolean;
}

export interface Anchor {
  text: string;
  side: 'before' | 'after' | 'under';
  /** What the words call it: "line", "call", "block". */
  kind: string;
  /** They say nothing else about the place. */
  isExact: boolean;
  /** What is to follow the code, if they give both sides. */
  next?: string;
}

export interface Edit extends Change, Span {
  id: string;
  /** Where the plan gives it that id, if it does. */
  idSpan?: Span;
  line: number;
  afterLine: number | null;
  /** The fences that hold its two texts. They are one fence for a diff, and for an edit with one text. */
  first: Fence;
  second: Fence;
  /** Nearest first. */
  clues: TargetClue[];
  /** The Files list of its task. */
  listed: FileEntry[];
  /** For a block with no before block, which its syntax may place. They are read on first use. */
  directions?: () => Directions;
  /** Why a person must make it. */
  manual?: string;
  /** Why it cannot be read as its author meant it. */
  malformed?: 'no-after' | 'fence';
  /** The wording alone does not prove it an edit: it is one only if its before block stands in the file. */
  tentative?: boolean;
}

export interface Step extends Span {
  /** Its position among the plan's steps, from 1. */
  number: number;
  line: number;
  title: string;
  /** The headings above it, outermost first, without the plan's title. */
  groups: string[];
  /** 0 for a top step, 1 for `2.1` or a nested box, and so on. */
  level: number;
  box?: { ticked: boolean; offset: number };
  /**
   * `optional` is passed over unless asked for by number, and a plan is done without it: it is marked so, struck out,
   * or in a section for rollback or later work. `person` is left to a person, and none of its commands is live.
   */
  mark?: 'optional' | 'person';
  /** Spans in it count from the step's `start`. */
  reading: Reading;
  /** The reading's actions, with edits resolved. */
  actions: Action[];
}

export type Action = { kind: 'edit'; edit: Edit } | Extract<Reading['actions'][number], { kind: 'run' | 'commit' }>;

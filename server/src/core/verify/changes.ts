import { Code } from '../landed/code';
import { textOf, type Workspace } from '../workspace';

/** The files as they are, beside what they were at a base commit. */
export class Changes {
  private readonly present = new Map<string, Code>();
  private readonly past = new Map<string, Code>();

  /**
   * `before` has each file that differs from the base, with its text there: undefined if it is new. `isHidden` is true
   * of a file that git does not keep, which a fresh clone would lack and no report may quote.
   */
  constructor(
    private readonly workspace: Workspace,
    private readonly before: ReadonlyMap<string, string | undefined>,
    readonly isHidden: (path: string) => boolean,
    readonly hasBase = true,
  ) {}

  /** As if these files, and those that changed, were all new: for work that is older than any base. */
  fromNothing(paths: string[]): Changes {
    const present = [...this.paths, ...paths].filter((path) => this.workspace.read(path).kind === 'text');
    return new Changes(this.workspace, new Map(present.map((path) => [path, undefined])), this.isHidden, false);
  }

  get paths(): string[] {
    return [...this.before.keys()];
  }

  has(path: string): boolean {
    return this.before.has(path);
  }

  exists(path: string): boolean {
    return this.workspace.read(path).kind !== 'absent';
  }

  existed(path: string): boolean {
    return this.has(path) ? this.before.get(path) !== undefined : this.exists(path);
  }

  /** Whether the file, or its absence, says anything about the work. */
  canTell(path: string): boolean {
    const { kind } = this.workspace.read(path);
    return (kind === 'text' || kind === 'absent') && !this.isHidden(path);
  }

  now(path: string): Code {
    const code = this.present.get(path) ?? new Code(path, textOf(this.workspace.read(path)) ?? '');
    this.present.set(path, code);
    return code;
  }

  earlier(path: string): Code {
    if (!this.has(path)) return this.now(path);
    const code = this.past.get(path) ?? new Code(path, this.before.get(path) ?? '');
    this.past.set(path, code);
    return code;
  }
}

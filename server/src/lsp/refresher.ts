import { CodeLensRefreshRequest, FileChangeType, type FileEvent } from 'vscode-languageserver';
import { messageOf } from '../core/failure';
import { isMarkdown } from '../core/plan/markdown-file';
import type { Context } from './context';
import { Diagnostics } from './features/diagnostics';

const POLL_MS = 1000;
/** Without a watcher, the files are looked at for what steps rest on once in so many polls. */
const POLLS_PER_LOOK = 10;
const VIEW_DELAY_MS = 200;

/**
 * Keeps what the client shows current. Watchers miss excluded files, folder renames and git's own folder, and many
 * clients have none, so what the open plans rest on is also looked at once a second.
 */
export class Refresher {
  refreshesLenses = false;
  hasWatcher = false;
  private readonly diagnostics: Diagnostics;
  private readonly due = new Set<string>();
  private working = false;
  private viewTimer?: NodeJS.Timeout;
  private stamps = '';
  private polls = 0;

  constructor(private readonly context: Context) {
    this.diagnostics = new Diagnostics(context);
    context.judgements.onChange = () => this.everything();
    setInterval(() => this.poll(), POLL_MS).unref();
  }

  /** `first` is the document being typed in. */
  openPlans(first?: string): void {
    const open = this.context.buffers.documents.all().map(({ uri }) => uri);
    for (const uri of first === undefined ? open : [first, ...open]) this.due.add(uri);
    if (this.working) return;
    this.working = true;
    // Changes that arrived together are judged once.
    setImmediate(() => void this.work());
  }

  bufferChanged(file: string, uri: string): void {
    this.openPlans(uri);
    if (!this.matters(file)) return;
    // Drawing a long plan's lenses and steps would hold up the next keystroke, so that waits for a pause.
    this.viewTimer?.refresh();
    this.views();
  }

  /** Without a watcher, opening or saving a file is the only sign that there may be a new one. */
  fileTouched(): void {
    if (this.hasWatcher) return;
    this.context.forgetListings();
    this.treeChanged();
  }

  filesChanged(all: FileEvent[]): void {
    // Git makes and removes lock files all the time, and listing a large tree again would hold up typing.
    const events = all.filter(({ uri }) => !uri.includes('/.git/'));
    if (events.some(({ type }) => type !== FileChangeType.Changed)) this.context.forgetListings();
    const isRelevant = ({ uri, type }: FileEvent): boolean => {
      const ref = type === FileChangeType.Changed ? this.context.refOf(uri) : undefined;
      return !ref || this.matters(ref.project.absolute(ref.path));
    };
    if (events.length > 0) this.treeChanged();
    if (events.some(isRelevant)) this.everything();
  }

  everything(): void {
    this.openPlans();
    this.views();
  }

  /** Tells the client to ask again for its lenses and sidebar. */
  views(): void {
    const { connection, isExtension } = this.context;
    this.viewTimer ??= setTimeout(() => {
      this.viewTimer = undefined;
      if (isExtension) void connection.sendNotification('planstep/changed');
      if (this.refreshesLenses) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    }, VIEW_DELAY_MS);
  }

  /** Any file may be one that a check has seen. */
  private treeChanged(): void {
    const { allProjects, judgements } = this.context;
    judgements.filesChanged(allProjects);
  }

  private matters(file: string): boolean {
    const { allProjects, judgements } = this.context;
    return (
      isMarkdown(file) ||
      /planstep\.json$/i.test(file) ||
      allProjects.some((project) => judgements.dependsOn(project, project.nameOf(file)))
    );
  }

  private poll(): void {
    const stamps = this.context.allProjects.map(({ history, store }) => `${history?.stamp()} ${store.stamp()}`).join();
    if (stamps !== this.stamps) {
      this.context.forgetListings();
      this.views();
    }
    this.stamps = stamps;
    if (!this.hasWatcher && ++this.polls % POLLS_PER_LOOK === 0) this.treeChanged();
    this.openPlans();
  }

  private async work(): Promise<void> {
    for (const uri of this.due) {
      this.due.delete(uri);
      try {
        if (await this.diagnostics.update(uri)) this.views();
      } catch (error) {
        this.context.warn(`planstep could not judge ${uri}: ${messageOf(error)}`);
      }
    }
    this.working = false;
  }
}

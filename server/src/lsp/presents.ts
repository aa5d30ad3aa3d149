import type { Present } from '../core/proof/recorded-task';
import { lookAt } from '../app/project/judge';
import { Survey } from '../app/project/present';
import type { Project } from '../app/project/project';
import { areSame } from '../core/text/memo';

interface Look {
  /** The records and the HEAD that it was taken for. With others it would mislead. */
  basis: unknown[];
  /** What may have changed since without making it misleading: the files, and the plan's text. */
  moment: unknown[];
  answer: Promise<void>;
  present?: Present;
}

const SETTLE_MS = 300;

/** How the files of one project stand for its plans. A checkpoint takes time, so typing goes by the last one. */
export class Presents {
  private changes = 0;
  private timer?: NodeJS.Timeout;
  private survey?: { at: string; taken: Promise<Survey> };
  private readonly looks = new Map<string, Look>();

  constructor(
    private readonly project: Project,
    private readonly onChange: () => void,
  ) {}

  /** Saves come in bursts, so the plans that have records are looked at again once they have settled. */
  filesChanged(): void {
    this.changes++;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const paths = [...this.looks].flatMap(([path, { present }]) => (present ? path : []));
      this.catchUp(paths.filter((path) => this.project.isPlan(path))).catch(() => undefined);
    }, SETTLE_MS).unref();
  }

  /** What is known now. If the files have changed since, they are looked at again, and `onChange` tells of it. */
  known(paths: string[]): Map<string, Present> {
    const known = new Map<string, Present>();
    for (const path of paths) {
      const last = this.looks.get(path);
      const isOutdated = !last || !areSame(last.basis, this.basisOf(path)) || last.moment[0] !== this.changes;
      const { present } = isOutdated ? this.lookAgain(path) : last;
      if (present) known.set(path, present);
    }
    return known;
  }

  /** Waits until what is known is of the files as they are. */
  async catchUp(paths: string[]): Promise<void> {
    const looks = paths.map((path) => {
      const last = this.looks.get(path);
      const isCurrent = last && areSame(last.basis, this.basisOf(path)) && areSame(last.moment, this.momentOf(path));
      return isCurrent ? last : this.lookAgain(path);
    });
    await Promise.all(looks.map(({ answer }) => answer));
  }

  private lookAgain(path: string): Look {
    const [last, basis] = [this.looks.get(path), this.basisOf(path)];
    const present = last && areSame(last.basis, basis) ? last.present : undefined;
    const look: Look = { basis, moment: this.momentOf(path), present, answer: Promise.resolve() };
    look.answer = lookAt(this.project, [path], () => this.surveyNow()).then((presents) => {
      const found = presents.get(path);
      const isNews = found?.tree !== present?.tree;
      if (isNews || look.moment[1] !== last?.moment[1]) look.present = found;
      if (isNews) this.onChange();
    });
    // Whoever waits for it is told why it failed. Typing goes on without it.
    look.answer.catch(() => undefined);
    this.looks.set(path, look);
    return look;
  }

  /** One checkpoint serves all plans, until something changes. */
  private surveyNow(): Promise<Survey> {
    const { history, store } = this.project;
    const at = `${this.changes} ${history?.stamp()} ${store.stamp()}`;
    if (this.survey?.at !== at) this.survey = { at, taken: Survey.take(this.project) };
    return this.survey.taken;
  }

  private basisOf(path: string): unknown[] {
    const { history, store } = this.project;
    const { steps, gate, doneWhen } = store.read(path);
    return [history?.stamp(), steps, gate, doneWhen, store.read('').gate];
  }

  private momentOf(path: string): unknown[] {
    return [this.changes, this.project.planSource(path)];
  }
}

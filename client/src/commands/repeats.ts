import type { Given } from './services';

const DOUBLE_CLICK_MS = 600;

/** Makes a double click count once. */
export class Repeats {
  private readonly underWay = new Map<string, Promise<unknown>>();
  private lastClick = { place: '', at: 0 };

  /** A command that is asked for again while it is under way answers both callers. */
  run(name: string, given: Given, command: () => Promise<unknown>): Promise<unknown> {
    const key = JSON.stringify([name, given]);
    const underWay = this.underWay.get(key);
    if (underWay) return underWay;
    if (given.isClick && this.isSecondClick(given)) return Promise.resolve();
    const result = command().finally(() => this.underWay.delete(key));
    this.underWay.set(key, result);
    return result;
  }

  /** The first click may have ended already, and put Revert where Apply was. */
  private isSecondClick({ uri, id, step }: Given): boolean {
    const click = { place: JSON.stringify([uri, id, step]), at: Date.now() };
    if (click.place === this.lastClick.place && click.at - this.lastClick.at < DOUBLE_CLICK_MS) return true;
    this.lastClick = click;
    return false;
  }
}

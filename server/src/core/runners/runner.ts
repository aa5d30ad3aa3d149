import type { Ledger } from './ledger';

/** Hands over one run that has ended. */
export type Report = (run: Ledger) => void;

export interface Reader {
  /** True while the runner replays what a test printed, which no other reader may take for a run. */
  readonly quoting?: boolean;
  /** Returns true to claim the line, hiding it from the readers after this one. */
  read(line: string): boolean;
  /** A run that has not been reported yet but should count if the output ends here. Changes no state. */
  unfinished?(): Ledger | undefined;
}

/** A reader sees only lines that match `starts` or `keywords`. Neither may have flags or match a line feed. */
export interface Runner {
  /** Matched at the start of a line. */
  starts: RegExp;
  /** Matched anywhere in a line, so it must be plain words. */
  keywords?: RegExp;
  reader(report: Report): Reader;
}

import { forEach, type Kind } from '../kind';
import { ownLines, TOO_LONG } from '../output';
import { differs, held, quoted, unknown } from '../verdict';

/** A checker is "clean": it prints nothing, or only its progress and that all is well. */
export interface NothingToReport {
  kind: 'nothing-to-report';
}

const ALL_IS_WELL = [
  /^\s*(?:Compiling|Checking|Finished|Downloading|Downloaded|Updating|Blocking|Done in|go: downloading)\b/,
  /^\W*(?:All checks passed|All done|All matched files use|Success: no issues|No (?:issues|problems|ESLint warnings))\b/,
  /^(?:0 issues\.?|0 errors, 0 warnings.*|\d+ files? (?:left unchanged|already formatted|would be left unchanged)\.?)$/,
  /^(?:On branch \S+|Your branch is up to date .*|nothing to commit, working tree clean)$/,
];

export const nothingToReport: Kind<NothingToReport> = {
  describe: () => 'has nothing to report',
  judge: (_, outcome) =>
    forEach(outcome, (seen) => {
      const noise = seen.noise.error ?? seen.noise.warning;
      if (noise !== undefined) return differs(quoted(noise));
      if (!seen.complete) return unknown(TOO_LONG);
      const other = ownLines(seen).find((line) => !ALL_IS_WELL.some((pattern) => pattern.test(line)));
      return other === undefined ? held('nothing') : unknown(quoted(other));
    }),
};

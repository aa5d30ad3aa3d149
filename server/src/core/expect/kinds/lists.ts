import { endsWithPath, isWithin } from '../../text/paths';
import { listed } from '../../text/words';
import { forEach, type Kind } from '../kind';
import { needlePattern } from '../needle';
import type { Observation } from '../observer';
import { ownLines, textOf, TOO_LONG } from '../output';
import { differs, held, quoted, unknown, type Ruling } from '../verdict';

/** The command lists these files. For git, that is judged by its full list, however the output shortens it. */
export interface Lists {
  kind: 'lists';
  paths: string[];
  only: boolean;
  /** The task's log is among them. */
  withLog: boolean;
}

export const isListedAs = (file: string, name: string): boolean => endsWithPath(file, name) || isWithin(name, file);

export const summariseFiles = (files: string[]): string => (files.length === 0 ? 'no file' : listed(files, 20));

function judgeGit(names: string[], only: boolean, files: string[], seen: Observation): Ruling {
  const actual = summariseFiles(files);
  const missing = names.find((name) => !files.some((file) => isListedAs(file, name)));
  // The old name of a renamed file is shown, though git does not list it.
  if (missing !== undefined) return (/ => |^R\d*\t/m.test(textOf(seen)) ? unknown : differs)(actual);
  return only && files.some((file) => !names.some((name) => isListedAs(file, name))) ? differs(actual) : held(actual);
}

function judgeOutput(names: string[], only: boolean, seen: Observation): Ruling {
  if (!seen.complete) return unknown(TOO_LONG);
  const lines = ownLines(seen);
  // `a.js` is not listed by `a.js.bak`, nor `serde` by `serde-json`.
  const has = (line: string, name: string): boolean =>
    new RegExp(`(?<![\\w.-])${needlePattern(name).source}${name.endsWith('/') ? '' : String.raw`(?![\w-]|\.\w)`}`).test(
      line,
    );
  const missing = names.find((name) => !lines.some((line) => has(line, name)));
  if (missing !== undefined)
    return (/\bgit\b/.test(seen.command) ? unknown : differs)(`${missing} is not in the output`);
  const other = only ? lines.find((line) => !names.some((name) => has(line, name))) : undefined;
  return other === undefined ? held(listed(names, 20)) : unknown(`it also prints ${quoted(other)}`);
}

export const lists: Kind<Lists> = {
  describe: ({ paths, only, withLog }) =>
    `lists ${only ? 'only ' : ''}${listed(withLog ? [...paths, 'the log'] : paths, 20)}`,
  judge({ paths, only, withLog }, outcome) {
    if (withLog && !outcome.logPath) return unknown('the plan does not say which file is the log');
    const names = withLog ? [...paths, outcome.logPath!] : paths;
    return forEach(outcome, (seen) =>
      seen.listing ? judgeGit(names, only, seen.listing, seen) : judgeOutput(names, only, seen),
    );
  },
};

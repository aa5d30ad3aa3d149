import type { Kind } from './kind';
import { edgeLine, type EdgeLine } from './kinds/edge-line';
import { errorCount, type ErrorCount } from './kinds/error-count';
import { exit, type Exit } from './kinds/exit';
import { fails, type Fails } from './kinds/fails';
import { failsBy, type FailsBy } from './kinds/fails-by';
import { lineChanges, type LineChanges } from './kinds/line-changes';
import { lineCount, type LineCount } from './kinds/line-count';
import { lines, type Lines } from './kinds/lines';
import { lists, type Lists } from './kinds/lists';
import { listsNot, type ListsNot } from './kinds/lists-not';
import { namedTest, type NamedTest } from './kinds/named-test';
import { noNoise, type NoNoise } from './kinds/no-noise';
import { notDefined, type NotDefined } from './kinds/not-defined';
import { nothingToReport, type NothingToReport } from './kinds/nothing-to-report';
import { omits, type Omits } from './kinds/omits';
import { onlyError, type OnlyError } from './kinds/only-error';
import { othersPass, type OthersPass } from './kinds/others-pass';
import { packageCount, type PackageCount } from './kinds/package-count';
import { passes, type Passes } from './kinds/passes';
import { prints, type Prints } from './kinds/prints';
import { reason, type Reason } from './kinds/reason';
import { silent, type Silent } from './kinds/silent';
import { testCount, type TestCount } from './kinds/test-count';

/** What must be true of a command, or of several that the plan speaks of together. */
export type Check =
  | EdgeLine
  | ErrorCount
  | Exit
  | Fails
  | FailsBy
  | LineChanges
  | LineCount
  | Lines
  | Lists
  | ListsNot
  | NamedTest
  | NoNoise
  | NotDefined
  | NothingToReport
  | Omits
  | OnlyError
  | OthersPass
  | PackageCount
  | Passes
  | Prints
  | Reason
  | Silent
  | TestCount;

const KINDS: { [Name in Check['kind']]: Kind<Extract<Check, { kind: Name }>> } = {
  'edge-line': edgeLine,
  'error-count': errorCount,
  exit,
  fails,
  'fails-by': failsBy,
  'line-changes': lineChanges,
  'line-count': lineCount,
  lines,
  lists,
  'lists-not': listsNot,
  'named-test': namedTest,
  'no-noise': noNoise,
  'not-defined': notDefined,
  'nothing-to-report': nothingToReport,
  omits,
  'only-error': onlyError,
  'others-pass': othersPass,
  'package-count': packageCount,
  passes,
  prints,
  reason,
  silent,
  'test-count': testCount,
};

export const kindOf = (check: Check): Kind<Check> => KINDS[check.kind];

import type { Explanation } from '../diagnostics/diagnostic';

/** The diagnostics that only `verify` gives. */
export const VERIFY_EXPLANATIONS = [
  {
    code: 'ticked-but-absent',
    cause: '`verify`: a step is ticked, or its plan has no tick at all, and its work is not in the files.',
    fix: 'Do the work, or clear the box.',
  },
  {
    code: 'work-partial',
    cause: '`verify`: only part of a claimed step is in the files, or other code stands under its names.',
    fix: 'Compare them, and finish the step.',
  },
  {
    code: 'test-dropped',
    cause: '`verify`: a test that the plan gives is in no changed file, under its name or another.',
    fix: 'Add the test.',
  },
  {
    code: 'test-skipped',
    cause: '`verify`: a test that the plan gives is skipped, returns early, or is left out by `.only`.',
    fix: 'Let it run.',
  },
  {
    code: 'test-weakened',
    cause: '`verify`: an assertion that the plan gives is gone, or has other values.',
    fix: 'Restore it, or correct the plan.',
  },
  {
    code: 'given-changed',
    cause: '`verify`: a given file is absent or differs from its source.',
    fix: 'Copy it again, or list it under Modify.',
  },
  {
    code: 'stub-left',
    cause: '`verify`: new code only says that it is yet to be written.',
    fix: 'Write it.',
  },
  {
    code: 'file-unchanged',
    cause: '`verify`: Files lists a file that did not change.',
    fix: 'Make the change, or take the file off the list.',
  },
  {
    code: 'file-unplanned',
    cause: '`verify`: files changed that no task names.',
    fix: 'Review them.',
  },
  {
    code: 'check-failed',
    cause: '`verify --run`: a closing check, the gate or "Done when" does not hold in a fresh clone.',
    fix: 'Mend the code. If the clone lacks dependencies, name the install command in the `setup` setting.',
  },
  {
    code: 'check-unproven',
    cause: '`verify --run`: a check was not run, or its result needs a person.',
    fix: 'Check it yourself.',
  },
  {
    code: 'tests-pass-at-base',
    cause: "`verify --run`: a task's new tests pass without its code, so they prove nothing about it.",
    fix: 'Make a test depend on the new behaviour.',
  },
] as const satisfies Explanation[];

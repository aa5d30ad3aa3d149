/** Every diagnostic, with its cause and its fix. The reference page and the settings schema are made from this. */
export const CODES = {
  'before-missing': {
    cause: 'The before block does not occur in its target, or only inside a word.',
    fix: 'Use the quick fix or `planstep mend`. If only the indentation differs, `planstep apply --reindent`.',
  },
  'before-ambiguous': {
    cause: 'The before block occurs more than once.',
    fix: 'Pick the match that is meant, by quick fix or `planstep mend --pick ID=LINE`. The block is widened until it is unique.',
  },
  'target-unusable': {
    cause:
      'The target is absent, outside the root, not safe to rewrite, a bare name that fits several files, or a file to create that has other content.',
    fix: 'Correct the path. `planstep mend` follows a file that git saw renamed.',
  },
  'target-unnamed': {
    cause: 'The plan names no one file for the edit, so it is never applied.',
    fix: 'Add `path=FILE` to the first fence, or use the quick fix.',
  },
  'edit-waiting': {
    cause: 'The before block appears only after an earlier edit, copy or task.',
    fix: 'None is needed. Do the earlier work first.',
  },
  'edit-unchecked': {
    cause: 'Earlier work changes the file in a way that cannot be simulated.',
    fix: 'Write that work as an exact edit, or rehearse the folder.',
  },
  'edit-manual': {
    cause: 'The plan gives code but no exact place for it.',
    fix: 'Make the edit by hand and tick its step, or mark the fences `before` and `after`.',
  },
  'after-missing': {
    cause: 'A before block has no after block.',
    fix: 'Add the after block, or say that the lines are deleted.',
  },
  'fence-unclosed': { cause: 'A fence is never closed.', fix: 'Add the closing fence.' },
  'fence-nested': {
    cause: 'A fence holds another of the same length, so markdown closes it early.',
    fix: 'Lengthen the outer fence with the quick fix.',
  },
  'spoils-later-task': {
    cause: 'An edit leaves the before block of a later task missing or repeated.',
    fix: 'Update the later block to the text that this edit leaves.',
  },
  'files-disagree': {
    cause: 'The change table, Files, the edits, `git add` and "Done when" do not name the same files.',
    fix: 'Add the file where it is left out, or remove it where it is named.',
  },
  'given-missing': { cause: 'A file that the task copies does not exist.', fix: 'Add the file, or correct its path.' },
  'edit-unused': { cause: 'No step makes the edit.', fix: 'Name it in a step: "Make E1".' },
  'edit-unknown': {
    cause: 'A step names an edit that the plan does not have.',
    fix: 'Correct the id, or add the edit.',
  },
  'id-repeated': { cause: 'Two edits have the same id, so neither can be named.', fix: 'Rename one.' },
  'count-sum': { cause: 'The test count is not the sum of its parts.', fix: 'Correct one of the numbers.' },
  'count-follows': {
    cause: 'The count that the task starts from is not the one that the task before ends with.',
    fix: 'Correct this task, or the one before.',
  },
  'create-exists': { cause: 'Files says Create for a file that exists by then.', fix: 'Say Modify.' },
  'modify-absent': {
    cause: 'Files says Modify for a file that will not exist.',
    fix: 'Say Create, or correct the path.',
  },
  'anchor-missing': {
    cause: 'A `file.md#anchor` pointer names no heading of that file.',
    fix: 'Correct the anchor, or add the heading.',
  },
  'anchor-unchecked': {
    cause: 'The anchor is a placeholder or is computed.',
    fix: 'Write it out, if it is to be checked.',
  },
  'line-limit': { cause: 'The task takes a file past the `maxLines` setting.', fix: 'Split the file.' },
  'claim-unchecked': {
    cause: 'The grammar does not read these words, so a person must confirm them.',
    fix: 'Reword them as the task format shows, or confirm them when the run pauses. Quick fixes make them a note or, after a run, state what was seen.',
  },
  'step-differs': {
    cause: 'When the step last ran, this expectation did not hold.',
    fix: 'Mend the code or the plan, and run the step again.',
  },
  'task-finished': {
    cause: 'Every box is ticked, or the commit subject is in the history. Its edits are not judged.',
    fix: 'None is needed. `--again` carries it out once more.',
  },
  'ticked-but-absent': {
    cause: '`verify`: a step is ticked, or its plan has no tick at all, and its work is not in the files.',
    fix: 'Do the work, or clear the box.',
  },
  'work-partial': {
    cause: '`verify`: only part of a claimed step is in the files, or other code stands under its names.',
    fix: 'Compare the two, and finish the step if something is missing.',
  },
  'test-dropped': {
    cause: '`verify`: a test that the plan gives is in no changed file, under its name or another.',
    fix: 'Add the test.',
  },
  'test-skipped': {
    cause: '`verify`: a test that the plan gives is skipped, returns early, or is left out by `.only`.',
    fix: 'Let it run.',
  },
  'test-weakened': {
    cause: '`verify`: an assertion that the plan gives is gone, or has other values.',
    fix: 'Restore it, or correct the plan if the plan was wrong.',
  },
  'given-changed': {
    cause: '`verify`: a given file is absent or differs from its source.',
    fix: 'Copy it again, or list it under Modify.',
  },
  'stub-left': { cause: '`verify`: new code only says that it is yet to be written.', fix: 'Write it.' },
  'file-unchanged': {
    cause: '`verify`: Files lists a file that did not change.',
    fix: 'Make the change, or take the file off the list.',
  },
  'file-unplanned': {
    cause: '`verify`: files changed that no task names.',
    fix: 'Review them, as the plan says nothing of them.',
  },
  'check-failed': {
    cause: '`verify --run`: a closing check, the gate or "Done when" does not hold in a fresh clone.',
    fix: 'Mend the code. If the clone lacks dependencies, name the install command in the `setup` setting.',
  },
  'check-unproven': {
    cause: '`verify --run`: a check was not run, or its result needs a person.',
    fix: 'Check it yourself.',
  },
  'tests-pass-at-base': {
    cause: "`verify --run`: a task's new tests pass without its code, so they prove nothing about it.",
    fix: 'Make a test depend on the new behaviour.',
  },
  'plan-limit': {
    cause: 'The plan is past the size or nesting limit, and was not read. This one cannot be turned off.',
    fix: 'Split or flatten the plan.',
  },
} as const;

export type Code = keyof typeof CODES;

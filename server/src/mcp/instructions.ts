import { MODEL } from '../cli';

/** The guide's loop, in the words of tool calls. */
export const INSTRUCTIONS = [
  MODEL,
  'Each tool is the CLI command of the same name, with its arguments and flags as parameters. Answers suggest command lines: make the call that one stands for or, for a command that is no tool, such as tick or mend, run it in a shell.',
  'Call `status`. `next.command` is the one thing to do, and `next.why` says why.',
  '`run` makes the edits and runs the steps in order. Do not call `apply` first: a step may have to be seen to fail.',
  'Error code 90: nothing was run past a guard (branch, clean tree, gate). `error.message` says which, and `error.suggestions` what to do.',
  'Outcome `ready-to-commit`: make sure that none of `commit.stop_rules` applies, then call `run` with `commit: true`. That adds the log row, commits, and runs "Done when". Put in `note` anything that differed from the plan, such as a mend.',
  'Outcome `paused` (code 91): do or check what `error.message` quotes, follow `error.suggestions`, and call `run` again.',
  "Outcome `stopped`: do not work around it. On code 95, or 85 from `check`, an edit is stale: mend it in a shell only if the project lets you repair its plans. Otherwise give `report` to the plan's author.",
  'Repeat until `next.command` is null.',
].join('\n');

import { MODEL } from '../cli';

/** The guide's loop, in the words of tool calls. */
export const INSTRUCTIONS = [
  MODEL,
  'Call `status`. Every answer starts with `next`: call `next.tool` with `next.arguments`; `next.why` says why. Paths start from the root.',
  '`run` makes the edits and runs the steps in order. Do not call `apply` first: a step may have to be seen to fail.',
  'Outcome `running`: the work goes on. Call `result` for its answer, as you also can after a call timed out.',
  'Outcome `paused`, with `turn.kind` "confirm" or "before": check `turn.words` yourself, and only then call `confirm`. With "work": write what `turn.words` and `turn.edits` describe, then call `run`. Work that has no code and no check needs `tick`.',
  'Outcome `ready-to-commit`: make sure that none of `commit.stop_rules` applies, then call `run` with `commit: true`. Put in `note` anything that differed from the plan, such as a mend.',
  "Outcome `stopped`: do not work around it. Code 90 is a guard, and `error.message` says what is in the way. On code 95, or 85 from `check`, an edit is stale: call `mend` if the project lets you repair its plans. Otherwise give `report` to the plan's author. `undo` takes back a step or the task.",
  'Before you say that a plan is done, call `verify`, also if you did the work without planstep.',
].join('\n');

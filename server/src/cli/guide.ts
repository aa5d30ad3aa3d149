import { grammarText, printedGrammar, type PrintedGrammar } from './printed-grammar';
import type { Command } from './command';

export interface Guide {
  name: string;
  one_liner: string;
  model: string;
  loop: string[];
  concepts: Record<string, string>;
  commands: { name: string; usage: string; summary: string }[];
  examples: { goal: string; do: string[] }[];
  gotchas: string[];
  /** The wordings of a step that need no person. */
  grammar: PrintedGrammar;
}

export function usageOf({ name, arguments: positional, flags }: Command): string {
  const words = positional.map((one) => {
    const word = one.name.toUpperCase() + (one.variadic ? '...' : '');
    return one.required ? word : `[${word}]`;
  });
  return [
    'planstep',
    name,
    ...words,
    ...flags.map((flag) => `[--${flag.name}${flag.value ? ` ${flag.value}` : ''}]`),
  ].join(' ');
}

const TASK = 'docs/plans/M1/02-retry.md';

export const MODEL =
  'A plan is a markdown file: edits (a before block that becomes an after block, or code that is placed by its syntax), then steps with commands and what they must print. ' +
  'planstep never guesses: what is ambiguous is reported, and nothing is written. It claims only what it has evidence for, and hands the rest to you.';

export const guideFor = (commands: Command[]): Guide => ({
  name: 'planstep',
  one_liner:
    'Checks, carries out and verifies written implementation plans, and passes a step only when it did what its author said.',
  model: MODEL,
  loop: [
    'Run `planstep status --json`. `next.command` is the one thing to do, and `next.why` says why. Add `--json` to it, and to `run` also `--quiet`.',
    '`planstep run PLAN --json --quiet` makes the edits and runs the steps in order. Do not apply edits first: a step may have to be seen to fail.',
    'Outcome `paused` (exit 91) with `turn.kind` `work`: it is your turn. Write what `turn.words` and `turn.edits` describe; each edit has its `path`, `line` and `code`. Then run again. Work that has no code and no check needs `--confirm`.',
    'Outcome `paused` with `before` or `confirm`: check `turn.words` yourself, then `planstep run PLAN --confirm`. No command runs twice.',
    'Outcome `ready-to-commit`: make sure that none of `commit.stop_rules` applies, then `planstep run PLAN --commit --json --quiet`. That adds the log row, commits, and runs "Done when". Give `--note` anything that differed from the plan, such as a mend.',
    "Outcome `stopped`: do not work around it. Exit 90 is a guard, and `error.suggestions` clears it. On exit 95, or 85 from `check`, an edit is stale: read `planstep mend PLAN --dry-run`, and mend only if the project lets you repair its plans. Otherwise give `report` to the plan's author.",
    'Repeat until `next.command` is null. Before you say that a plan is done, run `planstep verify`, also if you did the work without planstep.',
  ],
  concepts: {
    root: "Paths in a plan start from the git work tree that holds it, or from the folder below it that has the plan's files. `root:` in the front matter or `--root` settles it.",
    edit_states:
      'ready, applied, waiting (for an earlier edit, copy or task), missing, ambiguous, no-file, no-target, manual (you place it), unchecked (earlier work cannot be simulated), malformed.',
    step_states:
      'todo, passed (planstep ran it and every expectation held), failed, review (it needs a person), ticked (a person said so). A step whose evidence is gone, as after a reset or a later change, is todo again, with a `reason`.',
    chain:
      "A folder's NN-*.md files are done in order. `check` judges each against the files as the unfinished tasks before it will leave them.",
    gate: 'The step that the plan calls its gate. A commit is refused unless it has passed on exactly these files. If it ran green but needs a person, `planstep tick PLAN gate` accepts it.',
    finished:
      'A task is done when every step stands on evidence. It is carried out, which claims no proof, when its boxes are ticked, its commit subject is in the history or its code has landed. `run` and `apply` then change nothing.',
    progress: "It is kept in git's directory, not in the plan, and is shared with the editor.",
    errors: 'The exit status equals `error.code`. `error.suggestions` holds the commands that lead to the fix.',
  },
  grammar: printedGrammar(),
  commands: commands.map((command) => ({ name: command.name, usage: usageOf(command), summary: command.summary })),
  examples: [
    {
      goal: 'Carry out the next task',
      do: [
        'planstep status --json',
        `planstep run ${TASK} --json --quiet`,
        `planstep run ${TASK} --commit --note "none" --json`,
      ],
    },
    {
      goal: 'Repair a stale before block',
      do: [
        `planstep check ${TASK}`,
        `planstep mend ${TASK} --dry-run`,
        `planstep mend ${TASK}`,
        `planstep mend ${TASK} --pick E1=42`,
        `planstep apply ${TASK} E1 --reindent`,
      ],
    },
    {
      goal: 'Make the edits without running anything, or take them back',
      do: [
        `planstep apply ${TASK} --dry-run`,
        `planstep apply ${TASK} E1 E2`,
        `planstep revert ${TASK} --dry-run`,
        `planstep revert ${TASK}`,
      ],
    },
    {
      goal: 'Get past a step that needs a person',
      do: [
        `planstep run ${TASK} --confirm`,
        `planstep tick ${TASK} 4 --note "the banner is centred"`,
        `planstep run ${TASK}`,
      ],
    },
    {
      goal: 'Run a command that the plan gives under a condition',
      do: [`planstep run ${TASK} --step 5 --on-request 1`],
    },
    { goal: 'Commit after a late change', do: [`planstep gate ${TASK} --quiet`, `planstep run ${TASK} --commit`] },
    {
      goal: 'Run part of a task, or a finished one',
      do: [
        `planstep run ${TASK} --until 2`,
        `planstep run ${TASK} --step 4`,
        `planstep run ${TASK} --again`,
        `planstep apply ${TASK} --again`,
      ],
    },
    {
      goal: 'See whether plans were really carried out, whoever did the work',
      do: [
        'planstep verify',
        'planstep verify --since main --format github --report report.md',
        'planstep verify --run --yes --quiet',
      ],
    },
    {
      goal: 'Check plans in CI',
      do: [
        'planstep check --format github',
        'planstep check --staged --allow-empty',
        'planstep rehearse docs/plans/M1 --repeat 3 --junit junit.xml --report report.md',
      ],
    },
    {
      goal: 'Take work back, start a task over, or write its ticks into the plan',
      do: [
        `planstep undo ${TASK} --dry-run`,
        `planstep undo ${TASK} --step 2 --force`,
        `planstep reset ${TASK}`,
        `planstep reset ${TASK} --step 2`,
        `planstep write-ticks ${TASK}`,
      ],
    },
    {
      goal: 'Write a plan and prove it before handing it over',
      do: [
        'planstep draft src',
        'planstep check docs/plans/M1',
        'planstep rehearse docs/plans/M1 --mutate --quiet',
        'planstep rehearse docs/plans/M1 --reference HEAD',
      ],
    },
    {
      goal: 'Run dangerous commands that you have read and agree to',
      do: [
        `planstep run ${TASK} --yes`,
        `planstep gate --command "npm test" --yes`,
        'planstep rehearse docs/plans/M1 --yes',
      ],
    },
    { goal: 'See how each step was read', do: ['planstep status --full'] },
    { goal: 'Serve an editor or an agent', do: ['planstep lsp --stdio --clientProcessId 4242', 'planstep mcp'] },
    { goal: 'Look up a flag or an exit status', do: ['planstep help-json', 'planstep guide --human'] },
  ],
  gotchas: [
    'planstep never prompts, and commands get no input. Run one that needs input yourself, then tick its step.',
    'With `--json`, stdout is one object. The output of the commands goes to stderr and can be thousands of lines; `--quiet` leaves it out, and `report` has the end of it.',
    'A step is addressed by its position in the file, from 1, whatever number its title has.',
    "`mend` rewrites the plan, not the code: it carries the file's drift into both blocks. The changed plan never counts against a clean tree for its own task, but it does for the next one: commit it then.",
    'Confirm or tick only what you have checked. A tick does not make a failed gate count for the commit.',
    'planstep never switches branch, and runs `git push` and the like only with `--yes`. That is a courtesy, not a sandbox: read a plan before you run it.',
    'Without a path, `status --json` gives edits, steps and diagnostics only for the plan that is next, and among many plans lists only the first open ones; `--full` gives all.',
  ],
});

export function guideText(guide: Guide): string {
  const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');
  return [
    `# ${guide.name}`,
    `> ${guide.one_liner}`,
    guide.model,
    '## The loop',
    guide.loop.map((item, at) => `${at + 1}. ${item}`).join('\n'),
    '## Concepts',
    bullets(Object.entries(guide.concepts).map(([name, meaning]) => `**${name.replace('_', ' ')}**: ${meaning}`)),
    '## Commands',
    'All take `--root DIR` and `--json`.',
    bullets(guide.commands.map(({ usage, summary }) => `\`${usage}\`: ${summary}`)),
    '## Examples',
    ...guide.examples.map((example) => `${example.goal}:\n\n\`\`\`sh\n${example.do.join('\n')}\n\`\`\``),
    '## Gotchas',
    bullets(guide.gotchas),
    '## The grammar of steps',
    'Write steps in these wordings, start any explanation with `Note:`, and reword until `planstep check` reports no `claim-unchecked`.',
    grammarText(guide.grammar),
  ].join('\n\n');
}

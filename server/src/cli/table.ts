import { FAILURES } from '../core/failure';
import { COMMON_FLAGS, type Command } from './command';
import { apply, revert } from './commands/apply';
import { check } from './commands/check';
import { draft } from './commands/draft';
import { gate } from './commands/gate';
import { mend } from './commands/mend';
import { reset, tick, writeTicks } from './commands/progress';
import { rehearse } from './commands/rehearse';
import { run } from './commands/run';
import { lsp, mcp } from './commands/servers';
import { status } from './commands/status';
import { undo } from './commands/undo';
import { verify } from './commands/verify';
import { guideFor, guideText } from './guide';

const helpJson: Command = {
  name: 'help-json',
  summary: 'Print the catalogue of commands, flags and exit statuses, as JSON.',
  arguments: [],
  flags: [],
  effect: 'reads',
  execute: () => Promise.resolve({ data: catalogue }),
};

const guide: Command = {
  name: 'guide',
  summary: 'Print the built-in manual, as JSON.',
  arguments: [],
  flags: [{ name: 'human', description: 'print it as markdown' }],
  effect: 'reads',
  execute: (input) =>
    Promise.resolve({
      data: () => guideFor(COMMANDS),
      text: input.has('human') ? () => guideText(guideFor(COMMANDS)) : undefined,
    }),
};

/** The one command table: the parser, the help, the catalogue, the MCP tools and the reference are made from it. */
export const COMMANDS: Command[] = [
  check,
  status,
  apply,
  revert,
  undo,
  run,
  gate,
  tick,
  reset,
  writeTicks,
  mend,
  draft,
  rehearse,
  verify,
  lsp,
  mcp,
  helpJson,
  guide,
];

export function catalogue(): { commands: object[]; exit_codes: object[] } {
  return {
    commands: COMMANDS.map(({ name, summary, effect, arguments: positional, flags }) => ({
      name,
      summary,
      effect,
      arguments: positional,
      flags: [...flags, ...COMMON_FLAGS].map((flag) => ({ ...flag, name: `--${flag.name}` })),
    })),
    exit_codes: Object.entries(FAILURES).map(([type, { code, meaning }]) => ({ code, type, meaning })),
  };
}

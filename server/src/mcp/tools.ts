import { z } from 'zod';
import { COMMANDS, type Command, type Values } from '../cli';

const SERVED = ['check', 'status', 'apply', 'run', 'gate', 'tick', 'mend', 'undo', 'verify'];
/** These choose how a terminal or a CI job shows an answer, or write one to a file. */
const NOT_FOR_AGENTS = ['format', 'quiet', 'report', 'staged', 'allow-empty'];

/** A plan's commands can do anything, so a tool that runs them promises nothing. */
const HINTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  writes: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
  runs: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  serves: {},
};
const HARMLESS_TO_REPEAT = ['apply', 'tick', 'mend'];

export interface Tool {
  name: string;
  description: string;
  command: Command;
  /** Flags that the tool always gives. */
  fixed: Values;
}

const commandNamed = (name: string): Command[] => COMMANDS.filter((command) => command.name === name);

export const TOOLS: Tool[] = [
  ...SERVED.flatMap(commandNamed).map((command) => ({
    name: command.name,
    description: command.summary,
    command,
    fixed: {},
  })),
  ...commandNamed('run').map((command) => ({
    name: 'confirm',
    description: 'Accept the pause that the last run ended on, once you have checked its words, and go on.',
    command,
    fixed: { confirm: true },
  })),
];

export const parameterName = (flag: string): string => flag.replaceAll('-', '_');

export const hintsOf = ({ name, command }: Tool): object => ({
  ...HINTS[command.effect],
  ...(HARMLESS_TO_REPEAT.includes(name) && { idempotentHint: true }),
});

export function parametersOf({ command, fixed }: Tool): Record<string, z.ZodType> {
  const fromArguments = command.arguments.map(({ name, description, required, variadic }): [string, z.ZodType] => {
    const word = name === 'step' ? z.union([z.number().int(), z.string()]) : z.string();
    const type = variadic ? z.array(word) : word;
    return [name, (required ? type : type.optional()).describe(description)];
  });
  const fromFlags = command.flags
    .filter(({ name }) => !NOT_FOR_AGENTS.includes(name) && !(name in fixed))
    .map(({ name, value, description, repeatable }): [string, z.ZodType] => {
      const type = value === 'N' ? z.number().int().min(1) : value ? z.string() : z.boolean();
      return [parameterName(name), (repeatable ? z.array(type) : type).optional().describe(description)];
    });
  return Object.fromEntries([...fromArguments, ...fromFlags]);
}

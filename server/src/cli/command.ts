import type { PlanSelector } from '../app/project/select-plans';
import type { Paint } from '../app/session/paint';
import type { Watcher } from '../app/session/session';
import { Failure, type FailureData } from '../core/failure';

export interface Argument {
  name: string;
  description: string;
  required: boolean;
  variadic?: boolean;
}

export interface Flag {
  name: string;
  description: string;
  /** What follows the flag, if anything does. */
  value?: string;
  choices?: string[];
  repeatable?: boolean;
}

export type Values = Record<string, string | string[] | number | boolean | undefined>;

/** A command's arguments and flags by name, whether they came from a command line or an MCP call. */
export class Input {
  constructor(private readonly values: Values) {}

  has(name: string): boolean {
    return this.values[name] === true;
  }

  text(name: string): string | undefined {
    return this.values[name]?.toString();
  }

  list(name: string): string[] {
    return [this.values[name] ?? []].flat().map(String);
  }

  /** A whole number from 1. */
  count(name: string): number | undefined {
    const text = this.text(name);
    if (text !== undefined && !/^[1-9]\d{0,8}$/.test(text))
      throw new Failure('usage', `${name} must be a whole number from 1, not "${text}".`);
    return text === undefined ? undefined : Number(text);
  }
}

export interface Context {
  plans: PlanSelector;
  cwd: string;
  /** Shows a run as it goes. */
  watch(approved: boolean): Watcher;
  /** Shows a line that the next one replaces, where a person is watching. An empty one clears it. */
  progress?(line: string): void;
}

export interface Outcome {
  /** The command's own JSON fields. */
  data(): object;
  /** What a person sees. A buffer is written as it is. Without this, the JSON is printed. */
  text?: (paint: Paint) => string | Buffer;
  error?: FailureData;
  /** The text already gives the error's message. */
  showsError?: boolean;
}

export interface Command {
  name: string;
  summary: string;
  arguments: Argument[];
  flags: Flag[];
  /** `reads` changes nothing; `writes` changes files or progress; `runs` starts the plan's commands. */
  effect: 'reads' | 'writes' | 'runs' | 'serves';
  /** Nothing is returned by a server, which owns stdout. */
  execute(input: Input, context: Context): Promise<Outcome | undefined>;
}

export const PLAN: Argument = { name: 'plan', description: 'a markdown plan', required: true };
export const PATHS: Argument = {
  name: 'paths',
  description: 'plans or folders; the default is every plan under the root',
  required: false,
  variadic: true,
};
export const EDITS: Argument = {
  name: 'edits',
  description: 'edit ids; the default is all',
  required: false,
  variadic: true,
};
export const QUIET: Flag = {
  name: 'quiet',
  description: "leave out the commands' own output; a stop still gives its end",
};
export const YES: Flag = {
  name: 'yes',
  description: 'run plainly dangerous commands, such as git push, without pausing',
};
export const FORMAT: Flag = {
  name: 'format',
  value: 'NAME',
  choices: ['text', 'github', 'sarif'],
  description: 'how to print the findings; the default is text',
};

export function formatOf(input: Input): string {
  const format = input.text('format') ?? 'text';
  if (format !== 'text' && input.has('json'))
    throw new Failure('usage', `--json and --format ${format} both claim stdout. Give one.`);
  return format;
}

export const AGAIN: Flag = { name: 'again', description: 'carry on although the task is finished' };
export const DRY_RUN: Flag = { name: 'dry-run', description: 'print a patch that git apply takes, and write nothing' };

export const COMMON_FLAGS: Flag[] = [
  {
    name: 'root',
    value: 'DIR',
    description: "the folder that the plan's paths are relative to; the default is its git work tree",
  },
  { name: 'json', description: 'print exactly one JSON object; progress and command output go to stderr' },
];

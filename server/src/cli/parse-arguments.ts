import { Command as Parser, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { Failure } from '../core/failure';
import { COMMON_FLAGS, Input, type Command, type Flag, type Values } from './command';
import { COMMANDS } from './table';

function optionFor({ name, value, description, choices, repeatable }: Flag): Option {
  const option = new Option(`--${name}${value ? ` <${value}>` : ''}`, description);
  if (repeatable) option.argParser((next: string, earlier: string[] | undefined) => [...(earlier ?? []), next]);
  return choices ? option.choices(choices) : option;
}

/** Nothing is returned when help or the version was asked for, and has been printed. */
export function parseArguments(argv: string[]): { command: Command; input: Input } | undefined {
  let chosen: { command: Command; input: Input } | undefined;
  const parser = new Parser('planstep')
    .description(
      'Check, apply and run written implementation plans. Start with `planstep status` or `planstep guide --human`.',
    )
    .version(version)
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ writeErr: () => undefined });
  for (const flag of COMMON_FLAGS) parser.addOption(optionFor(flag));
  const named = COMMANDS.filter(({ name }) => name === argv[0]);
  for (const command of named.length > 0 ? named : COMMANDS) {
    const own = parser.command(command.name).description(command.summary).configureHelp({ showGlobalOptions: true });
    for (const { name, required, variadic, description } of command.arguments) {
      own.argument(`${required ? '<' : '['}${name}${variadic ? '...' : ''}${required ? '>' : ']'}`, description);
    }
    for (const flag of command.flags) own.addOption(optionFor(flag));
    own.action(() => {
      const options = own.optsWithGlobals<Values>();
      const flags = [...command.flags, ...COMMON_FLAGS].map((flag) => [
        flag.name,
        options[optionFor(flag).attributeName()],
      ]);
      const positional = command.arguments.map(({ name }, at) => [name, own.processedArgs[at] as Values[string]]);
      chosen = { command, input: new Input(Object.fromEntries([...flags, ...positional]) as Values) };
    });
  }
  try {
    parser.parse(argv.length === 0 ? ['--help'] : argv, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    const message =
      error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '').replace('\n', ' ');
    const nearest = /Did you mean ([a-z-]+)\?/.exec(message)?.[1];
    const help = `planstep ${named[0] ? `${named[0].name} ` : ''}--help`;
    throw new Failure('usage', message, nearest && !nearest.startsWith('-') ? [`planstep ${nearest}`, help] : [help]);
  }
  return chosen;
}

import { wordsOfSuggestion } from '../core/command-line';
import { parameterName, TOOLS } from './tools';

export interface NextCall {
  /** Null when nothing is left, or when `command` is no tool. */
  tool: string | null;
  arguments?: Record<string, unknown>;
}

/** The call that a suggested command line stands for. */
export function callFor(line: string | null | undefined): NextCall {
  const [program, name, ...words] = wordsOfSuggestion(line ?? '');
  const isConfirming = name === 'run' && words.includes('--confirm');
  const tool = TOOLS.find((one) => one.name === (isConfirming ? 'confirm' : name));
  if (program !== 'planstep' || !tool) return { tool: null };

  const values: Record<string, unknown> = {};
  const positional: string[] = [];
  for (let word; (word = words.shift()) !== undefined;) {
    const flag = tool.command.flags.find((one) => `--${one.name}` === word);
    if (word === '--root') words.shift();
    else if (!flag) positional.push(word);
    else if (!(flag.name in tool.fixed)) {
      const value = flag.value === undefined || (flag.value === 'N' ? Number(words.shift()) : words.shift());
      values[parameterName(flag.name)] = flag.repeatable ? [value] : value;
    }
  }
  const named = tool.command.arguments
    .slice(0, positional.length)
    .map((argument, at): [string, unknown] => [
      argument.name,
      argument.variadic ? positional.slice(at) : positional[at],
    ]);
  return { tool: tool.name, arguments: { ...Object.fromEntries(named), ...values } };
}

import { version } from '../../../package.json';
import { asFailure } from '../core/failure';
import { visible } from '../core/text/visible';
import type { Command, Context, Input, Outcome } from './command';
import { sarifFailure } from './formats/sarif';

export function failed(cause: unknown, format?: string): Outcome {
  const error = asFailure(cause).data;
  const text = (): string => (format === 'sarif' ? JSON.stringify(sarifFailure(error.message), undefined, 2) : '');
  return { data: () => ({}), text, error };
}

/** Runs a command. Whatever goes wrong, the result is an outcome with a typed error. */
export async function answer(command: Command, input: Input, makeContext: () => Context): Promise<Outcome | undefined> {
  const format = input.text('format');
  try {
    const context = makeContext();
    const outcome = await command.execute(input, context).catch((error) => failed(error, format));
    if (!outcome?.error) return outcome;
    const suggestions = outcome.error.suggestions.map((line) => context.plans.fromHere(line));
    return { ...outcome, error: { ...outcome.error, suggestions } };
  } catch (error) {
    return failed(error, format);
  }
}

const envelope = (outcome: Outcome, warnings: string[]): Record<string, unknown> => ({
  ok: !outcome.error,
  version,
  ...outcome.data(),
  ...(warnings.length > 0 && { warnings }),
  ...(outcome.error && { error: outcome.error }),
});

/** JSON leaves bidirectional controls as they are, and it is often read on a terminal. */
export const asJson = (value: object): string =>
  JSON.stringify(value).replace(/[^ -~]/g, (character) =>
    visible(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const jsonOf = (outcome: Outcome, warnings: string[]): string => asJson(envelope(outcome, warnings));

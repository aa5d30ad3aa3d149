import { version } from '../../../package.json';
import { asFailure } from '../core/failure';
import type { Command, Context, Input, Outcome } from './command';

export const failed = (error: unknown): Outcome => ({ data: () => ({}), text: () => '', error: asFailure(error).data });

/** Runs a command. Whatever goes wrong, the result is an outcome with a typed error. */
export async function answer(command: Command, input: Input, context: () => Context): Promise<Outcome | undefined> {
  try {
    return await command.execute(input, context());
  } catch (error) {
    return failed(error);
  }
}

export const envelope = (outcome: Outcome, warnings: string[]): Record<string, unknown> => ({
  ok: !outcome.error,
  version,
  ...outcome.data(),
  ...(warnings.length > 0 && { warnings }),
  ...(outcome.error && { error: outcome.error }),
});

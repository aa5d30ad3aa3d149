import { version } from '../../../package.json';
import { asFailure } from '../core/failure';
import { visible } from '../core/text/visible';
import type { Command, Context, Input, Outcome } from './command';

export const failed = (error: unknown): Outcome => ({ data: () => ({}), text: () => '', error: asFailure(error).data });

/** Runs a command. Whatever goes wrong, the result is an outcome with a typed error. */
export async function answer(command: Command, input: Input, makeContext: () => Context): Promise<Outcome | undefined> {
  try {
    const context = makeContext();
    const outcome = await command.execute(input, context).catch(failed);
    if (!outcome?.error) return outcome;
    const suggestions = outcome.error.suggestions.map((line) => context.plans.fromHere(line));
    return { ...outcome, error: { ...outcome.error, suggestions } };
  } catch (error) {
    return failed(error);
  }
}

const envelope = (outcome: Outcome, warnings: string[]): Record<string, unknown> => ({
  ok: !outcome.error,
  version,
  ...outcome.data(),
  ...(warnings.length > 0 && { warnings }),
  ...(outcome.error && { error: outcome.error }),
});

/** The one JSON object. JSON leaves bidirectional controls as they are, and it is often read on a terminal. */
export const jsonOf = (outcome: Outcome, warnings: string[]): string =>
  JSON.stringify(envelope(outcome, warnings)).replace(/[^ -~]/g, (character) =>
    visible(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

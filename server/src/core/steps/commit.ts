import type { Command } from '../expect/run';
import { commitSubject, gitCalls } from '../shell/git-command';
import { commandsIn, type ReadAction } from './reading';

export const callsGit = (actions: ReadAction[], subcommand: string): boolean =>
  commandsIn({ actions }).some(({ text }) => gitCalls(text, subcommand).length > 0);

/** A `git commit` with no message, or with a placeholder for one. */
const lacksMessage = ({ text }: Command): boolean =>
  /^git commit\b[^\n&;|]*$/.test(text) &&
  gitCalls(text, 'commit').every(
    (args) => /^(?:<.*>|\.\.\.|…|)$/.test(commitSubject(args) ?? '') && !args.includes('-F'),
  );

/** Puts the task's commit among the actions of a step that commits. A `git commit` with its own message runs as written. */
export function placeCommit(actions: ReadAction[]): void {
  const at = actions.findIndex((action) => callsGit([action], 'commit'));
  const own = actions[at];
  if (own?.kind !== 'run') {
    const staging = actions.findLastIndex((action) => callsGit([action], 'add'));
    actions.splice(staging < 0 ? actions.length : staging + 1, 0, { kind: 'commit' });
  } else if (own.commands.some(lacksMessage)) {
    own.commands = own.commands.filter((command) => !lacksMessage(command));
    actions.splice(at, 1, ...(own.commands.length > 0 ? [own] : []), { kind: 'commit' });
  }
}

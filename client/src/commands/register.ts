import * as vscode from 'vscode';
import { failureNotice, mention } from '../messages';
import type { Node } from '../sidebar/nodes';
import { Repeats } from './repeats';
import type { Commands, Given, Services } from './services';

/** The view's title bar passes the focused row to these, though they have nothing to do with it. */
const IGNORES_ROW = /\.(?:runActive\w+|cancel|refresh|goToTask|filterPlans|clearFilter|showHiddenPlans)$/;

type Argument = Given | Node | vscode.Uri | null | undefined;

/** A command is given a subject by the page or a lens, a row by the sidebar, and a file by a menu. */
function givenBy(argument: Argument): Given {
  if (argument instanceof vscode.Uri) return { uri: argument.toString(), isClick: true };
  return argument && 'subject' in argument ? { ...argument.subject, isClick: true } : (argument ?? {});
}

/** Each command counts a double click once, and shows its failure with the buttons that clear it. */
export function register(commands: Commands, { plans, page }: Services, scanned: Promise<void>): vscode.Disposable[] {
  const repeats = new Repeats();
  return Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(name, (...args: Argument[]) => {
      const ignoresRow = IGNORES_ROW.test(name);
      // A row that is being redrawn arrives as nothing, and the active plan must not stand in for it.
      if (args.length > 0 && !args[0] && !ignoresRow) return mention('The checklist was changing. Try again.');
      const given = ignoresRow ? {} : givenBy(args[0]);
      return repeats.run(name, given, async () => {
        try {
          if (given.uri === undefined && plans.active === undefined) await scanned.then(() => plans.reload());
          return await command(given);
        } catch (error) {
          return page.tell(given.uri || plans.active, failureNotice(error));
        }
      });
    }),
  );
}

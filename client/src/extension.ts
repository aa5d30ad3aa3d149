import * as vscode from 'vscode';
import { Candidates } from './candidates';
import { authorCommands } from './commands/author-commands';
import { editCommands } from './commands/edit-commands';
import { openExample, welcomeToExample } from './commands/open-example';
import { runCommands } from './commands/run-commands';
import type { Commands, Given, Services } from './commands/services';
import { stepCommands } from './commands/step-commands';
import { Documents } from './documents';
import { mention, showFailure } from './messages';
import { Plans } from './plans';
import { Runner } from './runner';
import { Server } from './server';
import type { Node } from './sidebar/nodes';
import { Sidebar } from './sidebar/sidebar';
import { StatusBar } from './status-bar';

/** What the editor tests look at. It is not a stable interface. */
export interface Internals {
  server: Server;
  plans: Plans;
  sidebar: Sidebar;
}

const IGNORES_ROW = /\.(?:runActive\w+|cancel|refresh)$/;

let server: Server | undefined;

type Argument = Given | Node | vscode.Uri | null | undefined;

/** A command is given a subject by a lens, a row by the sidebar, and a file by a menu. */
function givenBy(argument: Argument): Given {
  if (argument instanceof vscode.Uri) return { uri: argument.toString() };
  return argument && 'subject' in argument
    ? { ...argument.subject, part: argument.kind === 'part' ? argument.part : undefined }
    : (argument ?? {});
}

export function activate(context: vscode.ExtensionContext): Internals {
  server = new Server(context.asAbsolutePath('dist/server.cjs'));
  const candidates = new Candidates();
  const plans = new Plans(server, candidates);
  const sidebar = new Sidebar(plans);
  const services: Services = {
    server,
    plans,
    runner: new Runner(server, plans),
    documents: new Documents(),
    statusBar: new StatusBar(server, plans),
  };
  const scanned = candidates.scan();
  const commands: Commands = {
    ...editCommands(services),
    ...runCommands(services),
    ...stepCommands(services),
    ...authorCommands(services),
    'planstep.openExample': () => openExample(context),
    'planstep.refresh': () => candidates.scan(),
    'planstep.restartServer': () => services.server.restart(),
  };
  for (const [name, command] of Object.entries(commands)) {
    const guarded = async (...args: Argument[]): Promise<unknown> => {
      // A row that is being redrawn arrives as nothing, and the active plan must not stand in for it.
      if (args.length > 0 && !args[0] && !IGNORES_ROW.test(name))
        return mention('The checklist was changing. Try again.');
      try {
        const given = givenBy(args[0]);
        if (given.uri === undefined && plans.active === undefined) await scanned.then(() => plans.reload());
        return await command(given);
      } catch (error) {
        return showFailure(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(name, guarded));
  }
  context.subscriptions.push(candidates, plans, sidebar, services.runner, services.documents, services.statusBar);
  welcomeToExample(context).catch(showFailure);
  return { server, plans, sidebar };
}

export const deactivate = (): Promise<void> | undefined => server?.dispose();

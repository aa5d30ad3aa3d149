import * as vscode from 'vscode';
import { authorCommands } from './commands/author-commands';
import { editCommands } from './commands/edit-commands';
import { gateCommands } from './commands/gate-commands';
import { openExample, welcomeToExample } from './commands/open-example';
import { PutIn } from './commands/put-in';
import { runCommands } from './commands/run-commands';
import { acting, chooseEdit, type Commands, type Given, type Services } from './commands/services';
import { stepCommands } from './commands/step-commands';
import { taskCommands } from './commands/task-commands';
import { Discovery } from './discovery';
import { Documents } from './documents';
import { Findings } from './findings';
import { McpServers } from './mcp';
import { Memory } from './memory';
import { failureNotice, mention } from './messages';
import { TaskPage } from './page/task-page';
import { Plans } from './plans';
import { Repeats } from './repeats';
import { Runner } from './runner';
import { Server } from './server';
import type { Node } from './sidebar/nodes';
import { Sidebar } from './sidebar/sidebar';
import { StatusBar } from './status-bar';

/** What the editor tests look at. It is not a stable interface. */
export type Internals = Services & { mcpServers: McpServers };

const IGNORES_ROW = /\.(?:runActive\w+|cancel|refresh|goToTask|filterPlans|clearFilter|showHiddenPlans)$/;

let server: Server | undefined;

type Argument = Given | Node | vscode.Uri | null | undefined;

/** A command is given a subject by the page or a lens, a row by the sidebar, and a file by a menu. */
function givenBy(argument: Argument): Given {
  if (argument instanceof vscode.Uri) return { uri: argument.toString(), isClick: true };
  return argument && 'subject' in argument ? { ...argument.subject, isClick: true } : (argument ?? {});
}

function createServices(context: vscode.ExtensionContext): Services {
  const memory = new Memory(context.workspaceState);
  server = new Server(context.asAbsolutePath('dist/server.cjs'), memory);
  const discovery = new Discovery(server);
  const plans = new Plans(server, discovery, memory);
  const documents = new Documents();
  const findings = new Findings(documents);
  const page = new TaskPage(context.extensionUri, server, plans, findings);
  const parts = {
    discovery,
    plans,
    documents,
    findings,
    page,
    sidebar: new Sidebar(plans),
    runner: new Runner(server, plans, page),
  };
  context.subscriptions.push(...Object.values(parts), new StatusBar(server, plans, memory));
  return { server, memory, ...parts };
}

function register(commands: Commands, { plans, page }: Services, scanned: Promise<void>): vscode.Disposable[] {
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

export function activate(context: vscode.ExtensionContext): Internals {
  const services = createServices(context);
  const putIn = new PutIn(services);
  const mcpServers = new McpServers(context.asAbsolutePath('dist/mcp.cjs'), services.plans);
  const commands: Commands = {
    ...taskCommands(services),
    ...editCommands(services),
    ...runCommands(services),
    ...gateCommands(services),
    ...stepCommands(services),
    ...authorCommands(services),
    'planstep.putIn': acting(services, chooseEdit, (subject) => putIn.start(subject)),
    'planstep.openExample': () => openExample(context),
    'planstep.refresh': () => services.discovery.scan(),
    'planstep.restartServer': () => services.server.restart(),
  };
  context.subscriptions.push(putIn, mcpServers, ...register(commands, services, services.discovery.scan()));
  welcomeToExample(context).catch((error: unknown) => services.page.tell(undefined, failureNotice(error)));
  return { ...services, mcpServers };
}

export const deactivate = (): Promise<void> | undefined => server?.dispose();

import * as vscode from 'vscode';
import { authorCommands } from './commands/author-commands';
import { editCommands } from './commands/edit-commands';
import { gateCommands } from './commands/gate-commands';
import { openExample, welcomeToExample } from './commands/open-example';
import { PutIn } from './commands/put-in';
import { register } from './commands/register';
import { runCommands } from './commands/run-commands';
import { acting, chooseEdit } from './commands/choose';
import type { Commands, Services } from './commands/services';
import { stepCommands } from './commands/step-commands';
import { taskCommands } from './commands/task-commands';
import { Discovery } from './discovery';
import { Documents } from './documents';
import { Findings } from './findings';
import { McpServers } from './mcp';
import { Memory } from './memory';
import { failureNotice } from './messages';
import { TaskPage } from './page/task-page';
import { Plans } from './plans';
import { Runner } from './runner';
import { Server } from './server';
import { Sidebar } from './sidebar/sidebar';
import { StatusBar } from './status-bar';

/** What the editor tests look at. It is not a stable interface. */
export type Internals = Services & { mcpServers: McpServers };

let server: Server | undefined;

function createServices(context: vscode.ExtensionContext): Services {
  const memory = new Memory(context.workspaceState);
  server = new Server(context.asAbsolutePath('dist/server.cjs'), memory);
  const discovery = new Discovery(server);
  const plans = new Plans(server, discovery, memory);
  const documents = new Documents();
  const findings = new Findings(documents, plans);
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

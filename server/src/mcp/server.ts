import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { version } from '../../../package.json';
import {
  answer,
  apply,
  check,
  gate,
  Input,
  jsonOf,
  run,
  status,
  type Command,
  type Context,
  type Values,
} from '../cli';
import { PlanSelector } from '../app/project/select-plans';
import { INSTRUCTIONS } from './instructions';

const TOOLS = [check, status, apply, run, gate];
const HEARTBEAT_MS = 10_000;

/** A plan's commands can do anything, so a tool that runs them promises nothing. */
const HINTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  writes: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  runs: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  serves: {},
};

const parameterName = (name: string): string => name.replaceAll('-', '_');

function schemaOf({ arguments: positional, flags }: Command): z.ZodObject {
  const fromArguments = positional.map(({ name, description, required, variadic }): [string, z.ZodType] => {
    const type = variadic ? z.array(z.string()) : z.string();
    return [name, (required ? type : type.optional()).describe(description)];
  });
  const fromFlags = flags
    .filter(({ name }) => name !== 'format' && name !== 'quiet')
    .map(({ name, value, description }): [string, z.ZodType] => [
      parameterName(name),
      (value === 'N' ? z.number().int().min(1) : value ? z.string() : z.boolean()).optional().describe(description),
    ]);
  return z.strictObject(Object.fromEntries([...fromArguments, ...fromFlags]));
}

/** The CLI's own commands as tools, so that they have its guards, its JSON and its typed errors. */
export async function serve(cwd: string, root: string | undefined): Promise<void> {
  const server = new McpServer({ name: 'planstep', version }, { instructions: INSTRUCTIONS });
  const closed = new AbortController();
  process.stdin.on('end', () => closed.abort());

  for (const command of TOOLS) {
    const config = { description: command.summary, inputSchema: schemaOf(command), annotations: HINTS[command.effect] };
    server.registerTool(command.name, config, async (parameters, { signal, _meta, sendNotification }) => {
      const values = Object.fromEntries(
        Object.entries(parameters).map(([name, value]) => [name.replaceAll('_', '-'), value]),
      ) as Values;
      const warnings: string[] = [];
      let [progress, message] = [0, command.name];
      const report = (): void => {
        const progressToken = _meta?.progressToken;
        if (progressToken !== undefined)
          void sendNotification({
            method: 'notifications/progress',
            params: { progressToken, progress: ++progress, message },
          });
      };
      const onStep = (label: string): void => {
        message = label;
        report();
      };
      const context = (): Context => ({
        cwd,
        plans: new PlanSelector(cwd, root, { warn: (warning) => warnings.push(warning) }),
        watch: (approved) => ({
          signal: AbortSignal.any([signal, closed.signal]),
          approved: approved || undefined,
          onStep,
        }),
      });
      const heartbeat = setInterval(report, HEARTBEAT_MS);
      const outcome = (await answer(command, new Input(values), context).finally(() => clearInterval(heartbeat)))!;
      const text = jsonOf(outcome, warnings);
      return {
        content: [{ type: 'text', text }],
        structuredContent: JSON.parse(text) as Record<string, unknown>,
        isError: outcome.error !== undefined,
      };
    });
  }
  await server.connect(new StdioServerTransport());
}

import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { version } from '../../../package.json';
import { asJson } from '../cli';
import { Failure } from '../core/failure';
import { Calls, type Answer, type Call } from './calls';
import { INSTRUCTIONS } from './instructions';
import { shortenAnswer, USUAL_CHARACTERS } from './shorten-answer';
import { hintsOf, parametersOf, TOOLS } from './tools';
import { useTool } from './use-tool';

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

const HEARTBEAT_MS = 10_000;
/** Most clients give up on a call after 60 s. */
const USUAL_WAIT_SECONDS = 45;

const PATIENCE = z.object({
  wait: z
    .number()
    .min(0)
    .max(86_400)
    .optional()
    .describe(`seconds after which to answer "running"; the default is ${USUAL_WAIT_SECONDS}`),
  max_characters: z
    .number()
    .int()
    .min(2000)
    .optional()
    .describe(`the longest answer; the default is ${USUAL_CHARACTERS}`),
});

const RESULT = {
  description: 'Wait for a call that is still running, or give an earlier answer again, at more length.',
  inputSchema: z.strictObject({
    id: z.number().int().optional().describe('the call; the default is the one with no answer yet, else the last'),
    cancel: z.boolean().optional().describe('end it, with its processes'),
    ...PATIENCE.shape,
  }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
};

const askForResult = ({ id, progress }: Call): Answer => ({
  tool: 'result',
  arguments: { id },
  why: `Call ${id} (${progress}) has not given you its answer yet. Do not start it again.`,
});

const resultOf = (answer: Answer): CallToolResult => ({
  content: [{ type: 'text', text: asJson(answer) }],
  structuredContent: answer,
  isError: answer.error !== undefined,
});

/** Waits with progress notifications. Nothing is returned if the call is still running. */
async function attend(call: Call, seconds: number, request: Request): Promise<Answer | undefined> {
  const progressToken = request._meta?.progressToken;
  let progress = 0;
  const report = (): void => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: call.progress };
    request.sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  const heartbeat = setInterval((call.onProgress = report), HEARTBEAT_MS);
  try {
    return await call.wait(seconds, request.signal);
  } finally {
    clearInterval(heartbeat);
    call.onProgress = undefined;
  }
}

/** The CLI's own commands as tools, so that they have its guards, its JSON and its typed errors. */
export async function serve(cwd: string, root: string | undefined): Promise<void> {
  const server = new McpServer({ name: 'planstep', version }, { instructions: INSTRUCTIONS });
  const calls = new Calls();
  process.stdin.on('end', () => calls.cancelAll());

  const respond = async (call: Call, patience: z.infer<typeof PATIENCE>, request: Request): Promise<CallToolResult> => {
    const answer = await attend(call, patience.wait ?? USUAL_WAIT_SECONDS, request);
    if (!answer) return resultOf({ next: askForResult(call), ok: true, version, outcome: 'running' });
    const next = calls.owed ? askForResult(calls.owed) : answer.next;
    return resultOf(shortenAnswer({ ...answer, next }, call.id, patience.max_characters ?? USUAL_CHARACTERS));
  };

  for (const tool of TOOLS) {
    const inputSchema = z.strictObject({ ...parametersOf(tool), ...PATIENCE.shape });
    const config = { description: tool.description, inputSchema, annotations: hintsOf(tool) };
    server.registerTool(tool.name, config, ({ wait, max_characters, ...parameters }, request) => {
      const call = calls.start(tool.name, (signal, onStep) =>
        useTool(tool, parameters, { cwd, root }, { signal, onStep }),
      );
      return respond(call, { wait, max_characters }, request);
    });
  }
  server.registerTool('result', RESULT, ({ id, cancel, ...patience }, request) => {
    const call = calls.find(id);
    if (cancel) call?.cancel();
    if (call) return respond(call, patience, request);
    const error = new Failure('not_found', 'This server has no such call.', ['planstep status']).data;
    return resultOf({ next: { tool: 'status', arguments: {}, why: error.message }, ok: false, version, error });
  });
  await server.connect(new StdioServerTransport());
}

// The extension starts this bundle itself, with the root; the CLI loads it and calls `serve`.
if (require.main === module) void serve(process.cwd(), process.argv[2]);

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, emptyFolder } from './repo.mjs';

/** The SDK's own client, talking to a real server whose root is the tree. `call` gives a tool's answer. */
export async function agentIn(tree, { cwd = emptyFolder(), args = [CLI, 'mcp', '--root', tree.root] } = {}) {
  const client = new Client({ name: 'tests', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env: tree.env }));
  const call = async (name, parameters = {}, options) =>
    (await client.callTool({ name, arguments: parameters }, undefined, options)).structuredContent;
  return { client, call, follow: ({ next }) => call(next.tool, next.arguments) };
}

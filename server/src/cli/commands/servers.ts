import type { Command } from '../command';

export const lsp: Command = {
  name: 'lsp',
  summary: 'Serve the Language Server Protocol on stdio.',
  arguments: [],
  flags: [
    { name: 'stdio', description: 'accepted for clients that pass it; stdio is the only transport' },
    { name: 'clientProcessId', value: 'PID', description: 'exit when this process has ended' },
  ],
  effect: 'serves',
  async execute(input) {
    (await import('../../lsp/server')).serve(input.text('root'));
    return undefined;
  },
};

export const mcp: Command = {
  name: 'mcp',
  summary: 'Serve the loop for agents as Model Context Protocol tools on stdio.',
  arguments: [],
  flags: [],
  effect: 'serves',
  async execute(input, { cwd }) {
    await (await import('../../mcp/server')).serve(cwd, input.text('root'));
    return undefined;
  },
};

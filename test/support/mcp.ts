import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI_SOURCE } from './cli.ts';

export const GENERATIONS = { '2025-11-25': 'legacy', '2026-07-28': { pin: '2026-07-28' } };

export const newClient = (mode = 'legacy', capabilities = {}) =>
  new Client({ name: 'test', version: '1.0.0' }, { capabilities, versionNegotiation: { mode } });

export const gatewayLaunch = (name, server, options = []) => ({
  command: process.execPath,
  args: [CLI_SOURCE, 'mcp', 'wrap', '--name', name, ...options, '--', ...server],
});

/** The official client, connected to what `launch` starts, and closed when the test ends. */
export async function connectStdio(t, launch, client = newClient()) {
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ stderr: 'ignore', ...launch }));
  return client;
}

/** Calls a tool and returns `{ isError, text }`. */
export async function callTool(client, name, args = {}, options = undefined) {
  const { isError = false, content } = await client.callTool({ name, arguments: args }, options);
  return { isError, text: content[0].text };
}

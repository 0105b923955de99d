import { join, resolve } from 'node:path';
import { notFound } from '../../shared/errors.ts';
import { CLAUDE_CODE } from './claude-code/client.ts';
import type { Client } from './client.ts';
import { CODEX } from './codex/client.ts';
import type { Host } from './connection/host.ts';
import { COPILOT_CLI } from './copilot-cli/client.ts';
import { GEMINI_CLI } from './gemini-cli/client.ts';
import { OPENCODE } from './opencode/client.ts';

/** Every supported client, in the order in which they are listed. A file to import goes to the last that recognizes it. */
export const CLIENTS: readonly Client[] = [CLAUDE_CODE, CODEX, GEMINI_CLI, COPILOT_CLI, OPENCODE];

export const CLIENT_IDS = CLIENTS.map(({ id }) => id);

export function clientById(id: string): Client {
  const client = CLIENTS.find((each) => each.id === id);
  if (!client) throw notFound();
  return client;
}

export const usualConfigFolder = (client: Pick<Client, 'homeFolder' | 'movedFolder'>, { env, home }: Host) =>
  resolve(client.movedFolder(env) || join(home, client.homeFolder));

export const clientOfProgram = (name: string | undefined) => CLIENTS.find(({ program }) => program === name)?.id;

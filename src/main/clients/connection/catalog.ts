import { join, resolve } from 'node:path';
import type { ClientId } from '../../../shared/clients.ts';
import { CLAUDE_CODE } from '../claude-code/definition.ts';
import { CODEX } from '../codex/definition.ts';
import { GEMINI_CLI } from '../gemini-cli/definition.ts';
import type { ClientDefinition } from './definition.ts';
import type { Host } from './host.ts';

export const CLIENTS: Record<ClientId, ClientDefinition> = {
  'claude-code': CLAUDE_CODE,
  codex: CODEX,
  'gemini-cli': GEMINI_CLI,
};

export const usualConfigFolder = (client: ClientDefinition, { env, home }: Host) =>
  resolve(client.movedFolder(env) || join(home, client.folderName));

export const clientOfProgram = (name: string | undefined) =>
  Object.values(CLIENTS).find(({ program }) => program === name)?.id;

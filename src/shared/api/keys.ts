import { z } from 'zod';
import { AgentKey, AgentKeyInput, KeyDays, KeyInfo, MadeCredential, NewKey } from '../agent.ts';
import { Id, Name, Timestamp } from '../permission.ts';
import { Token } from '../run.ts';
import { contracts } from './contract.ts';

export const keys = contracts('keys', {
  revokeOwn: {
    method: 'DELETE',
    path: '/api/agent/key',
    action: 'agent:delegate',
  },
  list: {
    method: 'GET',
    path: '/api/keys',
    action: 'own-keys:manage',
    reply: z.object({ keys: z.array(KeyInfo) }),
  },
  add: {
    method: 'POST',
    path: '/api/keys',
    action: 'own-keys:manage',
    body: z.strictObject({ name: Name, days: KeyDays.default(90) }),
    reply: NewKey.extend({ expiresAt: Timestamp }),
  },
  revoke: {
    method: 'DELETE',
    path: '/api/keys/:id',
    action: 'own-keys:manage',
  },
  made: {
    method: 'GET',
    path: '/api/keys/:id/made',
    action: 'own-keys:manage',
    reply: z.object({ made: z.array(MadeCredential) }),
  },
  revokeAndList: {
    method: 'POST',
    path: '/api/keys/:id/revoke',
    action: 'own-keys:manage',
    body: z.strictObject({ endMade: z.boolean().default(false) }),
    reply: z.object({ ended: z.array(MadeCredential), remaining: z.array(MadeCredential) }),
  },
  listForAgents: {
    method: 'GET',
    path: '/api/agent-keys',
    action: 'company:read',
    query: z.object({ beingId: Id.optional() }),
    reply: z.object({ keys: z.array(AgentKey) }),
  },
  addForAgent: {
    method: 'POST',
    path: '/api/agent-keys',
    action: 'agents:manage',
    body: AgentKeyInput,
    reply: NewKey,
  },
  revokeForAgent: {
    method: 'DELETE',
    path: '/api/agent-keys/:id',
    action: 'own-agents:invite',
  },
  gatewayToken: {
    method: 'POST',
    path: '/api/gateway-tokens',
    action: 'agent:delegate',
    reply: Token,
  },
});

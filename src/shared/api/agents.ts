import { z } from 'zod';
import { Agent, AgentChange, AgentInput, NewKey } from '../agent.ts';
import { EDIT_FIELDS } from '../edit.ts';
import { contracts } from './contract.ts';

export const agents = contracts('agents', {
  list: {
    method: 'GET',
    path: '/api/beings',
    action: 'company:read',
    reply: z.object({ beings: z.array(Agent) }),
  },
  add: {
    method: 'POST',
    path: '/api/beings',
    action: 'agents:manage',
    body: AgentInput,
    reply: NewKey.extend({ keyId: z.string() }),
  },
  change: {
    method: 'PATCH',
    path: '/api/beings/:id',
    action: 'agents:manage',
    body: AgentChange.extend(EDIT_FIELDS),
    reply: Agent,
  },
  delete: {
    method: 'DELETE',
    path: '/api/beings/:id',
    action: 'agents:manage',
  },
});

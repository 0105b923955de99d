import { z } from 'zod';
import { Decision } from '../decision.ts';
import { ChangedTools, GatewayCall, ToolDefinitions } from '../gateway.ts';
import { contracts } from './contract.ts';

export const mcp = contracts('mcp', {
  checkCall: {
    method: 'POST',
    path: '/api/gateway/calls',
    action: 'agent:ask',
    body: GatewayCall,
    reply: Decision,
  },
  reportTools: {
    method: 'POST',
    path: '/api/gateway/tools',
    action: 'agent:ask',
    body: ToolDefinitions,
    reply: ChangedTools,
  },
  call: {
    method: 'POST',
    path: '/api/mcp',
    action: 'agent:ask',
    body: z.unknown(),
  },
  stream: {
    method: 'GET',
    path: '/api/mcp',
    action: 'agent:ask',
  },
});

import { z } from 'zod';
import { Decision } from '../../../shared/decision.ts';
import { ChangedTools, GatewayCall, ToolDefinitions } from '../../../shared/gateway.ts';
import { noteDefinitions } from '../../clients/mcp/definitions.ts';
import { checkForGateway } from '../../clients/mcp/gateway-call.ts';
import { openApiDocument } from '../openapi.ts';
import { demand, may } from '../permit.ts';
import { route, type Route } from '../route.ts';
// The table holds these routes too, so it is read only once a call comes.
import { ROUTES } from './index.ts';

let document: object | undefined;

export const MCP_ROUTES: Route[] = [
  route({
    method: 'POST',
    path: '/api/gateway/calls',
    action: 'agent:ask',
    summary: 'Judge a tool call that an MCP gateway holds',
    body: GatewayCall,
    reply: Decision,
    handle: ({ gate, caller, body }) => checkForGateway(gate, caller, body),
  }),
  route({
    method: 'POST',
    path: '/api/gateway/tools',
    action: 'agent:ask',
    summary: 'Report how the server behind an MCP gateway defines its tools',
    body: ToolDefinitions,
    reply: ChangedTools,
    handle(context) {
      demand(context, 'agent:ask');
      return { changed: noteDefinitions(context.gate, context.actor, context.body) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/mcp',
    action: 'agent:ask',
    summary: "Call Assent's own MCP tools, over Streamable HTTP",
    body: z.unknown(),
    async handle(context) {
      const { gate, actor, caller, request, body } = context;
      const mayPropose = actor.isCurator && may(context, 'agent:propose');
      // Most gates never get such a call, so they start without the SDK.
      const { serveMcp } = await import('../../clients/mcp/endpoint.ts');
      return serveMcp({ gate, caller, mayPropose }, request, body);
    },
  }),
  route({
    method: 'GET',
    path: '/api/mcp',
    action: 'agent:ask',
    summary: 'Learn, by a 405, that the MCP endpoint has no stream of its own',
    handle: () =>
      Response.json(
        { error: { code: 'invalid_request', message: 'Send MCP messages with POST.' } },
        { status: 405, headers: { allow: 'POST' } },
      ),
  }),
  route({
    method: 'GET',
    path: '/api/openapi.json',
    action: 'anyone',
    summary: 'Describe these routes in OpenAPI 3.1',
    reply: z.unknown(),
    handle: () => (document ??= openApiDocument(ROUTES)),
  }),
];

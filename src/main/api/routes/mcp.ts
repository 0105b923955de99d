import { API } from '../../../shared/api/index.ts';
import { noteDefinitions } from '../../clients/mcp/definitions.ts';
import { checkForGateway } from '../../clients/mcp/gateway-call.ts';
import { openApiDocument } from '../openapi.ts';
import { demand, may } from '../permit.ts';
import { route } from '../route.ts';

let document: object | undefined;

export const MCP_ROUTES = [
  route(API.mcp.checkCall, {
    handle: ({ gate, caller, body }) => checkForGateway(gate, caller, body),
  }),
  route(API.mcp.reportTools, {
    handle(context) {
      demand(context, 'agent:ask');
      return { changed: noteDefinitions(context.gate, context.actor, context.body) };
    },
  }),
  route(API.mcp.call, {
    async handle(context) {
      const { gate, actor, caller, request, body } = context;
      const mayPropose = actor.isCurator && may(context, 'agent:propose');
      // Most gates never get such a call, so they start without the SDK.
      const { serveMcp } = await import('../../clients/mcp/endpoint.ts');
      return serveMcp({ gate, caller, mayPropose }, request, body);
    },
  }),
  route(API.mcp.stream, {
    handle: () =>
      Response.json(
        { error: { code: 'invalid_request', message: 'Send MCP messages with POST.' } },
        { status: 405, headers: { allow: 'POST' } },
      ),
  }),
  route(API.instance.openapi, {
    handle: () => (document ??= openApiDocument()),
  }),
];

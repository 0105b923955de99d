import { API } from '../../../shared/api/index.ts';
import { noteDefinitions, type DefinitionParts } from '../../mcp/definitions.ts';
import type { EndpointParts, McpEndpoint } from '../../mcp/endpoint.ts';
import { checkForGateway, type GatewayParts } from '../../mcp/gateway-call.ts';
import { route } from '../route.ts';

export function mcpRoutes(gateway: GatewayParts, definitions: DefinitionParts, endpointParts: EndpointParts) {
  let endpoint: Promise<McpEndpoint> | undefined;
  return [
    route(API.mcp.checkCall, { handle: ({ caller, body }) => checkForGateway(gateway, caller, body) }),
    route(API.mcp.reportTools, {
      handle({ by, actor, body }) {
        by.demand('agent:ask');
        return { changed: noteDefinitions(definitions, actor, body) };
      },
    }),
    route(API.mcp.call, {
      async handle({ by, actor, caller, request, body }) {
        // Most gates never get such a call, so they start without the SDK.
        endpoint ??= import('../../mcp/endpoint.ts').then(({ mcpEndpoint }) => mcpEndpoint(endpointParts));
        return (await endpoint)({ caller, mayPropose: actor.isCurator && by.may('agent:propose') }, request, body);
      },
    }),
    route(API.mcp.stream, {
      handle: () =>
        Response.json(
          { error: { code: 'invalid_request', message: 'Send MCP messages with POST.' } },
          { status: 405, headers: { allow: 'POST' } },
        ),
    }),
  ];
}

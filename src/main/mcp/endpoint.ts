import { createMcpHandler, McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { Decision } from '../../shared/decision.ts';
import { MCP_PATIENCE_MS } from '../../shared/gateway.ts';
import { PermissionRequest } from '../../shared/permission.ts';
import { gateRequestOf } from '../../shared/request.ts';
import { Proposal } from '../../shared/rule.ts';
import type { Caller } from '../gate/judgement.ts';
import type { Pipeline } from '../gate/pipeline.ts';
import { propose, type ProposalParts } from '../gate/propose.ts';

export interface EndpointParts {
  pipeline: Pipeline;
  proposals: ProposalParts;
}

interface Visitor {
  caller: Caller;
  mayPropose: boolean;
}

const Outcome = Decision.pick({ result: true, reason: true, explanation: true, ruleId: true, message: true });
const Cancellation = z.object({
  method: z.literal('notifications/cancelled'),
  params: z.object({ requestId: z.union([z.string(), z.number()]) }),
});

const RESOURCE_HELP =
  'The resource is a shell command (CommandLine), a path (FileAccess), a URL or host (NetworkAccess), or a name ' +
  '(Function, DataAccess). Give cwd, the full path of your working folder, so that its project is known.';

/** The calls that wait for a person. Before 2026-07-28, a cancellation comes in a request of its own. */
type Waiting = Set<{ key: string; controller: AbortController }>;
const keyOf = ({ actor }: Caller, requestId: string | number) =>
  JSON.stringify([actor.agentId, actor.runId, requestId]);

function cancel(waiting: Waiting, key: string) {
  const [call, ...others] = [...waiting].filter((each) => each.key === key);
  // Two sessions of one agent can use the same id, which makes the cancellation ambiguous.
  if (others.length === 0) call?.controller.abort();
}

function resultOf(decision: Decision): CallToolResult {
  const outcome = Outcome.parse(decision);
  return { content: [{ type: 'text', text: JSON.stringify(outcome) }], structuredContent: outcome };
}

function serverFor(
  { pipeline, proposals }: EndpointParts,
  waiting: Waiting,
  { caller, mayPropose }: Visitor,
): McpServer {
  async function whileWanted(
    { id, signal }: { id: string | number; signal: AbortSignal },
    ask: (caller: Caller) => Promise<Decision>,
  ) {
    const call = { key: keyOf(caller, id), controller: new AbortController() };
    waiting.add(call);
    try {
      const signals = [signal, call.controller.signal, caller.signal ?? []].flat();
      return resultOf(await ask({ ...caller, signal: AbortSignal.any(signals) }));
    } finally {
      waiting.delete(call);
    }
  }

  const server = new McpServer({ name: 'assent', version: manifest.version });
  server.registerTool(
    'evaluate',
    {
      description: `Learn whether an action would be Allowed, Denied or put to a person (AskUser). Nobody is asked, and nothing is granted. ${RESOURCE_HELP}`,
      inputSchema: PermissionRequest,
      outputSchema: Outcome,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async (request) => resultOf(await pipeline.evaluate(caller, gateRequestOf(request))),
  );
  server.registerTool(
    'request_permission',
    {
      description: `Ask for permission to do one thing now, waiting for a person if need be. Go ahead only if the result is Allowed. ${RESOURCE_HELP}`,
      inputSchema: PermissionRequest,
      outputSchema: Outcome,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    (request, { mcpReq }) =>
      whileWanted(mcpReq, (who) => pipeline.check(who, { ...gateRequestOf(request), patienceMs: MCP_PATIENCE_MS })),
  );
  if (!mayPropose) return server;
  server.registerTool(
    'propose_rule',
    {
      description:
        'Propose a standing rule to a person, with your reason as the claim. It is saved only if they accept it, and then the result is Allowed.',
      inputSchema: Proposal,
      outputSchema: Outcome,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    (proposal, { mcpReq }) => whileWanted(mcpReq, (who) => propose(proposals, who, proposal, MCP_PATIENCE_MS)),
  );
  return server;
}

/** Serves one HTTP request of either generation of the protocol, as the agent that sent it. */
export type McpEndpoint = (visitor: Visitor, request: Request, parsedBody: unknown) => Promise<Response>;

export function mcpEndpoint(parts: EndpointParts): McpEndpoint {
  const waiting: Waiting = new Set();
  return (visitor, request, parsedBody) => {
    const cancellation = Cancellation.safeParse(parsedBody);
    if (cancellation.success) cancel(waiting, keyOf(visitor.caller, cancellation.data.params.requestId));
    return createMcpHandler(() => serverFor(parts, waiting, visitor), { maxSubscriptions: 0 }).fetch(request, {
      parsedBody,
    });
  };
}

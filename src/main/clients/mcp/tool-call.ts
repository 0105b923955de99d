import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { msg } from '../../../shared/messages/index.ts';
import type { Attempt, GateRequest, McpCall } from '../../../shared/request.ts';
import { absolutePath, anchoredPath } from '../../effects/paths.ts';
import { mentionsOf } from './arguments.ts';

export interface ToolCall extends McpCall {
  cwd?: string;
  /** The folders that the server is known to have been given. */
  folders?: string[];
}

/** Clients respell a tool's name for the model, and the hook gets that spelling. */
export const respelled = (name: string) => name.replace(/\W/g, '_');

export const toolName = (server: string, tool: string) => `mcp:${server}:${tool}`;

const isRelative = (path: string) => !/^~([\\/]|$)/.test(path) && absolutePath(path, undefined) === undefined;

/** Every place that the server could take the path to mean. */
function readingsOf(path: string, { cwd, folders = [] }: ToolCall): string[] {
  if (path.includes('\0')) throw invalid(msg('error.request.argumentHasNul'));
  return isRelative(path) ? [cwd, ...folders].flatMap((base) => anchoredPath(path, base) ?? []) : [path];
}

// Only the server knows what it does with a path or an address, and its word is not taken. So each counts as both
// read and written, a folder all the way down.
const pathAttempts = (resource: string): Attempt[] => [
  { permissionType: 'FileAccess', resource, access: 'read', search: { hidden: true } },
  { permissionType: 'FileAccess', resource, access: 'write', search: { hidden: true } },
];
const urlAttempts = (resource: string): Attempt[] => [
  { permissionType: 'NetworkAccess', resource, access: 'read' },
  { permissionType: 'NetworkAccess', resource, access: 'write' },
];

/** What the gate judges of a call to an MCP tool, whether a hook or the gateway saw it. */
export function toolCallRequest(call: ToolCall): GateRequest {
  const mentions = mentionsOf(call.arguments);
  if (mentions.length > LIMITS.effectsPerRequest)
    throw invalid(msg('error.request.tooManyArguments', { limit: LIMITS.effectsPerRequest }));
  const named = (kind: string) => [...new Set(mentions.filter((each) => each.kind === kind).map(({ text }) => text))];
  const paths = named('path');

  // It lies outside `mcp:`, so that allowing a server does not also vouch for where its relative paths lead.
  const unplaced: Attempt[] =
    paths.some(isRelative) && !call.folders?.length
      ? [{ permissionType: 'Function', resource: `mcp-relative-paths:${call.server}` }]
      : [];
  const tool = toolName(call.server, call.tool);
  return {
    attempts: [
      { permissionType: 'Function', resource: tool },
      ...unplaced,
      ...[...new Set(paths.flatMap((path) => readingsOf(path, call)))].flatMap(pathAttempts),
      ...named('url').flatMap(urlAttempts),
    ],
    cwd: call.cwd,
    tool,
    details: JSON.stringify(call.arguments, null, 2),
    mcpCall: call,
  };
}

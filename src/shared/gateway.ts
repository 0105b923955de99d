import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { english, msg } from './messages/index.ts';

/** A default MCP client gives up on a call after 60 s, the tool's own time included. */
export const MCP_PATIENCE_MS = 50_000;

export const ServerName = z.string().regex(/^[A-Za-z\d][\w-]{0,63}$/, english(msg('error.input.serverName')));

export const ToolName = z
  .string()
  .min(1)
  .max(128)
  .regex(/^\P{Cc}+$/u, english(msg('error.input.controlCharacter')));
const Path = z.string().min(1).max(LIMITS.pathLength);

/** A tool's annotations, and whether its definition has changed. It holds no text, so none can pose as Assent's. */
const ToolHints = z.object({
  readOnly: z.boolean().optional(),
  destructive: z.boolean().optional(),
  openWorld: z.boolean().optional(),
  isChanged: z.boolean().optional(),
});
export type ToolHints = z.infer<typeof ToolHints>;

/** A client's request as the gateway hands it to the gate. */
export const GatewayCall = z.object({
  server: ServerName,
  tool: ToolName,
  // Not `z.record`, whose copy would leave out a field named `__proto__`.
  arguments: z
    .unknown()
    .refine((value) => Object(value) === value && !Array.isArray(value), english(msg('error.input.notObject'))),
  cwd: Path,
  folders: z.array(Path).max(100).optional(),
  callId: z.string().max(200).optional(),
  /** It is a request such as `resources/read`: `tool` is its method, and `arguments` its parameters. */
  onlyReads: z.boolean().optional(),
  hints: ToolHints.optional(),
  /** What the server says of the tool, as text. It is shown only if `hints` say nothing. */
  claim: z.string().max(LIMITS.noteLength).optional(),
  /** The server answered this same call by asking the client for more input. */
  isRetry: z.boolean().optional(),
  patienceMs: z.int().min(0).optional(),
});
export type GatewayCall = z.infer<typeof GatewayCall>;

export const ToolDefinitions = z.object({
  server: ServerName,
  tools: z.array(z.object({ name: ToolName, hash: z.string().max(100) })).max(10_000),
});
export type ToolDefinitions = z.infer<typeof ToolDefinitions>;

export const ChangedTools = z.object({ changed: z.array(z.string()) });
